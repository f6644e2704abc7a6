// The Watch view: two algorithms on the puzzle at hand, step for step.

import { addressOf, writeAddress } from "../address.js";
import * as blocks from "../blocks/view.js";
import * as ladders from "../ladders/view.js";
import { Player } from "../player.js";
import { restore as restoreControl } from "../settings.js";
import * as tiles from "../tiles/view.js";
import { Panel } from "./panel.js";

const PUZZLES = { ladders, tiles, blocks };

const root = document.getElementById("watch");
const { puzzle, speed } = root.querySelector("form").elements;
const left = new Panel(root.querySelector(".panels"), "left", "astar", () => reload(left));
const right = new Panel(root.querySelector(".panels"), "right", "bfs", () => reload(right));
const player = new Player(root.querySelector(".player"), (newStep) => {
  step = newStep;
  draw();
});

// The player cannot keep this, since it may lie beyond the steps that have come so far.
let step = 1;

export function position() {
  const algorithms = { left: left.algorithm, right: right.algorithm };
  return { puzzle: puzzle.value, ...PUZZLES[puzzle.value].position(), ...algorithms, step };
}

export function restore(values) {
  restoreControl(puzzle, values.puzzle);
  PUZZLES[puzzle.value].restore(values);
  left.algorithm = values.left;
  right.algorithm = values.right;
  step = /^\d+$/.test(values.step) ? Number(values.step) : 1;
}

/** Takes up the puzzle of the view that was just left. */
export function follow(view) {
  if (view in PUZZLES) puzzle.value = view;
  step = 1;
}

export function enter() {
  root.querySelector(".change").href = addressOf(puzzle.value, PUZZLES[puzzle.value].position());
  load(left, right);
}

export function leave() {
  player.pause();
  left.cancel();
  right.cancel();
}

function load(...panels) {
  player.pause();
  for (const panel of panels) panel.load(puzzle.value, PUZZLES[puzzle.value].problem(), draw);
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
  step = 1;
  enter();
});
addEventListener("resize", draw);
