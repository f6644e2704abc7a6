// A board of tiles on the page. A board is { tiles, columns }, row by row, with 0 for the blank.

import { html } from "../dom.js";

const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

export const boardOf = (rows) => ({ tiles: rows.flat(), columns: rows[0].length });
export const rowCount = ({ tiles, columns }) => tiles.length / columns;

export function textOf({ tiles, columns }) {
  return tiles.map((tile, cell) => (cell === 0 ? "" : cell % columns ? " " : "/") + tile).join("");
}

function placeOf({ tiles, columns }, tile) {
  const cell = tiles.indexOf(tile);
  return [Math.floor(cell / columns), cell % columns];
}

function tileAt(board, row, column) {
  return column >= 0 && column < board.columns
    ? board.tiles[row * board.columns + column]
    : undefined;
}

/** The board after a push on each of these tiles in turn. */
export function after(board, pushed) {
  const result = { ...board, tiles: [...board.tiles] };
  const { tiles } = result;
  for (const push of pushed) {
    for (const tile of pushedBy(result, push)) {
      const [from, to] = [tiles.indexOf(tile), tiles.indexOf(0)];
      [tiles[from], tiles[to]] = [0, tile];
    }
  }
  return result;
}

/** Which way a push on this tile slides it, as text that is the same for the same way. */
export function wayOf(board, tile) {
  const blank = placeOf(board, 0);
  return String(placeOf(board, tile).map((place, axis) => Math.sign(place - blank[axis])));
}

// A goal is a board with `groups`. A tile is home on any cell in the group of its own cell.
const ANY_TILE = 0xffff;
const groupOf = (goal, tile) => goal.groups[goal.tiles.indexOf(tile)];
const isHome = (goal, tile, cell) => groupOf(goal, tile) === goal.groups[cell];
export const meets = (board, goal) => board.tiles.every((tile, cell) => isHome(goal, tile, cell));

/** The tiles that a push on this one slides: those from the blank up to it, if they are in line. */
export function pushedBy(board, tile) {
  const [[row, column], [blankRow, blankColumn]] = [placeOf(board, tile), placeOf(board, 0)];
  const [down, across] = [row - blankRow, column - blankColumn];
  if (down !== 0 && across !== 0) return [];
  return Array.from({ length: Math.abs(down + across) }, (_, n) =>
    tileAt(board, blankRow + (n + 1) * Math.sign(down), blankColumn + (n + 1) * Math.sign(across)),
  );
}

/** The tile that can slide this way, if any. */
export function tileToSlide(board, [down, across]) {
  const [row, column] = placeOf(board, 0);
  return tileAt(board, row - down, column - across);
}

/** The elements last from move to move, so that they glide. `next` is [tile, direction]. */
export function draw(element, board, goal, next = []) {
  element.style.setProperty("--columns", board.columns);
  element.style.setProperty("--rows", rowCount(board));
  if (element.children.length !== board.tiles.length - 1) {
    const tile = (_, index) => html("div", { class: "tile", role: "img" }, index + 1);
    element.replaceChildren(...board.tiles.slice(1).map(tile));
  }
  [...element.children].forEach((child, index) => {
    const tile = index + 1;
    const [row, column] = placeOf(board, tile);
    child.style.setProperty("--row", row);
    child.style.setProperty("--column", column);
    child.ariaLabel = `${tile}: row ${row + 1}, column ${column + 1}`;
    const matters = groupOf(goal, tile) !== ANY_TILE;
    child.classList.toggle("unnamed", !matters);
    child.classList.toggle("home", matters && isHome(goal, tile, row * board.columns + column));
    if (tile === next[0]) child.dataset.arrow = ARROWS[next[1]];
    else delete child.dataset.arrow;
  });
}
