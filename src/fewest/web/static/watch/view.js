// The Watch view: two algorithms on the puzzle at hand, step for step.

import { addressOf, writeAddress } from "../address.js";
import * as blocks from "../blocks/view.js";
import CHOICES from "../choices.js";
import { bindButtons } from "../dom.js";
import * as ladders from "../ladders/view.js";
import { Player } from "../player.js";
import { addOwn, prefer, restore as restoreControl } from "../settings.js";
import * as tiles from "../tiles/view.js";
import { Panel } from "./panel.js";
import * as grid from "./terrain.js";

const VIEWS = { ladders, tiles, blocks };
// A user's own problem has nothing to set.
const OWN = { problem: () => ({}), position: () => ({}), restore() {} };
const THE_END = 1e6;

const root = document.getElementById("watch");
const { puzzle, speed } = root.querySelector("form").elements;
const [ownProblem] = addOwn(puzzle, CHOICES.problems);
if (ownProblem) prefer(puzzle, ownProblem);
const source = () => ({ ...VIEWS, grid })[puzzle.value] ?? OWN;
const panels = root.querySelector(".panels");
const left = new Panel(panels, "left", "astar", () => reload(left), paint);
const right = new Panel(panels, "right", "bfs", () => reload(right), paint);
const player = new Player(root.querySelector(".player"), (newStep) => {
  step = newStep;
  draw();
});

// The player cannot keep this, since it may lie beyond the steps that have come so far.
let step = 1;

export function position() {
  const algorithms = { left: left.algorithm, right: right.algorithm };
  if (left.heuristic) algorithms.left_heuristic = left.heuristic;
  if (right.heuristic) algorithms.right_heuristic = right.heuristic;
  return { puzzle: puzzle.value, ...source().position(), ...algorithms, step };
}

export function restore(values) {
  restoreControl(puzzle, values.puzzle);
  source().restore(values);
  [left.heuristic, right.heuristic] = [values.left_heuristic, values.right_heuristic];
  left.algorithm = values.left;
  right.algorithm = values.right;
  step = /^\d+$/.test(values.step) ? Number(values.step) : 1;
}

/** Takes up the puzzle of the view that was just left, unless a user's own problem is chosen. */
export function follow(view) {
  if (view in VIEWS && source() !== OWN) puzzle.value = view;
  left.heuristic = right.heuristic = undefined;
  step = 1;
}

export function enter() {
  const link = root.querySelector(".change");
  link.hidden = !(puzzle.value in VIEWS);
  link.href = addressOf(puzzle.value, source().position());
  root.querySelector(".remark").textContent = source().remark?.() ?? "";
  root.querySelector(".terrain-brushes").hidden = source() !== grid;
  load(left, right);
}

export function leave() {
  player.pause();
  left.cancel();
  right.cancel();
}

function load(...some) {
  player.pause();
  for (const panel of some) panel.load(puzzle.value, source().problem(), draw);
}

/** Searches the new grid, and shows the ends of the searches if it showed them before. */
function paint(rows) {
  grid.setRows(rows);
  if (step >= player.last) step = THE_END;
  load(left, right);
}

function reload(panel) {
  step = 1;
  load(panel);
}

function draw() {
  if (root.hidden) return;
  player.show(step, Math.max(left.stepCount, right.stepCount));
  left.draw(step);
  right.draw(step);
  writeAddress("watch", position());
}

const setSpeed = () => (player.stepsASecond = Number(speed.value));
setSpeed();
speed.addEventListener("change", setSpeed);
puzzle.addEventListener("change", () => {
  follow();
  enter();
});
bindButtons(root, { reset: () => paint() });
addEventListener("resize", draw);
