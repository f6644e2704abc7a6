// The Woody Block view: paint the board, pick a tray, and accept the plan.

import { writeAddress } from "../address.js";
import { Channel } from "../channel.js";
import { bindButtons, onSubmit, showSize, sizeOf } from "../dom.js";
import { roveIn } from "../keys.js";
import { clearErrors, counted, say, sayResult, showError } from "../messages.js";
import { PaintedBoard, withMark } from "../painted.js";
import { Settings } from "../settings.js";
import { cellsOf, inkFor } from "./cells.js";
import { TRAY_SIZE, drawPalette, drawTray } from "./pieces.js";
import { moveList, outcome, overlay, stepsOf } from "./plan.js";
import { MOST_BYTES, acceptPictures, showPicture } from "./screenshot.js";

// What Watch searches while the tray is empty.
const EXAMPLE = { board: "##../#..#/..../.##.", tray: ["##", "#/#"], goal: "tray" };

const root = document.getElementById("blocks");
const form = root.querySelector("form");
const mainButton = form.querySelector(".primary");
const palette = root.querySelector(".palette");
const planBox = root.querySelector(".plan");
const trayBox = root.querySelector(".tray");
const shot = root.querySelector(".shot");
const comboField = form.elements.combo;
const channel = new Channel(root);
// This listener comes first, so that the rules that follow from a game are set before they are used.
form.elements.set.addEventListener("change", chooseGame);
const settings = new Settings(form, ["goal", "set", "boxes"], changeRules);
const brush = () => root.querySelector("[name=brush]:checked").value;
const boardBox = root.querySelector(".block-board");
const kind = { inkFor: (mark) => inkFor(brush(), mark), painted: withMark, cellsOf };
const board = new PaintedBoard(boardBox, kind, (before) => {
  remember(before);
  refresh();
});

const emptyRows = (rows, columns) => Array(rows).fill(".".repeat(columns));
const past = [];
let tray = [];
let plan = null;
let combo = 0;
// What to say of a screenshot, until the player has confirmed what was read.
let toConfirm = null;
// A board from the address, until the library has read it.
let unread = null;
board.rows = emptyRows(8, 8);

// An address cannot hold a #, and the library reads x as well.
const typed = (text) => text.replaceAll("#", "x");

const boardText = () => unread ?? board.rows.join("/");

const level = () => ({ board: boardText(), tray, combo, ...settings.all });
const remember = (rows = board.rows) => past.push({ rows, tray, combo });

export const problem = () => (tray.length > 0 ? level() : EXAMPLE);
export const remark = () => (tray.length > 0 ? "" : "Your tray is empty, so this is an example.");

export function position() {
  const values = { board: typed(boardText()), ...settings.changed, ...(combo && { combo }) };
  return tray.length > 0 ? { ...values, tray: typed(tray.join(",")) } : values;
}

export function restore(values) {
  unread = values.board ?? emptyRows(8, 8).join("/");
  tray = values.tray ? values.tray.replaceAll("x", "#").split(",").slice(0, TRAY_SIZE) : [];
  combo = /^\d{1,6}$/.test(values.combo) ? Number(values.combo) : 0;
  toConfirm = null;
  settings.restore(values);
}

export async function enter() {
  const answer = await channel.ask("/blocks/read", level());
  if (answer) {
    board.rows = answer.rows;
    drawPalette(palette, answer.shapes, pick);
    refresh();
  } else if (answer === false) {
    say(root, "No board yet", "Press Clear for an empty one.");
  }
}

export const leave = () => channel.cancel();

function chooseGame() {
  const game = form.elements.set.value;
  form.elements.boxes.checked = game === "woodoku";
  if (game !== "blast" || form.elements.size.value === "8x8") return;
  remember();
  board.rows = emptyRows(8, 8);
}

function changeRules() {
  if (settings.all.boxes && form.elements.size.value !== "9x9") {
    remember();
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
  boardBox.classList.toggle("boxes", settings.all.boxes);
  comboField.value = combo;
  comboField.parentNode.hidden = settings.all.goal !== "score";
  shot.hidden = !toConfirm;
  board.draw();
  showSize(form.elements.size, rows, columns);
  drawTray(trayBox, tray, remove);
  planBox.replaceChildren();
  mainButton.textContent = toConfirm ? "Confirm" : "Solve";
  buttons.undo.setAttribute("aria-disabled", past.length === 0);
  writeAddress("blocks", position());
  if (toConfirm) return say(root, "Is this your game?", toConfirm);
  if (tray.length === TRAY_SIZE) return solve();
  const wanted = counted(TRAY_SIZE - tray.length, tray.length ? "more piece" : "piece");
  const standing = settings.all.goal === "score" ? `The combo is ${combo}. ` : "";
  say(root, `Pick ${wanted}`, `${standing}Drag on the board to paint or erase.`);
}

function change(rows, newTray, newCombo = combo) {
  remember();
  [board.rows, tray, combo] = [rows, newTray, newCombo];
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
  ({ rows: board.rows, tray, combo } = past.pop());
  toConfirm = null;
  refresh();
}

function clear() {
  toConfirm = null;
  change(emptyRows(...sizeOf(form.elements.size)), [], 0);
  if (palette.children.length === 0) enter();
}

async function readPicture(file) {
  if (file.size > MOST_BYTES) {
    return showError(root, { error: "That picture is too large; the page takes up to 20 MB." });
  }
  say(root, "Reading the picture…");
  const answer = await channel.ask("/blocks/screenshot", file);
  if (answer === false) say(root, "The picture was not read");
  if (!answer) return;
  toConfirm = answer.doubt ?? "Correct any cell or piece, then confirm.";
  change(answer.rows, answer.tray);
  showPicture(shot, file);
}

async function solve() {
  toConfirm = null;
  shot.hidden = true;
  mainButton.textContent = "Solve";
  say(root, "Searching…");
  const answer = await channel.ask("/blocks/solve", level());
  if (answer === false) say(root, "No plan yet");
  if (!answer) return;
  sayPlan(answer);
  if (answer.moves.length === 0) return;
  plan = answer;
  board.draw(overlay(plan));
  drawTray(trayBox, tray, remove, stepsOf(tray, plan));
  planBox.replaceChildren(...moveList(plan));
  form.scrollTop = 0;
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
  const steps = stepsOf(tray, plan);
  const left = tray.filter((_, index) => steps[index] < 0 && settings.all.goal !== "diamonds");
  change(plan.boards.at(-1), left, plan.combo ?? combo);
}

const buttons = bindButtons(root, { undo, clear, screenshot: acceptPictures(root, readPicture) });
roveIn(palette);
onSubmit(form, () => (plan ? accept() : solve()));
form.elements.size.addEventListener("change", clear);
comboField.addEventListener("change", () =>
  change(board.rows, tray, Math.max(0, Math.floor(comboField.valueAsNumber) || 0)),
);
