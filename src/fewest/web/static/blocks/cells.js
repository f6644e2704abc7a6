// The marks of a Woody Block board, and how each looks.

const GEMS = { "*": "◆", o: "◇" };
const NAMES = { ".": "empty", "#": "filled", "*": "diamond", o: "empty, with a diamond" };

export const isFilled = (mark) => mark === "#" || mark === "*";
export const hasDiamond = (mark) => mark in GEMS;

export function cellOf(mark, role = isFilled(mark) ? "filled" : "empty") {
  return { text: GEMS[mark] ?? "", role, name: NAMES[mark] };
}

/** A cell of the piece that is placed at this step. Its number tells it apart, with its colour. */
export const pieceCell = (step) => ({
  text: step + 1,
  role: "moved",
  piece: step % 3,
  name: `piece ${step + 1}`,
});

export const cellsOf = (rows) => rows.map((row) => [...row].map((mark) => cellOf(mark)));

/** What a stroke paints depends on where it starts, so the same brush also erases. */
export function inkFor(brush, mark) {
  if (brush === "block") return isFilled(mark) ? "." : "#";
  if (mark === "*") return "o";
  return hasDiamond(mark) ? "." : "*";
}
