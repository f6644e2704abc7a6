// The Woody Block view: paint the board, pick a tray, and accept the plan.

import { writeAddress } from "../address.js";
import { Channel } from "../channel.js";
import { bindButtons, onSubmit, showSize, sizeOf } from "../dom.js";
import { roveIn } from "../keys.js";
import { clearErrors, counted, say, sayResult } from "../messages.js";
import { Settings } from "../settings.js";
import { PaintedBoard } from "./board.js";
import { TRAY_SIZE, drawPalette, drawTray } from "./pieces.js";
import { moveList, outcome, overlay } from "./plan.js";

const root = document.getElementById("blocks");
const form = root.querySelector("form");
const mainButton = form.querySelector(".primary");
const palette = root.querySelector(".palette");
const planBox = root.querySelector(".plan");
const channel = new Channel(root);
const settings = new Settings(form, ["goal", "set", "boxes"], changeRules);
const brush = () => root.querySelector("[name=brush]:checked").value;
const board = new PaintedBoard(root.querySelector(".block-board"), brush, (before) => {
  past.push({ rows: before, tray });
  refresh();
});

const emptyRows = (rows, columns) => Array(rows).fill(".".repeat(columns));
const past = [];
let tray = [];
let plan = null;
// A board from the address, until the library has read it.
let unread = null;
board.rows = emptyRows(8, 8);

// An address cannot hold a #, and the library reads x as well.
const typed = (text) => text.replaceAll("#", "x");

const boardText = () => unread ?? board.rows.join("/");

export const problem = () => ({ board: boardText(), tray, ...settings.all });

export function position() {
  const values = { board: typed(boardText()), ...settings.changed };
  return tray.length > 0 ? { ...values, tray: typed(tray.join(",")) } : values;
}

export function restore(values) {
  unread = values.board ?? emptyRows(8, 8).join("/");
  tray = values.tray ? values.tray.replaceAll("x", "#").split(",").slice(0, TRAY_SIZE) : [];
  settings.restore(values);
}

export async function enter() {
  const answer = await channel.ask("/blocks/read", problem());
  if (answer) {
    board.rows = answer.rows;
    drawPalette(palette, answer.shapes, pick);
    refresh();
  } else if (answer === false) {
    say(root, "No board yet", "Press Clear for an empty one.");
  }
}

export const leave = () => channel.cancel();

function changeRules() {
  if (settings.all.boxes && form.elements.size.value !== "9x9") {
    past.push({ rows: board.rows, tray });
    board.rows = emptyRows(9, 9);
  }
  enter();
}

/** Draws the position, and solves it if the tray is full. */
function refresh() {
  channel.cancel();
  clearErrors(root);
  plan = unread = null;
  const [rows, columns] = [board.rows.length, board.rows[0].length];
  if (rows !== 9 || columns !== 9) form.elements.boxes.checked = false;
  board.hasBoxes = settings.all.boxes;
  board.draw();
  showSize(form.elements.size, rows, columns);
  drawTray(root.querySelector(".tray"), tray, remove);
  planBox.replaceChildren();
  mainButton.textContent = "Solve";
  buttons.undo.setAttribute("aria-disabled", past.length === 0);
  writeAddress("blocks", position());
  if (tray.length === TRAY_SIZE) return solve();
  const wanted = counted(TRAY_SIZE - tray.length, tray.length ? "more piece" : "piece");
  say(root, `Pick ${wanted}`, "Drag on the board to paint or erase.");
}

function change(rows, newTray) {
  past.push({ rows: board.rows, tray });
  [board.rows, tray] = [rows, newTray];
  refresh();
}

function pick(shape) {
  change(board.rows, tray.length < TRAY_SIZE ? [...tray, shape] : tray.with(-1, shape));
}

function remove(index) {
  change(board.rows, tray.toSpliced(index, 1));
  mainButton.focus();
}

function undo() {
  if (past.length === 0) return;
  ({ rows: board.rows, tray } = past.pop());
  refresh();
}

function clear() {
  change(emptyRows(...sizeOf(form.elements.size)), []);
  if (palette.children.length === 0) enter();
}

async function solve() {
  say(root, "Searching…");
  const answer = await channel.ask("/blocks/solve", problem());
  if (answer === false) say(root, "No plan yet");
  if (!answer) return;
  sayPlan(answer);
  if (answer.moves.length === 0) return;
  plan = answer;
  board.draw(overlay(plan));
  planBox.replaceChildren(...moveList(plan));
  mainButton.textContent = "Accept";
}

function sayPlan(answer) {
  const placed = answer.moves.length;
  if (settings.all.goal === "diamonds" && answer.depth === 0)
    say(root, "No diamonds", "Paint some to collect.");
  else if (settings.all.goal === "diamonds" || placed === 0) sayResult(root, answer, "piece");
  else if (placed < tray.length)
    say(root, `Only ${placed} of ${tray.length} can be placed`, answer.reason);
  else say(root, placed > 1 ? "Place them in this order" : "Place it here", outcome(answer));
}

/** The pieces that found no place stay in the tray. */
function accept() {
  const left = [...tray];
  for (const { shape } of plan.moves) {
    const index = left.indexOf(shape.join("/"));
    if (index >= 0) left.splice(index, 1);
  }
  change(plan.boards.at(-1), settings.all.goal === "diamonds" ? [] : left);
}

const buttons = bindButtons(root, { undo, clear });
roveIn(palette);
onSubmit(form, () => (plan ? accept() : solve()));
form.elements.size.addEventListener("change", clear);
