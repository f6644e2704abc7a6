"""The work behind the Ladders view."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from fewest import Ladder, WordGraph, solve
from fewest._system.notes import Notes
from fewest.search.options import limits_in
from fewest.web.fields import Fields, Refusal, blaming
from fewest.web.jobs import Job, Message
from fewest.web.results import frames, summary
from fewest.words.checking import first_fault
from fewest.words.graph.rule import CHOICES, Rule
from fewest.words.ladders.all_shortest import as_layered_graph
from fewest.words.puzzle_sets import PuzzleSet
from fewest.words.reading import bundled
from fewest.words.reading.typed import ladder_in
from fewest.words.word_graph import dictionary_of

SECONDS = 5
LONGEST_WORD = 60
MOST_PLAYED = 100
LONGEST_LADDER = 4000  # characters
MOST_DRAWN = 200  # words, in the graph of all shortest ladders


@lru_cache(maxsize=4)
def bundled_graph(name: str, edits: str, anagrams: bool, spelling: str, clean: bool) -> WordGraph:
    return WordGraph(name, edits=edits, anagrams=anagrams, spelling=spelling, clean=clean)


def graph_from(fields: Fields, job: Job, *, clean: bool = False) -> WordGraph:
    """A user's own list keeps the rules that the command line gave it."""
    own = {f"own:{name}": graph for name, graph in job.own.graphs.items()}
    name = fields.choice("dictionary", (*bundled.NAMES, *own), bundled.DEFAULT)
    if name in own:
        return own[name]
    return bundled_graph(
        name,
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


def ladder_from(fields: Fields, job: Job, *, familiar: bool = False) -> Ladder:
    graph = graph_from(fields, job)
    familiar = familiar and dictionary_of(graph).arrays.has_familiarity
    with blaming("to"):
        return Ladder(*ends_from(fields, graph), graph, familiar=familiar)


def shortest(fields: Fields, job: Job) -> Message:
    """Of the shortest ladders, the one with the most everyday words."""
    ladder = ladder_from(fields, job, familiar=True)
    result = solve(ladder, **job.limits(SECONDS))
    return summary(result) | {"frames": frames(ladder, result)}


def all_shortest(fields: Fields, job: Job) -> Message:
    """Their count and, if it can be drawn, their graph."""
    ladder = ladder_from(fields, job, familiar=True)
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
    graph = graph_from(fields, job, clean=True)
    depth, length = fields.number("par", 2, 8, 4), fields.number("letters", 3, 6, 4)
    common = None if any(graph is own for own in job.own.graphs.values()) else "small"
    puzzles = PuzzleSet(graph, None, length, common=common, limits=limits_in(job.limits(SECONDS)))
    with blaming("par"):
        [(start, end)] = puzzles.at_depth(depth, 1)
    return {"from": start, "to": end}


def play(fields: Fields, job: Job) -> Message:
    """Checks the words that a player has typed, and tells how the game stands."""
    graph = graph_from(fields, job)
    start, end = ends_from(fields, graph)
    typed = fields.texts("played", MOST_PLAYED, LONGEST_WORD)
    words = [start, *(known_word(text, "played", graph) for text in typed)]
    if fault := first_fault(words, graph, (), (), loose=False):
        raise Refusal(400, fault[1], "played")
    return summary(solve(Ladder(start, end, graph), **job.limits(SECONDS))) | {
        "frames": rungs(words, graph),
        "played": words[1:],
        "target": end,
        "left": solve(Ladder(words[-1], end, graph), **job.limits(SECONDS)).depth,
        "hints": graph.hints(words[-1], end),
    }


def check(fields: Fields, job: Job) -> Message:
    """Checks a whole ladder. Of a wrong one, it shows the part before the mistake."""
    graph, notes, text = graph_from(fields, job), Notes(), fields.text("ladder", LONGEST_LADDER)
    dictionary = dictionary_of(graph)
    with blaming("ladder"):
        if dictionary.symbols == "letters":
            typed = ladder_in(text, "the ladder", notes)
        else:
            typed = [line.strip() for line in text.splitlines() if line.strip()]
    if not 2 <= len(words := list(map(dictionary.spelling, typed))) <= MOST_PLAYED:
        raise Refusal(400, f"Paste a ladder of 2 to {MOST_PLAYED} words.", "ladder")
    step, fault = first_fault(words, graph, (), (), loose=False) or (None, None)
    answer = {
        "step": step,
        "fault": fault,
        "frames": rungs(words[:step], graph),
        "notes": list(notes.sentences("the ladder")),
    }
    if fault:
        return answer
    return answer | summary(solve(Ladder(words[0], words[-1], graph), **job.limits(SECONDS)))


def rungs(words: list[str], graph: WordGraph) -> list[Message]:
    """Returns a frame for each word of a legal ladder."""
    steps = (Ladder(before, after, graph) for before, after in pairwise([*words[:1], *words]))
    return [frames(step, solve(step))[-1] for step in steps]
