// The marks of a Woody Block board, and how each looks.

const GEMS = { "*": "◆", o: "◇" };
export const NAMES = { ".": "empty", "#": "filled", "*": "diamond", o: "empty, with a diamond" };

export const isFilled = (mark) => mark === "#" || mark === "*";
export const hasDiamond = (mark) => mark in GEMS;

export function cellOf(mark, role = isFilled(mark) ? "filled" : "empty") {
  return { text: GEMS[mark] ?? "", role };
}

/** A cell of the piece that is placed at this step. Its number tells it apart, with its colour. */
export const pieceCell = (step) => ({ text: step + 1, role: "moved", piece: step % 3 });

export const cellsOf = (rows) => rows.map((row) => [...row].map((mark) => cellOf(mark)));
