"""Naive versions, short enough to be plainly right. They share no code with fewest."""

import heapq
import itertools
from functools import cache


def dijkstra(start, successors):
    """The least cost to each state; `successors` gives (next state, cost)."""
    costs, order = {}, itertools.count()
    frontier = [(0, next(order), start)]
    while frontier:
        cost, _, state = heapq.heappop(frontier)
        if state not in costs:
            costs[state] = cost
            for after, step in successors(state):
                heapq.heappush(frontier, (cost + step, next(order), after))
    return costs


def least_cost(start, successors, is_goal):
    costs = dijkstra(start, lambda state: () if is_goal(state) else successors(state))
    return min((cost for state, cost in costs.items() if is_goal(state)), default=None)


@cache
def edit_distance(one, other):
    if not one or not other:
        return len(one + other)
    return min(
        edit_distance(one[1:], other) + 1,
        edit_distance(one, other[1:]) + 1,
        edit_distance(one[1:], other[1:]) + (one[0] != other[0]),
    )


def word_neighbors(words, edits="all", anagrams=False, symbols=tuple):
    def is_move(one, other):
        if anagrams and one != other and sorted(one) == sorted(other):
            return True
        return edit_distance(one, other) == 1 and (edits == "all" or len(one) == len(other))

    return {
        word: sorted(other for other in set(words) if is_move(symbols(word), symbols(other)))
        for word in words
    }


def word_distances(start, neighbors, allowed=None):
    return dijkstra(
        start, lambda word: [(w, 1) for w in neighbors[word] if allowed is None or w in allowed]
    )


def apply_edit(word, edit, position, letter):
    if edit == "delete":
        assert word[position] == letter
    kept = word[position + (edit != "add") :]
    return word[:position] + ("" if edit == "delete" else letter) + kept


WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def slides(board):
    """Each ((tile, direction), board after)."""
    for r, row in enumerate(board):
        for c, tile in enumerate(row):
            for direction, (down, across) in WAYS.items():
                inside = 0 <= r + down < len(board) and 0 <= c + across < len(row)
                if inside and board[r + down][c + across] == 0:
                    swap = {0: tile, tile: 0}
                    yield (tile, direction), tuple(tuple(swap.get(t, t) for t in x) for x in board)


@cache
def tile_distances(goal):
    return dijkstra(goal, lambda board: [(after, 1) for _, after in slides(board)])


def slide_all(board, moves):
    places = {tile: (r, c) for r, row in enumerate(board) for c, tile in enumerate(row)}
    for tile, direction in moves:
        assert tuple(map(sum, zip(places[tile], WAYS[direction], strict=True))) == places[0]
        places[tile], places[0] = places[0], places[tile]
    tiles = {place: tile for tile, place in places.items()}
    return tuple(tuple(tiles[r, c] for c in range(len(board[0]))) for r in range(len(board)))


def cells_of(rows, marks):
    return frozenset((r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m in marks)


class Woody:
    """Pieces are dicts of shape (rows), rotate, cost and count. A state is (filled, diamonds,
    counts)."""

    def __init__(self, rows, pieces, lines, goal, boxes=False):
        self.vanish, self.goal = lines == "vanish", goal
        height, width = range(len(rows)), range(len(rows[0]))
        self.board = frozenset(itertools.product(height, width))
        self.lines = [{(r, c) for c in width} for r in height]
        self.lines += [{(r, c) for r in height} for c in width]
        for top, left in itertools.product((0, 3, 6) * boxes, repeat=2):
            self.lines.append({(top + r, left + c) for r in range(3) for c in range(3)})
        self.turns = [self.turns_of(piece) for piece in pieces]
        self.is_tray = goal in ("tray", "collect", "survive")
        usual = 1 if self.is_tray else None
        counts = tuple(usual if p["count"] is None else p["count"] for p in pieces)
        self.start = cells_of(rows, "#*"), cells_of(rows, "*o"), counts

    @staticmethod
    def turns_of(piece):
        shapes = [tuple(piece["shape"])]
        for _ in range(3 * piece["rotate"]):
            shapes.append(tuple("".join(c) for c in zip(*reversed(shapes[-1]), strict=True)))
        costs = piece["cost"] if isinstance(piece["cost"], list) else [piece["cost"]] * 4
        return dict(zip(dict.fromkeys(shapes), costs, strict=False))

    def play(self, state, piece, shape, row, column):
        """(next state, cost), or None if the move is illegal."""
        filled, diamonds, counts = state
        cells = {(row + r, column + c) for r, c in cells_of(shape, "#")}
        if not cells <= self.board - filled or counts[piece] == 0:
            return None
        filled |= cells
        full = set().union(*(line for line in self.lines if line <= filled))
        filled = filled - full if self.vanish else filled
        counts = tuple(n - 1 if n and i == piece else n for i, n in enumerate(counts))
        left = diamonds - full if self.goal == "collect" else filled
        cost = (0 if any(counts) else len(left)) if self.is_tray else self.turns[piece][shape]
        return (filled, diamonds - full, counts), cost

    def successors(self, state):
        for piece, turns in enumerate(self.turns):
            for shape, (row, column) in itertools.product(turns, self.board):
                if step := self.play(state, piece, shape, row, column):
                    yield step

    def is_goal(self, state):
        filled, diamonds, counts = state
        return not {"diamonds": diamonds, "empty": filled}.get(self.goal, any(counts))

    def replay(self, result):
        """The cost of a result's moves, which must be legal and lead through its states."""
        state, total = self.start, 0
        for move, shown in zip(result.moves, result.states[1:], strict=True):
            assert not self.is_goal(state)
            state, cost = self.play(state, *move)
            total += cost
            assert state == (cells_of(shown.rows, "#*"), cells_of(shown.rows, "*o"), shown.counts)
        assert self.is_goal(state)
        return total
