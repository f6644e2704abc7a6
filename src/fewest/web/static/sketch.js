// Small, still pictures of boards.

import { html } from "./dom.js";

/** Each cell is { text, role, piece }, of which only the role is needed. */
export function sketch(rows, label, kind = "") {
  const cells = rows
    .flat()
    .map(({ text = "", role, piece }) =>
      html("span", { class: `cell ${role}`, "data-piece": piece }, text || []),
    );
  const attributes = { class: `sketch ${kind}`, role: "img", "aria-label": label };
  return html("div", { ...attributes, "--columns": rows[0].length }, cells);
}
