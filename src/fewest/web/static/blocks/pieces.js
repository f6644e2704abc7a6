// The palette and the tray. A shape is its rows of # and ., joined by slashes.

import { html } from "../dom.js";
import { counted } from "../messages.js";

export const TRAY_SIZE = 3;

function shapeButton(shape, verb, attributes) {
  const rows = shape.split("/");
  const cells = [...rows.join("")].map((mark) => html("span", { class: mark === "#" ? "on" : "" }));
  const size = counted(shape.split("#").length - 1, "cell");
  const label = `${verb} ${size}: ${shape.replaceAll("#", "x")}`;
  return html(
    "button",
    { type: "button", "aria-label": label, ...attributes },
    html("span", { class: "shape", "--columns": rows[0].length }, cells),
  );
}

export function drawPalette(element, shapes, onPick) {
  const button = (shape, index) =>
    shapeButton(shape, "Add", { tabindex: index ? -1 : 0, click: () => onPick(shape) });
  element.replaceChildren(...shapes.map(button));
}

/** `steps` has the step of the plan at which each piece is placed. It gives the piece's colour. */
export function drawTray(element, tray, onRemove, steps = []) {
  const marks = (step) => (step >= 0 ? { "data-piece": step % 3, "data-step": step + 1 } : {});
  const slot = (_, index) =>
    index < tray.length
      ? shapeButton(tray[index], "Remove", {
          title: "Remove",
          click: () => onRemove(index),
          ...marks(steps[index]),
        })
      : html("span", { "aria-hidden": "true" }, "+");
  element.replaceChildren(...Array.from({ length: TRAY_SIZE }, slot));
}
