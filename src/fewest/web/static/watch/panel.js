// One algorithm's search: its counters, tree, current state and frontier, at any step.

import { cellsOf } from "../blocks/cells.js";
import { Channel } from "../channel.js";
import { fromTemplate, html } from "../dom.js";
import { counted, figure, say } from "../messages.js";
import { restore } from "../settings.js";
import { sketch } from "../sketch.js";
import ALGORITHMS from "./algorithms.js";
import { drawTree } from "./tree.js";

const tileCell = (text) => (text === "0" ? { role: "empty" } : { text, role: "filled" });
const PICTURES = {
  ladders: (state) => html("code", {}, state),
  tiles: (state) =>
    sketch(
      state.split("/").map((row) => row.split(" ").map(tileCell)),
      state,
      "numbers",
    ),
  blocks: (state) => sketch(cellsOf(state.split("/")), state),
};

function ending({ status, depth, optimal, expanded, reason }) {
  const work = counted(expanded, "expansion");
  if (status === "unsolvable") return [`No solution, after ${work}`, reason];
  if (status === "limit") return [`Stopped after ${work}`, reason];
  return [
    `${counted(depth, "move")}, after ${work}`,
    optimal ? "Proved the best." : "Not proved the best.",
  ];
}

function doing({ pass, bound, is_backward, successor_count }) {
  const stage = bound ? `Pass ${pass}, bound ${bound}` : pass > 1 ? `Pass ${pass}` : "Searching";
  const side = is_backward ? " back from the goal" : "";
  return [stage + side, `The current state has ${counted(successor_count, "successor")}.`];
}

export class Panel {
  #root;
  #select;
  #channel;
  #puzzle;
  #recording = null;
  #result = null;

  constructor(parent, name, algorithm, onChange) {
    this.#root = fromTemplate("panel").firstElementChild;
    this.#root.ariaLabel = `The ${name} search`;
    this.#part(".error").id = `${name}-error`;
    this.#select = this.#part("select");
    for (const [value, title] of Object.entries(ALGORITHMS)) {
      this.#select.add(new Option(title, value, value === algorithm, value === algorithm));
    }
    this.#select.addEventListener("change", onChange);
    this.#channel = new Channel(this.#root);
    parent.append(this.#root);
  }

  get algorithm() {
    return this.#select.value;
  }

  set algorithm(name) {
    restore(this.#select, name);
  }

  get stepCount() {
    return this.#recording?.steps.length ?? 0;
  }

  /** `onNews` is called when the steps come, and again when the result does. */
  async load(puzzle, problem, onNews) {
    this.#puzzle = puzzle;
    this.#recording = this.#result = null;
    this.draw(0);
    const fields = { ...problem, puzzle, algorithm: this.algorithm };
    const result = await this.#channel.ask("/watch", fields, (recording) => {
      this.#recording = recording;
      onNews();
    });
    if (result === null) return;
    this.#result = result;
    onNews();
  }

  cancel() {
    this.#channel.cancel();
  }

  /** Shows the search after so many expansions. */
  draw(wanted) {
    this.#part(".body").hidden = !this.#recording;
    if (!this.#recording) return;
    const { start, steps } = this.#recording;
    const count = Math.min(wanted, steps.length);
    const step = steps[count - 1] ?? { state: start, generated: 0, max_frontier: 0, frontier: [] };
    this.#sayStanding(count, step);
    this.#drawCounters({
      Expanded: count,
      Generated: step.generated,
      "Largest frontier": step.max_frontier,
    });
    this.#drawStates(step);
    drawTree(this.#part(".tree"), steps, count, this.#puzzle === "ladders");
  }

  #part(selector) {
    return this.#root.querySelector(selector);
  }

  #sayStanding(count, step) {
    if (count < this.stepCount) {
      say(this.#root, ...(count ? doing(step) : ["Ready", "Press Step or Run."]));
    } else if (!this.#result) say(this.#root, "Running on to the end…");
    else {
      const [headline, detail] = ending(this.#result);
      const isCut = this.#result.expanded > count;
      say(
        this.#root,
        headline,
        isCut ? `${detail} Only the first ${figure(count)} are drawn.` : detail,
      );
    }
  }

  #drawCounters(counters) {
    const counter = ([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, figure(value)));
    this.#part(".counters").replaceChildren(...Object.entries(counters).map(counter));
  }

  #drawStates(step) {
    const picture = PICTURES[this.#puzzle];
    const scores = ["g", "h", "f"]
      .filter((name) => step[name])
      .map((name) => `${name} ${step[name]}`);
    this.#part(".current").replaceChildren(
      picture(step.state),
      html("p", { class: "aside" }, scores.join(" · ")),
    );
    const row = ({ state, g, h, f }) =>
      html(
        "tr",
        {},
        [picture(state), g, h, f].map((value) => html("td", {}, value ?? "–")),
      );
    this.#part("tbody").replaceChildren(...step.frontier.map(row));
  }
}
