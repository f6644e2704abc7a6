"""A heuristic and an algorithm, as a student might write them. docs/comparing.md uses both."""

END = "warm"
WIDTH = 100


def letters_and_stops(state):
    """For a ladder to END with required words. It looks admissible, and is not."""
    return sum(mine != wanted for mine, wanted in zip(state, END, strict=False)) + len(
        state.pending
    )


def beam_search(problem):
    beam, seen = [[problem.start]], {problem.start}
    while beam:
        layer = []
        for path in beam:
            if problem.is_goal(path[-1]):
                return path
            for _, after, _ in problem.successors(path[-1]):
                if after not in seen:
                    seen.add(after)
                    layer.append([*path, after])
        beam = sorted(layer, key=lambda path: problem.heuristic(path[-1]))[:WIDTH]
    return None
