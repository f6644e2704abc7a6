// The Ladders view: one shortest ladder, all of them, or a game against the par.

import { writeAddress } from "../address.js";
import { Channel } from "../channel.js";
import CHOICES from "../choices.js";
import { bindButtons, onSubmit } from "../dom.js";
import { counted, say, sayResult } from "../messages.js";
import { Settings, addOwn, prefer } from "../settings.js";
import { hintText, judgement, standing } from "./game.js";
import { ladderGraph } from "./graph.js";
import { letters, rungs, wordOf } from "./rungs.js";

const MODES = { shortest: showShortest, all: showAll, play: showGame };

const root = document.getElementById("ladders");
const [form, turn] = root.querySelectorAll("form");
const { from, to } = form.elements;
const nextWord = turn.elements.played;
const answerBox = root.querySelector(".answer");
const hintBox = root.querySelector(".hint");
const channel = new Channel(root);
const rules = ["dictionary", "spelling", "edits", "anagrams", "clean"];
const settings = new Settings(form, rules, () => begin(mode));
const [ownList] = addOwn(form.elements.dictionary, CHOICES.dictionaries);
if (ownList) {
  prefer(form.elements.dictionary, ownList);
  from.defaultValue = to.defaultValue = "";
  form.elements.dictionary.closest("details").open = true;
}

let mode = "shortest";
let played = [];
let game = null;
let hintsAsked = 0;

const ends = () => ({ from: from.value, to: to.value });

export const problem = () => ({ ...ends(), ...settings.all });

export function position() {
  const values = { ...ends(), ...settings.changed };
  if (mode !== "shortest") values.mode = mode;
  if (played.length > 0) values.played = played.join(",");
  return values;
}

export function restore(values) {
  from.value = values.from ?? from.defaultValue;
  to.value = values.to ?? to.defaultValue;
  settings.restore(values);
  mode = Object.hasOwn(MODES, values.mode) ? values.mode : "shortest";
  played = values.played ? values.played.split(",") : [];
  turn.hidden = true;
}

export async function enter() {
  const isOwn = settings.all.dictionary.startsWith("own:");
  for (const name of rules.slice(1)) form.elements[name].disabled = isOwn;
  root.querySelector(".fixed-rules").hidden = !isOwn;
  writeAddress("ladders", position());
  if (ownList && !from.value && !to.value) return showNothing();
  const answer = await channel.ask(`/ladders/${mode}`, { ...problem(), played });
  if (answer) show(answer);
  else if (answer === false) showNothing();
}

export const leave = () => channel.cancel();

function begin(newMode) {
  mode = newMode;
  played = [];
  return enter();
}

function showNothing() {
  turn.hidden = true;
  answerBox.replaceChildren();
  say(root, "No ladder yet", "Type two words, or try a new puzzle.");
}

function show(answer) {
  showNothing();
  sayResult(root, answer);
  if (answer.status === "solved") MODES[mode](answer);
}

function showShortest({ frames }) {
  answerBox.replaceChildren(rungs(frames));
}

function showAll({ count, depth, graph, frames }) {
  const moves = counted(depth, "move");
  if (count === "1") say(root, "Just one shortest ladder", `It has ${moves}.`);
  else {
    const shown = graph
      ? "The most familiar is in bold."
      : "They are too many to draw; here is one.";
    say(root, `${count} shortest ladders`, `Each has ${moves}. ${shown}`);
  }
  answerBox.replaceChildren(graph ? ladderGraph(graph, frames.map(wordOf)) : rungs(frames));
  answerBox.scrollLeft = (answerBox.scrollWidth - answerBox.clientWidth) / 2;
}

function showGame(answer) {
  game = answer;
  played = game.played;
  hintsAsked = 0;
  say(root, ...standing(game));
  answerBox.replaceChildren(rungs(game.frames));
  turn
    .querySelector(".target")
    .replaceChildren(letters([...game.target].map((letter) => [letter])));
  turn.hidden = game.left === 0;
  answerBox.scrollTop = answerBox.scrollHeight;
  nextWord.value = hintBox.textContent = "";
  buttons.undo.setAttribute("aria-disabled", played.length === 0);
  writeAddress("ladders", position());
}

async function play(words) {
  const answer = await channel.ask("/ladders/play", { ...problem(), played: words });
  if (answer) show(answer);
  nextWord.focus();
  turn.scrollIntoView({ block: "nearest" });
}

async function check() {
  const ladder = form.elements.ladder.value;
  const answer = await channel.ask("/ladders/check", { ...settings.all, ladder });
  if (!answer) return;
  showNothing();
  const [headline, detail] = judgement(answer);
  say(root, headline, [detail, ...answer.notes].join(" "));
  answerBox.replaceChildren(rungs(answer.frames));
  root.querySelector(".verdict").scrollIntoView({ block: "nearest" });
}

async function newPuzzle() {
  const wanted = {
    par: Number(form.elements.par.value),
    letters: Number(form.elements.letters.value),
  };
  const puzzle = await channel.ask("/ladders/puzzle", { ...settings.all, ...wanted });
  if (!puzzle) return;
  [from.value, to.value] = [puzzle.from, puzzle.to];
  await begin("play");
  nextWord.focus();
}

const buttons = bindButtons(root, {
  check,
  puzzle: newPuzzle,
  hint: () => (hintBox.textContent = hintText(game, ++hintsAsked)),
  undo: () => play(played.slice(0, -1)),
});
onSubmit(turn, () => play([...played, nextWord.value]));
onSubmit(form, async (button) => {
  await begin(button?.value ?? mode);
  if (mode === "play") nextWord.focus();
});
