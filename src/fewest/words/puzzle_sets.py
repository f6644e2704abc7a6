"""Sets of different ladder puzzles, each with a shortest ladder of allowed words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

import numpy
from numpy.typing import NDArray

from fewest._system.errors import InputError, counted, quoted, whole_number
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.words.generating import TRIES, PairSampler
from fewest.words.graph.sources import Source, is_bundled, is_saved
from fewest.words.ladders.breadth_first import bidirectional, distances
from fewest.words.ladders.query import word_list
from fewest.words.ladders.view import GraphView
from fewest.words.word_graph import WordGraph, dictionary_of, graph_from

Pair: TypeAlias = tuple[str, str]
Words: TypeAlias = NDArray[numpy.bool_]


class PuzzleSet:
    """`mask` has a 1 for each word that an answer may not use; None if there is none."""

    def __init__(
        self,
        graph: WordGraph,
        seed: int | None,
        length: int | None = None,
        target: str | None = None,
        common: WordGraph | Source | None = None,
        avoid: Iterable[str] = (),
        limits: Limits | None = None,
        distinct: bool = False,
    ) -> None:
        if distinct and target is not None:
            raise InputError("With a `target`, all the puzzles share an end. Leave out `distinct`.")
        self.distinct = distinct
        self.limits = limits or Limits()
        self.sampler, self.dictionary = PairSampler(graph, seed), dictionary_of(graph)
        self.arrays = arrays = self.dictionary.arrays
        self.is_narrowed = any(option is not None for option in (length, target, common))
        self.partners: dict[int, list[int]] = {}  # of each word, in the puzzles so far

        allowed = numpy.full(len(graph), common is None)
        if common is not None:
            allowed[self.dictionary.ids_of(self.common_words(common))] = True
        avoided = word_list(self.dictionary, "avoid", avoid)
        allowed[self.dictionary.ids_of(avoided)] = False
        self.mask = None if allowed.all() else (~allowed).tobytes()
        self.whole = GraphView(arrays, self.limits.budget)
        self.masked = GraphView(arrays, self.limits.budget, mask=self.mask)
        self.ends = allowed.copy()
        if length is not None:
            self.ends = numpy.zeros(len(graph), bool)
            self.ends[arrays.with_length(whole_number("length", length, 1))] = True
            self.ends &= allowed
        self.target = None if target is None else self.dictionary.id_of(target, avoided)
        if self.target is not None and not self.ends[self.target]:
            fault = (
                f"does not have {length} letters"
                if allowed[self.target]
                else "is avoided, or not common"
            )
            raise InputError(f"The target {quoted(target)} {fault}. Choose another.")

    def common_words(self, common: WordGraph | Source) -> Iterable[str]:
        rule = self.arrays.rule
        if isinstance(common, WordGraph) or is_saved(common):
            return graph_from(common).words
        if is_bundled(common):
            is_american = rule.spelling == "american"
            return graph_from(common) if is_american else WordGraph(common, spelling="both")
        return WordGraph(common, symbols=rule.symbols, edits="substitute").words

    def at_depth(self, depth: int, count: int) -> Iterator[Pair]:
        depth, found = whole_number("depth", depth), 0
        pairs, is_free = self.all_at(depth), not self.is_narrowed
        while found < count:
            # Free draws come first, and are those of Ladder.random.
            pair = self.new_pair(partial(self.sampler.pair_at, depth)) if is_free else None
            if pair is None:
                is_free, pair = False, next(pairs, None)
            if pair is None:
                have = "is only 1" if found == 1 else f"are only {found:,}" if found else "are no"
                end = "" if self.target is None else f" to {quoted(self.arrays.word(self.target))}"
                remedy = "ask for fewer" if found else "change the `depth`"
                have = f"was room for only {found:,}" if self.distinct and found else have
                raise InputError(
                    f"There {have} such puzzle{'s' * (found != 1)} of {counted(depth, 'move')}"
                    f"{end} in {self.dictionary.name}. {remedy.capitalize()}, or allow more words."
                )
            found += 1
            yield pair

    def of_kind(self, kind: str, count: int) -> Iterator[Pair]:
        for found in range(count):
            pair = self.new_pair(partial(self.sampler.pair_of, kind))
            if pair is None:
                raise InputError(
                    f"Found only {found:,} different {kind} pairs in {self.dictionary.name}. Ask "
                    "for fewer."
                )
            yield pair

    def new_pair(self, draw: Callable[[], Pair]) -> Pair | None:
        for _ in range(TRIES):
            start, end = map(self.dictionary.id_of, draw())
            is_new = end not in self.partners.get(start, ())
            if is_new and self.ends[start] and self.ends[end] and self.keeps_its_depth(start, end):
                return self.take(start, end)
        return None

    def keeps_its_depth(self, start: int, end: int) -> bool:
        if self.mask is None:
            return True
        whole, masked = (
            bidirectional(Solver(self.limits, "bfs"), view, start, end) or []
            for view in (self.whole, self.masked)
        )
        return len(whole) == len(masked)

    def take(self, start: int, end: int) -> Pair:
        if self.distinct:
            self.ends[[start, end]] = False
        self.partners.setdefault(start, []).append(end)
        self.partners.setdefault(end, []).append(start)
        return self.sampler.spell(start, end)

    def all_at(self, depth: int) -> Iterator[Pair]:
        """Every puzzle that has not been given, in random order, and the familiar ones first."""
        for pool in self.sampler.pools:
            ends = pool & self.ends & (self.sampler.reach >= depth)
            if self.target is not None:
                starts = numpy.flatnonzero(self.new_partners(self.target, depth, ends)).tolist()
                self.sampler.random.shuffle(starts)
                yield from (self.take(start, self.target) for start in starts)
                continue
            starts = numpy.flatnonzero(ends).tolist()
            while starts:
                place = self.sampler.random.randrange(len(starts))
                start, end = starts[place], None
                ends &= self.ends
                if ends[start]:
                    end = self.sampler.pick(self.new_partners(start, depth, ends))
                if end is None:
                    starts[place] = starts[-1]
                    starts.pop()
                else:
                    yield self.take(start, end)

    def new_partners(self, word: int, depth: int, ends: Words) -> Words:
        """Also strikes from `ends` the words that this search shows to have none so far away."""
        moves = self.distances(self.whole, word)
        if (farthest := int(moves.max())) < depth:
            ends &= (moves < 0) | (moves + farthest >= depth)
        partners: Words = ends & (moves == depth)
        if self.mask is not None and partners.any():
            partners &= self.distances(self.masked, word) == depth
        partners[self.partners.get(word, [])] = False
        return partners

    def distances(self, view: GraphView, word: int) -> NDArray[numpy.int32]:
        found, _ = distances(Solver(self.limits, "bfs"), view, word)
        return numpy.frombuffer(memoryview(found), numpy.int32)
