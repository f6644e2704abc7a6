// The grid that a class paints: . is ground, x a wall, m mud, S the start and G the goal.

import { withMark } from "../painted.js";

const FIRST = [
  "..............",
  "......x.......",
  ".....mxmm.....",
  ".....mmmm.....",
  ".S...mmmm...G.",
  ".....mmmm.....",
  ".....mmmm.....",
  "..............",
  "..............",
];
const NAMES = { ".": "ground", x: "wall", m: "mud", S: "start", G: "goal" };
const brush = () => document.querySelector("[name=ground]:checked").value;
const isEnd = (mark) => mark === "S" || mark === "G";

export let rows = FIRST;
export const setRows = (newRows = FIRST) => (rows = newRows);
export const problem = () => ({ grid: rows.join("/") });
export const position = () => (rows === FIRST ? {} : problem());
export const restore = (values) => setRows(values.grid?.split("/"));
export const remark = () => "Drag on a grid to paint or erase. A step into mud costs 5.";

/** `roleOf` takes a state's text, and returns what the search has done with that cell. */
function cellsOf(marks, roleOf = () => "") {
  return marks.map((line, row) =>
    [...line].map((mark, column) => {
      const role = roleOf(`(${row + 1}, ${column + 1})`);
      const name = [NAMES[mark], role].filter(Boolean).join(", ");
      return { text: isEnd(mark) ? mark : "", role: `${NAMES[mark]} ${role}`, name };
    }),
  );
}

export const kind = {
  cellsOf,
  inkFor: (mark) => (mark === brush() && !isEnd(mark) ? "." : brush()),
  painted(marks, row, column, ink) {
    if (isEnd(marks[row][column])) return marks;
    const others = isEnd(ink) ? marks.map((line) => line.replace(ink, ".")) : marks;
    return withMark(others, row, column, ink);
  },
};
