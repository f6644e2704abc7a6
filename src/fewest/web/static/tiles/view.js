// The Tiles view: slide, ask for a hint, or play a solution forwards and back.

import { writeAddress } from "../address.js";
import { Channel } from "../channel.js";
import { bindButtons, onSubmit, showSize, sizeOf } from "../dom.js";
import { arrowOf } from "../keys.js";
import { counted, figure, say, sayResult } from "../messages.js";
import { Player } from "../player.js";
import { Settings } from "../settings.js";
import {
  after,
  boardOf,
  draw,
  meets,
  pushedBy,
  rowCount,
  textOf,
  tileToSlide,
  wayOf,
} from "./board.js";

const FIRST_BOARD = "4 1 3/7 2 6/5 8 0";
const SECONDS_FOR_A_HINT = 1;
const SECONDS_TO_PLAY = 30;

const root = document.getElementById("tiles");
const form = root.querySelector("form");
const boardBox = root.querySelector(".tile-board");
const playback = root.querySelector(".playback");
const compact = root.querySelector(".compact");
const channel = new Channel(root);
const settings = new Settings(form, ["goal", "metric"], () => read(text));
const player = new Player(root.querySelector(".player"), showStep);

let text = FIRST_BOARD;
let board = null;
let goal = null;
let unsolvable = null;
let movesMade = 0;
let lastWay = null;
// The last answer, with its `start`. Hints keep to it: unproved answers could lead in circles.
let plan = null;

export const problem = () => ({ board: text, ...settings.all });
export const position = () => ({ board: text, ...settings.changed });

export function restore(values) {
  text = values.board ?? FIRST_BOARD;
  settings.restore(values);
}

export async function enter() {
  if ((await read(text)) !== false || board) return;
  // The address had a bad board. It stays in the field, beside its error, to be mended.
  form.elements.board.value = text;
  say(root, "No board yet", "Shuffle, or paste one.");
}

export function leave() {
  channel.cancel();
  player.pause();
  buttons.stop.hidden = true;
}

function setBoard(newBoard, next) {
  board = newBoard;
  text = textOf(board);
  draw(boardBox, board, goal, next);
  writeAddress("tiles", position());
}

function dropPlan() {
  leave();
  plan = null;
  playback.hidden = true;
}

function sayStanding() {
  const moves = counted(movesMade, "move");
  if (unsolvable) say(root, "This board cannot be solved", unsolvable);
  else if (meets(board, goal))
    say(root, "Solved", movesMade ? `You took ${moves}.` : "Shuffle to play.");
  else say(root, "Your move", movesMade ? `${moves} so far.` : "Slide the tiles into order.");
}

async function load(path, fields) {
  dropPlan();
  const answer = await channel.ask(path, { ...fields, ...settings.all });
  if (!answer) return answer;
  goal = { ...boardOf(answer.goal), groups: answer.groups };
  [unsolvable, movesMade, lastWay] = [answer.unsolvable, 0, null];
  setBoard(boardOf(answer.board));
  showSize(form.elements.size, rowCount(board), board.columns);
  root.querySelector(".notes").textContent = answer.notes.join(" ");
  sayStanding();
  return answer;
}

function chosenSize() {
  const [rows, columns] = sizeOf(form.elements.size);
  return { rows, columns };
}

const read = (source) => load("/tiles/read", { board: source, ...chosenSize() });
const shuffle = () => load("/tiles/shuffle", chosenSize());

function slide(tiles) {
  if (tiles.length === 0) return;
  const way = wayOf(board, tiles[0]);
  if (settings.all.metric === "multi") {
    tiles = tiles.slice(-1);
    movesMade += way === lastWay ? 0 : 1;
  } else movesMade += tiles.length;
  lastWay = way;
  player.pause();
  if (plan && tiles.every((tile, n) => plan.moves[player.step + n]?.[0] === tile)) {
    player.show(player.step + tiles.length);
    if (!playback.hidden) return showStep(player.step);
  } else dropPlan();
  setBoard(after(board, tiles));
  sayStanding();
}

function showStep(step) {
  const moved = plan.moves.slice(0, step).map(([tile]) => tile);
  setBoard(after(plan.start, moved), plan.moves[step]);
}

function showProgress({ best, lower_bound }) {
  say(
    root,
    `${counted(best, "move")} so far`,
    `Still searching. The fewest is at least ${figure(lower_bound)}.`,
  );
  buttons.stop.hidden = false;
}

/** Tells whether there is a plan now. */
async function findPlan(seconds) {
  if (!board) return false;
  dropPlan();
  say(root, "Searching…");
  const answer = await channel.ask("/tiles/solve", { ...problem(), seconds }, showProgress);
  if (answer === null) return false;
  if (document.activeElement === buttons.stop) buttons.solve.focus();
  buttons.stop.hidden = true;
  if (answer) sayResult(root, answer);
  else sayStanding();
  if (answer.status !== "solved") return false;
  plan = { ...answer, start: board };
  player.show(0, plan.moves.length);
  return true;
}

async function solve() {
  if (!(await findPlan())) return;
  player.stepsASecond = Math.max(4, plan.moves.length / SECONDS_TO_PLAY);
  compact.textContent = plan.compact;
  buttons.copy.textContent = "Copy";
  playback.hidden = plan.moves.length === 0;
  showStep(0);
}

async function hint() {
  if (!plan && !(await findPlan(SECONDS_FOR_A_HINT))) return;
  const next = plan.moves[player.step];
  if (!next) return sayStanding();
  const left = counted(plan.moves.length - player.step, "move");
  say(root, `Slide ${next.join(" ")}`, `${plan.optimal ? "Exactly" : "At most"} ${left} to go.`);
  showStep(player.step);
}

/** A page on the local network may not use navigator.clipboard, but may copy a selection. */
function copy() {
  getSelection().selectAllChildren(compact);
  if (document.execCommand("copy")) buttons.copy.textContent = "Copied";
}

const buttons = bindButtons(root, { shuffle, solve, hint, copy, stop: () => channel.stop() });
onSubmit(form, async () => {
  if (await read(form.elements.board.value)) {
    root.querySelector(".verdict").scrollIntoView({ block: "nearest" });
  }
});
form.elements.size.addEventListener("change", shuffle);
boardBox.addEventListener("click", ({ target }) => {
  if (target.matches(".tile")) slide(pushedBy(board, Number(target.textContent)));
});
addEventListener("keydown", (event) => {
  const arrow = arrowOf(event);
  if (!arrow || root.hidden || !board || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  const tile = tileToSlide(board, arrow);
  if (tile) slide([tile]);
});
