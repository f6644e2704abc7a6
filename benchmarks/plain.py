"""The peers in plain Python: what a careful programmer would write without Fewest."""

from collections import defaultdict, deque
from functools import cache
from heapq import heappop, heappush
from operator import ne
from time import perf_counter


def word_graph(path):
    with open(path) as file:
        words = {line.partition("\t")[0] for line in file}
    neighbors, buckets = {word: [] for word in words}, defaultdict(list)
    for word in words:
        for place in range(len(word)):
            buckets[f"{word[:place]}_{word[place + 1 :]}"].append(word)
    for pattern, bucket in buckets.items():
        if len(bucket) > 1:
            for word in bucket:
                neighbors[word] += [other for other in bucket if other is not word]
        if (shorter := pattern.replace("_", "")) in words:
            for word in bucket:
                if shorter not in neighbors[word]:
                    neighbors[word].append(shorter)
                    neighbors[shorter].append(word)
    return neighbors


def bfs(neighbors, start, end):
    parents, queue = {start: None}, deque([start])
    while (word := queue.popleft()) != end:
        for other in neighbors[word]:
            if other not in parents:
                parents[other] = word
                queue.append(other)
    return length_of(parents, end)


def length_of(parents, state):
    moves = 0
    while (state := parents[state]) is not None:
        moves += 1
    return moves


def ucs(neighbors, start, end):
    costs, parents, heap = {start: 0}, {start: None}, [(0, start)]
    while True:
        g, word = heappop(heap)
        if word == end:
            return length_of(parents, end)
        if g == costs[word]:
            g += 1
            for other in neighbors[word]:
                if other not in costs or g < costs[other]:
                    costs[other], parents[other] = g, word
                    heappush(heap, (g, other))


def astar(neighbors, start, end, estimate):
    costs, parents, heap = {start: 0}, {start: None}, [(0, 0, start)]
    while True:
        _, minus_g, word = heappop(heap)
        if word == end:
            return length_of(parents, end)
        if -minus_g == costs[word]:
            g = 1 - minus_g
            for other in neighbors[word]:
                if other not in costs or g < costs[other]:
                    costs[other], parents[other] = g, word
                    heappush(heap, (g + estimate(other, end), -g, other))


def hamming(one, other):
    return sum(map(ne, one, other))


def edit_distance(one, other):
    row = list(range(len(other) + 1))
    for index, letter in enumerate(one):
        diagonal, left = index, index + 1
        for column, wanted in enumerate(other, 1):
            above = row[column]
            left = diagonal if letter == wanted else 1 + min(left, above, diagonal)
            diagonal, row[column] = above, left
    return row[-1]


def problem_astar(problem):
    successors, heuristic, is_goal = problem.successors, problem.heuristic, problem.is_goal
    costs, parents, heap = {problem.start: 0}, {}, [(0, 0, problem.start)]
    while True:
        _, minus_g, state = heappop(heap)
        if -minus_g > costs[state]:
            continue
        if is_goal(state):
            return -minus_g
        for move, after, cost in successors(state):
            g = cost - minus_g
            if after not in costs or g < costs[after]:
                costs[after], parents[after] = g, (state, move)
                heappush(heap, (g + heuristic(after), -g, after))


