"""Sets of puzzles, other symbols, and `fewest stats`."""

import csv
import json
import math
import runpy
from pathlib import Path

import pytest

import fewest

SOUNDS = "K AE T\t5\nK AA T\t4\nK AA G\t3\nD AA G\t9\nD AA T\t8\nAE T\t1\nT AE K\t2\n"
TOKENS = "--dict", "sounds.txt", "--symbols", "tokens"


def test_a_set_of_puzzles_has_true_pars_and_common_answers(run, medium):
    flags = "--count 30 --depth 4 --length 4 --common small --avoid bare,care --familiar --all"
    rows = run("ladder", "--random", *flags.split(), "--seed", 1, "--json").json
    allowed = set(fewest.WordGraph("small")) - {"bare", "care"}
    assert len({frozenset((row["states"][0], row["states"][-1])) for row in rows}) == 30
    for row in rows:
        start, *_, end = row["states"]
        assert (len(start), len(end), len(medium.path(start, end)), row["depth"]) == (4, 4, 5, 4)
        assert allowed >= set(row["states"])
        assert row["count"] == medium.ladders(start, end).count


def test_too_few_puzzles_are_counted_before_any_is_printed(run, medium):
    done = run("ladder", "--random", "--count", 999, "--depth", 1, "--target", "cat")
    assert (done.status, done.out) == (2, "")
    assert f"only {len(medium.neighbors('cat'))} " in done.err


def test_all_lists_the_most_familiar_ladders_first(run, medium):
    counts = dict(zip(medium, medium.familiarity.tolist(), strict=True))
    flags = "--all", "--familiar", "--max-ladders", 9999, "--json"
    row = run("ladder", "black", "white", *flags).json[0]
    assert sorted(row["ladders"]) == sorted(medium.ladders("black", "white"))
    scores = [round(sum(math.asinh(counts[w]) for w in words), 4) for words in row["ladders"]]
    assert scores == sorted(scores, reverse=True) != scores[::-1]


def test_tokens_in_arguments_batches_and_checks(run):
    Path("sounds.txt").write_text(SOUNDS)
    ends = "K AE T", "D AA G"
    assert run("ladder", *ends, *TOKENS, "--avoid", "K AA G").out.split("\n")[2] == "D AA T"
    assert run("ladder", *ends, *TOKENS, "--via", "AE T,D AA T", "--json").json[0]["depth"] == 5
    moves = run("ladder", "K AE T", "T AE K", *TOKENS, "--anagrams", "--json").json[0]["moves"]
    assert moves == [{"edit": "anagram", "position": None, "letter": None}]

    Path("pairs").write_text("K AE T\tD AA G\nAE T -> K AA T\nK AE T,K AA T\n")
    rows = run("ladder", "--batch", "pairs", *TOKENS, "--json").json
    assert [row["depth"] for row in rows] == [3, 2, 1]
    Path("pairs").write_text(run("ladder", "--random", "--depth", 2, "--print", *TOKENS).out)
    assert run("ladder", "--batch", "pairs", *TOKENS, "--json").json[0]["depth"] == 2

    Path("mine").write_text(run("ladder", *ends, *TOKENS).out)
    assert run("ladder", *ends, "--check", "mine", *TOKENS).status == 0
    Path("mine").write_text("K AE T\nK AA G\n")
    assert run("ladder", "--check", "mine", *TOKENS, "--json").json[0]["step"] == 1


def test_a_saved_ladder_of_primes(run):
    primes = [n for n in range(1000, 10_000) if all(n % d for d in range(2, 100))]
    Path("primes.txt").write_text("\n".join(map(str, primes)))
    assert "--symbols" in run("ladder", 1033, 8179, "--dict", "primes.txt").err
    assert run("build", "primes.txt", "--symbols", "any", "-o", "primes.graph").status == 0
    assert run("ladder", 1033, 8179, "--dict", "primes.graph", "--json").json[0]["depth"] == 6


def test_files_of_other_symbols_may_have_comments_and_counts(run):
    Path("list").write_text("4\n5\n6\n7\n")
    Path("avoid").write_text("# not 4\n7\t5\n")
    Path("mine").write_text("# mine\n4 -> 5\n6\n")
    flags = "--dict", "list", "--symbols", "any", "--avoid-file", "avoid"
    done = run("ladder", "--check", "mine", *flags)
    assert (done.status, "as a count" in done.err) == (0, True)
    assert run("ladder", 4, 7, *flags).status == 2


def test_the_stats_of_medium(run):
    found = run("stats", "--json").json[0]
    keys = "words", "edges", "components", "largest", "diameter", "radius"
    assert [found[key] for key in keys] == [39_094, 54_620, 15_590, 13_569, 48, 24]
    assert found["center"] == ["basis", "sang", "sine", "spine", "wind", "wine"]
    assert found["mean_distance"] == pytest.approx(843_834_130 / 92_072_833)


def test_the_files_of_stats(run):
    networkx = pytest.importorskip("networkx")
    Path("list").write_text('a<b 3\na&b 2.5\na"b" 1\na"b 7\n=z 1\n')
    flags = "stats", "--dict", "list", "--symbols", "any", "-o"
    for name in ("a.csv", "a.graphml") * 2:
        assert run(*flags, name).status == 0
    graph = networkx.read_graphml("a.graphml")
    graph = networkx.relabel_nodes(graph, dict(graph.nodes(data="label")))
    assert (len(graph), len(graph.edges), graph.nodes["a&b"]["familiarity"]) == (5, 4, 2.5)
    for row in csv.DictReader(Path("a.csv").read_text().splitlines()):
        word = row["word"].removeprefix("'")
        moves = networkx.shortest_path_length(graph, word)
        assert int(row["eccentricity"]) == max(moves.values()) == graph.nodes[word]["eccentricity"]
        assert (int(row["degree"]), int(row["component_size"])) == (graph.degree[word], len(moves))


@pytest.mark.parametrize("name", ["mine.csv", "mine.graphml", "mine.txt"])
def test_stats_replaces_no_file_of_yours(run, name):
    Path(name).write_text("word,count\ncat,1\n")
    assert run("stats", "-o", name).status == 2
    assert Path(name).read_text() == "word,count\ncat,1\n"


def test_stats_at_a_limit_keeps_the_cheap_figures(run):
    done = run("stats", "--max-seconds", 0, "--json")
    assert (done.status, done.json[0]["words"], done.json[0]["diameter"]) == (3, 39_094, None)


def test_stats_draws_a_graph_without_edges(run):
    pytest.importorskip("matplotlib")
    Path("list").write_text("cat\ndog\n")
    assert run("stats", "--dict", "list", "--plot", "a.svg").status == 0
    assert Path("a.svg").stat().st_size


def test_the_example_game(root, capsys):
    runpy.run_path(str(root / "examples" / "daily_game.py"), run_name="__main__")
    game = json.loads(capsys.readouterr().out)
    graph = fewest.WordGraph(game["words"], edits="substitute")
    assert len(game["puzzles"]) == 7
    for puzzle in game["puzzles"]:
        ladders = graph.ladders(puzzle["start"], puzzle["end"])
        assert (ladders.count, len(puzzle["answer"])) == (puzzle["ladders"], puzzle["par"] + 1)
        assert puzzle["answer"] in list(ladders)
        assert puzzle["hint"] in [words[1] for words in ladders]
