"""Makes the data of a daily ladder game, as JSON: the allowed words, and a week's puzzles.

Players may type rare words, so the par is that of a large list. The answer that the game shows has
everyday words alone.
"""

import json

import fewest

LETTERS = 4
PARS = 3, 3, 4, 4, 5, 5, 6  # from Monday to Sunday

english = fewest.WordGraph("large", edits="substitute", spelling="both", clean=True)
graph = english.subgraph(word for word in english if len(word) == LETTERS)


def entry(puzzle: fewest.Ladder) -> dict[str, object]:
    answer = fewest.solve(puzzle)
    start, end = answer.states[0], answer.states[-1]
    return {
        "start": start,
        "end": end,
        "par": answer.depth,
        "ladders": graph.ladders(start, end).count,
        "answer": answer.states,
        "hint": graph.hints(start, end)[0],
    }


week = [
    entry(puzzle)
    for par in sorted(set(PARS))
    for puzzle in fewest.Ladder.sample(PARS.count(par), graph, depth=par, common="small", seed=1)
]
print(json.dumps({"puzzles": week, "words": graph.words}))
