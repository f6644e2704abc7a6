"""TopSpin: numbered tokens lie on a ring, and a move reverses any four neighbors."""

import fewest


def topspin(size):
    """The solved puzzle. A move is named for the first place that it reverses."""
    moves = {first: list(range(size)) for first in range(size)}
    for first, sources in moves.items():
        for offset in range(4):
            sources[(first + offset) % size] = (first + 3 - offset) % size
    return fewest.Permutations(moves, range(1, size + 1))


def make():
    return topspin(14).shuffled(seed=1)


if __name__ == "__main__":
    print("The fewest moves for 14 tokens:", *fewest.solve(make()).moves)
    result = fewest.solve(topspin(20).shuffled(seed=1), algorithm="anytime", max_seconds=2)
    print(f"20 tokens take from {result.lower_bound} to {result.depth} moves.")
