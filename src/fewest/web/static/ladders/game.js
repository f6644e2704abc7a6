// How a game of ladders stands, in words.

import { counted } from "../messages.js";

/** The headline and the detail. `depth` is the par, and `left` the fewest moves still needed. */
export function standing({ depth: par, played, left }) {
  const moves = counted(played.length, "move");
  if (left > 0) return [`Par ${par}`, played.length ? `${moves} so far.` : "Type the next word."];
  const over = played.length - par;
  if (over === 0) return [`Solved in ${moves}`, "That is par: nobody can do better."];
  return [`Solved in ${moves}`, `That is ${over} over the par of ${par}.`];
}

/** The first hint points the way, and the second gives the word. */
export function hintText({ hints: [word], left }, asked) {
  const distance = `You are ${counted(left, "move")} away.`;
  if (asked > 1) return `${distance} Try “${word}”.`;
  return `${distance} The next word can start with “${word[0]}” and have ${counted(word.length, "letter")}.`;
}

/** The headline and the detail for a pasted ladder. `depth` is the fewest moves between its ends. */
export function judgement({ fault, step, frames, depth }) {
  if (fault) return [step ? `Move ${step} is not legal` : "The first word is not legal", fault];
  const moves = frames.length - 1;
  const headline = `Legal, in ${counted(moves, "move")}`;
  if (depth === null) return [headline, "The shortest ladder was not found in time."];
  if (depth === moves) return [headline, "No ladder is shorter."];
  return [headline, `The shortest ladder has ${counted(depth, "move")}.`];
}