def tile_costs(rows, columns):
    """Breadth-first, on boards packed into integers."""
    cells = range(rows * columns)
    steps = [
        [
            (4 * b, 4 * a, b)
            for b in cells
            if abs(a // columns - b // columns) + abs(a % columns - b % columns) == 1
        ]
        for a in cells
    ]
    start = sum(cell + 1 << 4 * cell for cell in cells[:-1])
    costs, queue = {start: 0}, deque([(start, cells[-1])])
    while queue:
        board, blank = queue.popleft()
        g = costs[board] + 1
        for source, target, cell in steps[blank]:
            tile = board >> source & 15
            if (after := board ^ tile << source ^ tile << target) not in costs:
                costs[after] = g
                queue.append((after, cell))
    return costs


def distance(cell, other):
    return abs(cell // 3 - other // 3) + abs(cell % 3 - other % 3)


# For each cell of the blank: each cell beside it, and how each tile's move from there changes h.
SLIDES = [
    [
        (cell, [distance(blank, tile - 1) - distance(cell, tile - 1) for tile in range(9)])
        for cell in range(9)
        if distance(cell, blank) == 1
    ]
    for blank in range(9)
]


def eight_puzzle(tiles):
    """A* on boards packed into integers, with incremental Manhattan distance: (moves, expanded)."""
    start = sum(tile << 4 * cell for cell, tile in enumerate(tiles))
    h = sum(distance(cell, tile - 1) for cell, tile in enumerate(tiles) if tile)
    costs, parents, heap, expanded = {start: 0}, {start: None}, [(h, h, start, tiles.index(0))], 0
    while True:
        f, h, board, blank = heappop(heap)
        if h == 0:
            return length_of(parents, board), expanded
        g = f - h + 1
        if g - 1 == costs[board]:
            expanded += 1
            for cell, changes in SLIDES[blank]:
                tile = board >> 4 * cell & 15
                after = board ^ tile << 4 * cell ^ tile << 4 * blank
                if g < costs.get(after, 99):
                    costs[after], parents[after] = g, board
                    heappush(heap, (g + h + changes[tile], h + changes[tile], after, cell))


def mask_of(rows, marks, columns):
    return sum(
        1 << r * columns + c for r, row in enumerate(rows) for c, m in enumerate(row) if m in marks
    )


@cache
def placements(height, width, shape):
    """Each mask of a shape, with the lines that it touches."""
    lines = [(1 << width) - 1 << r * width for r in range(height)]
    lines += [sum(1 << r * width + c for r in range(height)) for c in range(width)]
    masks = [
        mask_of(shape, "#", width) << r * width + c
        for r in range(height - len(shape) + 1)
        for c in range(width - len(shape[0]) + 1)
    ]
    return [(mask, [line for line in lines if line & mask]) for mask in masks]


def moves_of(level):
    rows = level.start.rows
    return [
        [move for shape in piece.shapes for move in placements(len(rows), len(rows[0]), shape)]
        for piece in level.pieces
    ]


def blocks_bfs(level):
    rows = level.start.rows
    moves = [move for piece in moves_of(level) for move in piece]
    layer = [(mask_of(rows, "#*", len(rows[0])), mask_of(rows, "*o", len(rows[0])))]
    seen, depth = set(layer), 0
    while layer:
        previous, layer, depth = layer, [], depth + 1
        for filled, diamonds in previous:
            for mask, lines in moves:
                if not mask & filled:
                    after, full = filled | mask, 0
                    for line in lines:
                        if after & line == line:
                            full |= line
                    state = after & ~full, diamonds & ~full
                    if not state[1]:
                        return depth
                    if state not in seen:
                        seen.add(state)
                        layer.append(state)
    return None


def best_tray(level):
    """Every order and place, with each board expanded once."""
    rows, moves = level.start.rows, moves_of(level)
    layer = {(mask_of(rows, "#*", len(rows[0])), 0)}
    for _ in moves:
        previous, layer = layer, set()
        for filled, used in previous:
            for piece, options in enumerate(moves):
                if not used >> piece & 1:
                    for mask, lines in options:
                        if not mask & filled:
                            after, full = filled | mask, 0
                            for line in lines:
                                if after & line == line:
                                    full |= line
                            layer.add((after & ~full, used | 1 << piece))
    return min((filled.bit_count() for filled, _ in layer), default=None)


def least_cost(problem):
    """Solves a Problem as `auto` would, in a tight loop that keeps each state's parent and move."""
    successors, start = problem.successors, problem.start
    is_goal = problem.is_goal if "is_goal" in vars(type(problem)) else None
    goal = None if is_goal else problem.goal
    heuristic = problem.heuristic if problem.admissible else None
    if problem.equal_costs and heuristic is None:
        if is_goal(start) if is_goal else start == goal:
            return 0
        reached, frontier = {start: None}, deque([(start, 0)])
        while frontier:
            state, depth = frontier.popleft()
            for move, after, _ in successors(state):
                if after not in reached:
                    if is_goal(after) if is_goal else after == goal:
                        return depth + 1
                    reached[after] = state, move
                    frontier.append((after, depth + 1))
        return None
    reached, frontier, count = {start: (0, None, None)}, [(0, 0, 0, start)], 0
    while frontier:
        _, _, cost, state = heappop(frontier)
        if cost > reached[state][0]:
            continue
        if is_goal(state) if is_goal else state == goal:
            return cost
        for move, after, step in successors(state):
            total, known = cost + step, reached.get(after)
            if known is None or total < known[0]:
                reached[after], count = (total, state, move), count - 1
                heappush(
                    frontier,
                    (total + heuristic(after) if heuristic else total, count, total, after),
                )
    return None


def timed(times, function, argument):
    """Calls the function, and adds its time to the list."""
    started = perf_counter()
    result = function(argument)
    times.append(perf_counter() - started)
    return result
