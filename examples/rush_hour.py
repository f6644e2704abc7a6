"""Rush Hour: solve a board, and find the hardest start among the boards that it can reach.

A board is six rows of six cells, as one string. `A` is the car that must reach the right edge, `x`
is a wall and `.` is empty. A slide of any length is one move.
"""

import fewest

SIDE = 6
BOARD = "BB...O P..Q.O PAAQ.O P..Q.. E...CC E.RRR."


class RushHour(fewest.Problem):
    equal_costs = reversible = True

    def __init__(self, board):
        self.start = board.replace(" ", "").replace("o", ".")
        self.exit = self.start.index("A") // SIDE * SIDE + SIDE - 1
        self.cars = []  # each with its length, and the cells of its row or column
        for car in sorted(set(self.start) - set(".x")):
            row, column = divmod(self.start.index(car), SIDE)
            is_across = column + 1 < SIDE and self.start[row * SIDE + column + 1] == car
            lane = (
                range(row * SIDE, (row + 1) * SIDE) if is_across else range(column, SIDE**2, SIDE)
            )
            self.cars.append((car, self.start.count(car), tuple(lane)))

    def is_goal(self, board):
        return board[self.exit] == "A"

    def successors(self, board):
        for car, length, lane in self.cars:
            first = lane.index(board.index(car))
            for step, front in ((-1, first), (1, first + length - 1)):
                shift = step
                while 0 <= front + shift < SIDE and board[lane[front + shift]] == ".":
                    cells = list(board.replace(car, "."))
                    for place in range(first + shift, first + shift + length):
                        cells[lane[place]] = car
                    yield f"{car}{shift:+}", "".join(cells), 1
                    shift += step


def make():
    return RushHour(BOARD)


if __name__ == "__main__":
    print(*fewest.solve(make()).moves)
    to_goal = fewest.explore(make()).to_goal()
    hardest = to_goal.farthest[0]
    print(f"Of {len(to_goal):,} boards, this one is the hardest, with {to_goal[hardest]} moves:")
    for row in range(SIDE):
        print(hardest[row * SIDE : (row + 1) * SIDE])
