"""Sokoban: solve a level, and count its dead ends, the states from which it cannot be solved.

`#` is a wall, `@` the player, `$` a box and `.` a target. A state is the player's cell and the set
of the boxes' cells.
"""

import fewest

LEVEL = """
#######
#     #
# $#$ #
# . . #
#  @  #
#######
"""
DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Sokoban(fewest.Problem):
    equal_costs = True

    def __init__(self, level):
        rows = level.strip("\n").splitlines()

        def cells(marks):
            return [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x in marks]

        self.walls, self.targets = frozenset(cells("#")), frozenset(cells(".*+"))
        self.start = cells("@+")[0], frozenset(cells("$*"))

    def is_goal(self, state):
        return state[1] == self.targets

    def successors(self, state):
        (row, column), boxes = state
        for name, (down, across) in DIRECTIONS.items():
            ahead, beyond = (row + down, column + across), (row + 2 * down, column + 2 * across)
            if ahead not in boxes and ahead not in self.walls:
                yield name, (ahead, boxes), 1
            elif ahead in boxes and beyond not in boxes and beyond not in self.walls:
                yield f"push {name}", (ahead, boxes - {ahead} | {beyond}), 1


def make():
    return Sokoban(LEVEL)


if __name__ == "__main__":
    level = make()
    found = fewest.explore(level)
    to_goal = found.to_goal()
    print(f"The level takes {to_goal[level.start]} moves.")
    print(f"{len(found) - len(to_goal):,} of its {len(found):,} states are dead ends.")
    mistake = next(state for state in found if state not in to_goal)
    print(
        f"The quickest way to lose takes {found[mistake]} moves, and leaves the boxes at", end=" "
    )
    print(*sorted(mistake[1]))
