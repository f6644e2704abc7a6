from itertools import product

from fewest.tiles.optimal.move_pruning import DuplicateSequences

STEPS = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def outcome(directions):
    """On an endless board: the tiles that have moved, and the rows and columns of the blank."""
    tiles, blank, lines = {}, (0, 0), {("row", 0), ("column", 0)}
    for direction in directions:
        cell = blank[0] + STEPS[direction][0], blank[1] + STEPS[direction][1]
        tiles[blank], tiles[cell], blank = tiles.get(cell, cell), (0, 0), cell
        lines |= {("row", cell[0]), ("column", cell[1])}
    return frozenset(item for item in tiles.items() if item[0] != item[1]), lines


def test_just_those_sequences_are_pruned_that_an_earlier_one_can_replace():
    duplicates, first_lines, pruned = DuplicateSequences(), dict([outcome(())]), set()
    layer = [()]
    for _ in range(10):
        longer, layer = [(*moves, last) for moves, last in product(layer, range(4))], []
        for moves in longer:
            expected = any(moves[start:] in pruned for start in range(len(moves)))
            if not expected:
                effect, lines = outcome(moves)
                expected = effect in first_lines and first_lines[effect] <= lines
                first_lines.setdefault(effect, lines)
            assert (moves in duplicates) == expected
            if expected:
                pruned.add(moves)
            else:
                layer.append(moves)
    assert {len(moves) for moves in pruned} >= {2, 6, 10}
