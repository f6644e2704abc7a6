// A plan: the pieces laid over the board, and a picture of each move.

import { html } from "../dom.js";
import { counted } from "../messages.js";
import { sketch } from "../sketch.js";
import { cellOf, cellsOf, hasDiamond, isFilled, pieceCell } from "./cells.js";

/** The starting board, with every piece on it. Where two share a cell, it has both numbers. */
export function overlay({ boards, frames }) {
  const cells = cellsOf(boards[0]);
  frames.forEach(({ rows }, step) =>
    rows.forEach((marks, row) =>
      marks.forEach(([, role], column) => {
        const cell = cells[row][column];
        if (role === "cleared" && cell.role === "filled") cell.role = role;
        else if (role === "moved" && cell.role === role) cell.text += `·${step + 1}`;
        else if (role === "moved") cells[row][column] = pieceCell(step);
      }),
    ),
  );
  return cells;
}

export function moveList({ moves, frames }) {
  return frames.map(({ caption, rows }, step) => {
    const cell = ([mark, role]) => (role === "moved" ? pieceCell(step) : cellOf(mark, role));
    const completed = caption.split("; completes ")[1];
    return html(
      "li",
      {},
      sketch(
        rows.map((row) => row.map(cell)),
        caption,
      ),
      html(
        "b",
        {},
        `${step + 1}. Row ${moves[step].row + 1}, column\u00a0${moves[step].column + 1}`,
      ),
      html("div", {}, completed ? `Clears ${completed}` : ""),
    );
  });
}

/** For each piece of the tray, the first step that places it, or -1. */
export function stepsOf(tray, { moves }) {
  const shapes = moves.map(({ shape }) => shape.join("/"));
  return tray.map((shape) => {
    const step = shapes.indexOf(shape);
    shapes[step] = null;
    return step;
  });
}

/** What a plan leaves, and collects. */
export function outcome({ boards, points, combo }) {
  if (points !== null) return `It scores ${counted(points, "point")}. The combo is then ${combo}.`;
  const count = (rows, test) => [...rows.join("")].filter(test).length;
  const collected = count(boards[0], hasDiamond) - count(boards.at(-1), hasDiamond);
  const left = `leaves ${counted(count(boards.at(-1), isFilled), "cell")} filled`;
  return collected ? `It collects ${counted(collected, "diamond")}, and ${left}.` : `It ${left}.`;
}
