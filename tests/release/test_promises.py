"""What a release offered is still offered. Additions pass; a removal or a changed default fails."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from release import surface

import fewest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/flags.json"))
FIRST, SECOND = Path(__file__).with_name("1.0"), Path(__file__).with_name("1.1")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text())


def losses(old, new, place=()):
    """Where `new` lacks or alters something of `old`. Only a dict may grow."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [(*place, key) for key in old if key not in new]
        kept = [key for key in old if key in new]
        return gone + [loss for key in kept for loss in losses(old[key], new[key], (*place, key))]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [loss for index, pair in pairs for loss in losses(*pair, (*place, index))]
    # A flag whose value has become optional still takes every value that it took.
    is_wider = place[-1:] == ("nargs",) and (old, new) == (None, "?")
    return [] if old == new or is_wider else [place]


def takes_the_same_calls(old, new):
    if old is None or new is None:
        return old is None
    positional = [parameter for parameter in old if parameter["kind"] in POSITIONAL]
    return (
        new[: len(positional)] == positional
        and all(parameter in new for parameter in old)
        and all("default" in parameter or parameter in old for parameter in new)
    )


def test_the_comparisons_see_what_breaks_a_program():
    assert losses({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}) == []
    assert losses({"a": [{"b": 1}], "c": 2}, {"a": [{"b": 2}]}) == [("c",), ("a", 0, "b")]
    first, second = ({"name": name, "kind": "POSITIONAL_OR_KEYWORD"} for name in "ab")
    option = {"name": "c", "kind": "KEYWORD_ONLY", "default": "1"}
    assert takes_the_same_calls([first], [first, option])
    for changed in ([first], [first, second, option], [first, option | {"default": "2"}]):
        assert not takes_the_same_calls([first, option], changed)
    assert not takes_the_same_calls([first, second], [second, first])


@each_release
def test_every_public_name_takes_the_same_arguments(release):
    now = surface.public_names()
    assert [
        name
        for name, parameters in recorded(release, "public_names").items()
        if name not in now or not takes_the_same_calls(parameters, now[name])
    ] == []


@each_release
@pytest.mark.parametrize("describe", [surface.flags, surface.commands, surface.seeds])
def test_flags_exit_statuses_json_and_seeds_are_kept(release, describe, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert losses(recorded(release, describe.__name__), describe()) == []


@pytest.mark.parametrize("edits", ["all", "substitute"])
def test_a_saved_graph_opens_whole(edits):
    graph = fewest.WordGraph(FIRST / f"{edits}.graph")
    assert (graph.edits, graph.words) == (edits, ("cat", "coat", "cot", "cut", "côt", "dog", "dot"))
    assert graph.neighbors("cot") == [
        word for word in ("cat", "coat", "cut", "côt", "dot") if edits == "all" or len(word) == 3
    ]
    assert list(graph.distances("dog")) == [3, 3 if edits == "all" else -1, 2, 3, 3, 0, 1]
    # Only the counts tell `dot` from `cog`, its equal in moves.
    for count, familiar in [(3, "dot"), (5, "cog")]:
        union = fewest.WordGraph(FIRST / f"{edits}.graph", {"cog": count})
        assert fewest.solve(fewest.Ladder("cot", "dog", union, familiar=True)).states[1] == familiar


def test_a_graph_of_format_2_opens_whole():
    graph = fewest.WordGraph(SECOND / "tokens.graph")
    assert (graph.words, graph.familiarity.tolist()) == (("AE K T", "K AA T", "K AE T"), [1, 2, 9])
    assert graph.neighbors("K AE T") == ["AE K T", "K AA T"]
    assert repr(graph).endswith("edits='substitute', anagrams=True, symbols='tokens'>")
    assert repr(fewest.WordGraph(SECOND / "clean.graph")).endswith("edits='all', clean=True>")


def test_a_level_with_boxes_opens_whole():
    level = fewest.Blocks.read(SECOND / "boxes.toml")
    assert repr(level).endswith("goal='collect', boxes=True)")
    assert fewest.solve(level).states[-1].rows == ("." * 9,) * 9


def test_a_level_with_a_combo_opens_whole():
    told = fewest.solve(fewest.Blocks.read(SECOND.with_name("1.2") / "score.toml")).to_dict()
    assert (told["points"], told["combo"]) == (51, 5)


def test_a_level_opens_whole():
    level = fewest.Blocks.read(FIRST / "level.toml")
    assert level.start == (("##*..", ".....", "..o.."), (None, None, None, 2, None))
    assert level.pieces[3:] == (
        fewest.Piece("x./xx", rotate=True, cost=[1, 2, 3, 0.5], count=2),
        fewest.Piece("x"),
    )
    result = fewest.solve(level)
    assert (result.cost, result.states[-1].rows[0][:3]) == (0.5, "###")


@pytest.mark.parametrize("name", ["export.csv", "export.json"])
def test_an_export_is_written_again_with_all_that_it_had(name, tmp_path):
    def rows_in(path):
        with open(path, newline="", encoding="utf-8") as file:
            rows = json.load(file) if path.suffix == ".json" else list(csv.DictReader(file))
        varying = ("seconds", "repeats", "expanded", "generated", "max_frontier", "branching")
        return [row | {key: None for key in varying if key in row} for row in rows]

    problems = [fewest.Ladder("cat", "dog"), fewest.Tiles("123405786"), fewest.Blocks("o../...")]
    shutil.copy(FIRST / name, tmp_path)
    fewest.compare(problems, algorithms=["bfs", "wastar:1"]).save(tmp_path / name)
    assert losses(rows_in(FIRST / name), rows_in(tmp_path / name)) == []


def test_the_rows_of_an_export_make_a_comparison_again():
    assert "wastar:1" in str(fewest.Comparison(recorded(FIRST, "export")))


def test_a_problem_takes_any_number_of_type_arguments():
    class Counting(fewest.Problem[int]):
        start, goal = 0, 2

        def successors(self, number):
            return [("up", number + 1, 1)]

    assert fewest.Search[int](Counting()).step() == "ongoing"
    assert isinstance(fewest.solve(Counting[int, str]()), fewest.Result[int].__origin__)


@pytest.mark.parametrize("seed", range(3))
def test_the_algorithm_of_a_result_can_be_asked_for(seed):
    for puzzle in (
        fewest.Ladder("cat", "dog", via=["cut"][:seed]),
        fewest.Tiles.random(3, 3, seed=seed),
        fewest.Blocks.random(4, 4, diamonds=seed, seed=seed, pieces="xx:rotate"),
    ):
        result = fewest.solve(puzzle)
        assert fewest.solve(puzzle, algorithm=result.algorithm).status == result.status
        assert fewest.Search(puzzle, algorithm=result.algorithm).step() == "ongoing"
