// A ladder as rows of letters, with each changed letter marked.

import { html } from "../dom.js";

/** Each cell is [letter, role]. */
export function letters(cells) {
  const word = cells.map(([letter]) => letter).join("");
  const boxes = cells.map(([letter, role]) => html(role === "moved" ? "mark" : "span", {}, letter));
  return html("div", { class: "letters", role: "img", "aria-label": word }, boxes);
}

export function rungs(frames) {
  const aside = (text) => html("span", { class: "aside" }, text);
  const rung = ({ caption, rows }, step) =>
    html("li", {}, aside(step || ""), letters(rows[0]), aside(caption));
  return html("ol", { class: "rungs" }, frames.map(rung));
}

export const wordOf = (frame) => frame.rows[0].map(([letter]) => letter).join("");
