// A grid that is painted, by dragging or from the keyboard. Its rows are strings of marks.

import { html } from "./dom.js";
import { roveIn } from "./keys.js";

export const withMark = (rows, row, column, mark) =>
  rows.with(row, [...rows[row]].with(column, mark).join(""));

export class PaintedBoard {
  rows = [];
  #element;
  #kind;
  #stroke = null;

  /**
   * The `kind` of grid has inkFor(mark), the ink of a stroke that starts on that mark;
   * painted(rows, row, column, ink); and cellsOf(rows), each as { text, role, name, piece }.
   * `onStroke` gets the rows as they were before it.
   */
  constructor(element, kind, onStroke) {
    this.#element = element;
    this.#kind = kind;
    roveIn(element);
    const start = (cell) => {
      const [row, column] = this.#placeOf(cell);
      this.#stroke = { ink: kind.inkFor(this.rows[row][column]), before: this.rows };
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
  draw(cells = this.#kind.cellsOf(this.rows)) {
    const element = this.#element;
    const flat = cells.flat();
    element.style.setProperty("--rows", cells.length);
    element.style.setProperty("--columns", cells[0].length);
    if (element.children.length !== flat.length) {
      const button = (_, index) => html("button", { type: "button", tabindex: index ? -1 : 0 });
      element.replaceChildren(...flat.map(button));
    }
    flat.forEach(({ text, role, piece, name }, index) => {
      const button = element.children[index];
      const [row, column] = this.#placeOf(button);
      button.className = `cell ${role}`;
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
    this.rows = this.#kind.painted(this.rows, row, column, this.#stroke.ink);
    this.draw();
  }
}
