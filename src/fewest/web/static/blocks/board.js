// The board that is painted, by dragging or from the keyboard.

import { html } from "../dom.js";
import { roveIn } from "../keys.js";
import { NAMES, cellsOf, hasDiamond, isFilled } from "./cells.js";

/** What a stroke paints depends on where it starts, so the same brush also erases. */
function inkFor(brush, mark) {
  if (brush === "block") return isFilled(mark) ? "." : "#";
  if (mark === "*") return "o";
  return hasDiamond(mark) ? "." : "*";
}

export class PaintedBoard {
  rows = [];
  hasBoxes = false;
  #element;
  #stroke = null;

  /** `onStroke` gets the rows as they were before it. */
  constructor(element, brush, onStroke) {
    this.#element = element;
    roveIn(element);
    const start = (cell) => {
      const [row, column] = this.#placeOf(cell);
      this.#stroke = { ink: inkFor(brush(), this.rows[row][column]), before: this.rows };
      this.#paint(cell);
    };
    const finish = () => {
      if (this.#stroke) onStroke(this.#stroke.before);
      this.#stroke = null;
    };
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || event.target === element) return;
      start(event.target);
      this.#dragTo(event);
    });
    element.addEventListener("pointermove", (event) => this.#stroke && this.#dragTo(event));
    addEventListener("pointerup", finish);
    addEventListener("pointercancel", finish);
    element.addEventListener("click", ({ target, detail: pointerClicks }) => {
      if (pointerClicks > 0 || target === element) return;
      start(target);
      finish();
    });
  }

  /** `cells` are the rows' own, unless a plan is laid over them. */
  draw(cells = cellsOf(this.rows)) {
    const element = this.#element;
    const flat = cells.flat();
    element.style.setProperty("--rows", cells.length);
    element.style.setProperty("--columns", cells[0].length);
    if (element.children.length !== flat.length) {
      const button = (_, index) => html("button", { type: "button", tabindex: index ? -1 : 0 });
      element.replaceChildren(...flat.map(button));
    }
    flat.forEach(({ text, role, piece }, index) => {
      const button = element.children[index];
      const [row, column] = this.#placeOf(button);
      const isOddBox = this.hasBoxes && (Math.floor(row / 3) + Math.floor(column / 3)) % 2 === 1;
      const name = role === "moved" ? `piece ${text}` : NAMES[this.rows[row][column]];
      button.className = `cell ${role}${isOddBox ? " odd-box" : ""}`;
      if (button.textContent !== String(text)) button.textContent = text;
      if (piece !== undefined) button.dataset.piece = piece;
      button.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${name}`;
    });
  }

  #placeOf(cell) {
    const index = [...this.#element.children].indexOf(cell);
    return [Math.floor(index / this.rows[0].length), index % this.rows[0].length];
  }

  /** A quick drag skips cells between two events, so the line between them is painted. */
  #dragTo({ clientX: x, clientY: y }) {
    const [lastX, lastY] = this.#stroke.point ?? [x, y];
    const samples = Math.ceil(Math.hypot(x - lastX, y - lastY) / 8);
    for (let n = 1; n <= samples; n++) {
      const share = n / samples;
      const cell = document.elementFromPoint(
        lastX + (x - lastX) * share,
        lastY + (y - lastY) * share,
      );
      if (cell?.parentNode === this.#element) this.#paint(cell);
    }
    this.#stroke.point = [x, y];
  }

  #paint(cell) {
    const [row, column] = this.#placeOf(cell);
    if (this.rows[row][column] === this.#stroke.ink) return;
    this.rows = this.rows.with(row, [...this.rows[row]].with(column, this.#stroke.ink).join(""));
    this.draw();
  }
}
