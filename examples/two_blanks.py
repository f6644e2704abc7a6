"""A sliding puzzle with identical tiles and two blanks. A state is the board as a string."""

from collections.abc import Iterator

import fewest

COLUMNS = 4


class Swap(fewest.Problem[str, str]):
    """The red and the blue tiles must change sides."""

    start = "RRBB" + "RRBB" + "R__B"
    goal = "BBRR" + "BBRR" + "B__R"
    equal_costs = True

    def successors(self, board: str) -> Iterator[tuple[str, str, int]]:
        for blank in (cell for cell, tile in enumerate(board) if tile == "_"):
            for cell in (blank - COLUMNS, blank - 1, blank + 1, blank + COLUMNS):
                in_line = cell // COLUMNS == blank // COLUMNS or cell % COLUMNS == blank % COLUMNS
                if in_line and 0 <= cell < len(board) and board[cell] != "_":
                    tiles = list(board)
                    tiles[blank], tiles[cell] = board[cell], "_"
                    yield f"{cell}>{blank}", "".join(tiles), 1

    def predecessors(self, board: str) -> Iterator[tuple[str, str, int]]:
        for move, before, cost in self.successors(board):
            yield ">".join(reversed(move.split(">"))), before, cost


if __name__ == "__main__":
    result = fewest.solve(Swap())
    print(f"{result.depth} moves by {result.algorithm}:", *result.moves)
