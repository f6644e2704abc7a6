"""The work behind the Ladders view."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from fewest import Ladder, WordGraph, solve
from fewest.search.options import limits_in
from fewest.web.fields import Fields, Refusal, blaming
from fewest.web.jobs import Job, Message
from fewest.web.results import frames, summary
from fewest.words.checking import first_fault
from fewest.words.graph.rule import CHOICES, Rule
from fewest.words.ladders.all_shortest import as_layered_graph
from fewest.words.puzzle_sets import PuzzleSet
from fewest.words.reading import bundled

SECONDS = 5
LONGEST_WORD = 60
MOST_PLAYED = 100
MOST_DRAWN = 200  # words, in the graph of all shortest ladders


@lru_cache(maxsize=4)
def bundled_graph(name: str, edits: str, anagrams: bool, spelling: str, clean: bool) -> WordGraph:
    return WordGraph(name, edits=edits, anagrams=anagrams, spelling=spelling, clean=clean)


def graph_from(fields: Fields, *, clean: bool = False) -> WordGraph:
    return bundled_graph(
        fields.choice("dictionary", bundled.NAMES, bundled.DEFAULT),
        fields.choice("edits", CHOICES["edits"], Rule().edits),
        fields.flag("anagrams"),
        fields.choice("spelling", CHOICES["spelling"], Rule().spelling),
        fields.flag("clean") or clean,
    )


def known_word(text: str, field: str, graph: WordGraph) -> str:
    """The word as the graph spells it."""
    if not text.strip():
        raise Refusal(400, "Type a word.", field)
    with blaming(field):
        return Ladder(text, text, graph).start


def ends_from(fields: Fields, graph: WordGraph) -> tuple[str, str]:
    start, end = (
        known_word(fields.text(name, LONGEST_WORD), name, graph) for name in ("from", "to")
    )
    return start, end


def ladder_from(fields: Fields, *, familiar: bool = False) -> Ladder:
    graph = graph_from(fields)
    with blaming("to"):
        return Ladder(*ends_from(fields, graph), graph, familiar=familiar)


def shortest(fields: Fields, job: Job) -> Message:
    """Of the shortest ladders, the one with the most everyday words."""
    ladder = ladder_from(fields, familiar=True)
    result = solve(ladder, **job.limits(SECONDS))
    return summary(result) | {"frames": frames(ladder, result)}


def all_shortest(fields: Fields, job: Job) -> Message:
    """Their count and, if it can be drawn, their graph."""
    ladder = ladder_from(fields, familiar=True)
    result = solve(ladder, **job.limits(SECONDS))
    if result.status != "solved":
        return summary(result)
    ladders = ladder.graph.ladders(result.states[0], result.states[-1], **job.limits(SECONDS))
    words, onward = as_layered_graph(ladders, MOST_DRAWN)
    graph = {"words": words, "onward": onward} if len(words) <= MOST_DRAWN else None
    count = f"{ladders.count:,}"  # It may be too large for a number in JavaScript.
    return summary(result) | {"count": count, "graph": graph, "frames": frames(ladder, result)}


def puzzle(fields: Fields, job: Job) -> Message:
    """Two everyday words, which everyday words join."""
    graph = graph_from(fields, clean=True)
    depth, length = fields.number("par", 2, 8, 4), fields.number("letters", 3, 6, 4)
    puzzles = PuzzleSet(graph, None, length, common="small", limits=limits_in(job.limits(SECONDS)))
    with blaming("par"):
        [(start, end)] = puzzles.at_depth(depth, 1)
    return {"from": start, "to": end}


def play(fields: Fields, job: Job) -> Message:
    """Checks the words that a player has typed, and tells how the game stands."""
    graph = graph_from(fields)
    start, end = ends_from(fields, graph)
    typed = fields.texts("played", MOST_PLAYED, LONGEST_WORD)
    words = [start, *(known_word(text, "played", graph) for text in typed)]
    if fault := first_fault(words, graph, (), (), loose=False):
        raise Refusal(400, fault[1], "played")

    def last_rung(before: str, after: str) -> Message:
        ladder = Ladder(before, after, graph)
        return frames(ladder, solve(ladder))[-1]

    return summary(solve(Ladder(start, end, graph), **job.limits(SECONDS))) | {
        "frames": [last_rung(*pair) for pair in pairwise([start, *words])],
        "played": words[1:],
        "target": end,
        "left": solve(Ladder(words[-1], end, graph), **job.limits(SECONDS)).depth,
        "hints": graph.hints(words[-1], end),
    }
