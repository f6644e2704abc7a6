// One algorithm's search: its counters, tree, current state and frontier, at any step.

import { cellsOf } from "../blocks/cells.js";
import { Channel } from "../channel.js";
import CHOICES from "../choices.js";
import { fromTemplate, html } from "../dom.js";
import { counted, figure, say } from "../messages.js";
import { PaintedBoard } from "../painted.js";
import { restore } from "../settings.js";
import { sketch } from "../sketch.js";
import * as terrain from "./terrain.js";
import { drawTree, startOfPass } from "./tree.js";

const tileCell = (text) => (text === "0" ? { role: "empty" } : { text, role: "filled" });
const asText = (state) => html("code", { title: state }, state);
const PICTURES = {
  tiles: (state) =>
    sketch(
      state.split("/").map((row) => row.split(" ").map(tileCell)),
      state,
      "numbers",
    ),
  blocks: (state) => sketch(cellsOf(state.split("/")), state),
};

function ending({ status, depth, cost, optimal, expanded, reason }) {
  const work = counted(expanded, "expansion");
  if (status === "unsolvable") return [`No solution, after ${work}`, reason];
  if (status === "limit") return [`Stopped after ${work}`, reason];
  const costing = cost === String(depth) ? "" : ` costing ${cost}`;
  return [
    `${counted(depth, "move")}${costing}, after ${work}`,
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
  /** Its name, or undefined for the puzzle's default. */
  heuristic;
  #select;
  #grid;
  #channel;
  #puzzle;
  #recording = null;
  #result = null;

  constructor(parent, name, algorithm, onChange, onPaint) {
    this.#root = fromTemplate("panel").firstElementChild;
    this.#root.ariaLabel = `The ${name} search`;
    this.#part(".error").id = `${name}-error`;
    this.#select = this.#part("select");
    for (const [value, title] of Object.entries(CHOICES.algorithms)) {
      this.#select.add(new Option(title, value, value === algorithm, value === algorithm));
    }
    this.#select.addEventListener("change", onChange);
    this.#part("[name=heuristic]").addEventListener("change", ({ target }) => {
      this.heuristic = target.value;
      onChange();
    });
    this.#grid = new PaintedBoard(this.#part(".terrain"), terrain.kind, () =>
      onPaint(this.#grid.rows),
    );
    this.#channel = new Channel(this.#root);
    parent.append(this.#root);
  }

  get algorithm() {
    return this.#select.value;
  }

  set algorithm(name) {
    restore(this.#select, name);
  }

  /** After the expansions comes one more step, which shows how the search ended. */
  get stepCount() {
    return this.#recording ? this.#recording.steps.length + 1 : 0;
  }

  /** `onNews` is called when the steps come, and again when the result does. */
  async load(puzzle, problem, onNews) {
    this.#puzzle = puzzle;
    this.#recording = this.#result = null;
    this.#root.classList.toggle("on-grid", puzzle === "grid");
    // A grid that is being painted stays in view while its search is made.
    if (puzzle !== "grid") this.draw(0);
    const fields = { ...problem, puzzle, algorithm: this.algorithm, heuristic: this.heuristic };
    const result = await this.#channel.ask("/watch", fields, (recording) => {
      this.#recording = recording;
      this.#offerHeuristics(recording);
      onNews();
    });
    if (result === null) return;
    this.#result = result;
    if (result === false) this.#part(".body").hidden = !this.#recording;
    onNews();
  }

  cancel() {
    this.#channel.cancel();
  }

  /** Shows the search after so many expansions. */
  draw(wanted) {
    if (this.#recording || this.#puzzle !== "grid") this.#part(".body").hidden = !this.#recording;
    if (!this.#recording) return;
    const { start, steps } = this.#recording;
    const count = Math.min(wanted, steps.length);
    const step = steps[count - 1] ?? { state: start, generated: 0, max_frontier: 0, frontier: [] };
    const hasEnded = wanted > steps.length;
    const solution = hasEnded && this.#result?.status === "solved" ? this.#result.solution : null;
    this.#sayStanding(count, step, hasEnded);
    this.#drawCounters({
      Expanded: count,
      Generated: step.generated,
      "Largest frontier": step.max_frontier,
    });
    this.#drawStates(step, solution);
    if (this.#puzzle === "grid") this.#drawGrid(count, solution);
    else drawTree(this.#part(".tree"), this.#recording, count, solution, this.#puzzle === "ladders");
  }

  #offerHeuristics({ heuristics, heuristic }) {
    const option = ([name, isAdmissible]) =>
      new Option(isAdmissible ? name : `${name} (may overestimate)`, name, false, name === heuristic);
    const select = this.#part("[name=heuristic]");
    select.replaceChildren(
      ...(heuristic ? Object.entries(heuristics).map(option) : [new Option("It uses none")]),
    );
    select.disabled = !heuristic;
  }

  #drawGrid(count, solution) {
    const { steps, leaves } = this.#recording;
    const last = steps[count - 1];
    const roles = new Map([
      ...steps.slice(startOfPass(steps, count), count).map(({ state }) => [state, "expanded"]),
      ...(last?.waiting ?? []).map((leaf) => [leaves[leaf][0], "waiting"]),
      ...(solution ?? [last?.state]).map((state) => [state, solution ? "solution" : "current"]),
    ]);
    this.#grid.rows = terrain.rows;
    this.#grid.draw(terrain.kind.cellsOf(terrain.rows, (state) => roles.get(state) ?? ""));
  }

  #part(selector) {
    return this.#root.querySelector(selector);
  }

  #sayStanding(count, step, hasEnded) {
    if (!hasEnded) {
      say(this.#root, ...(count ? doing(step) : ["Ready", "Press Step or Run."]));
    } else if (this.#result === false) say(this.#root, "The search failed");
    else if (!this.#result) say(this.#root, "Running on to the end…");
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

  #drawStates(step, solution) {
    const picture = PICTURES[this.#puzzle] ?? asText;
    this.#part(".searching").hidden = Boolean(solution);
    this.#part(".found").hidden = !solution;
    this.#part("ol.solution").replaceChildren(
      ...(solution ?? []).map((state) => html("li", {}, picture(state))),
    );
    const scores = ["g", "h", "f"]
      .filter((name) => step[name])
      .map((name) => `${name} ${step[name]}`);
    this.#part(".now .current").replaceChildren(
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
