import struct
import sys
from pathlib import Path

import pytest

import fewest
from fewest._system.checksummed import with_checksums
from fewest.words.graph import saved
from fewest.words.word_graph import dictionary_of

COUNTS = {"cat": 9, "cot": 1, "cut": 7, "côt": 3, "coat": 2, "dog": 5}


@pytest.fixture
def path(tmp_path):
    fewest.WordGraph(COUNTS).save(tmp_path / "words.graph")
    return tmp_path / "words.graph"


def everything(graph):
    familiarity = map(dictionary_of(graph).arrays.familiarity, range(len(graph)))
    return graph.edits, [
        (w, graph.neighbors(w), f) for w, f in zip(graph, familiarity, strict=True)
    ]


def test_a_saved_graph_opens_whole(path):
    assert everything(fewest.WordGraph(path)) == everything(fewest.WordGraph(COUNTS))
    assert list(path.parent.iterdir()) == [path]


def test_a_file_of_format_1_still_opens():
    graph = fewest.WordGraph(Path(__file__).with_name("format-1.graph"))
    assert everything(graph) == everything(fewest.WordGraph(COUNTS))


def test_a_saved_graph_joins_a_union_with_its_counts(path):
    assert everything(fewest.WordGraph(path, ["emu"]))[1][0] == (
        "cat",
        ["coat", "cot", "cut", "côt"],
        9,
    )


def test_a_saved_graph_knows_its_rule_and_refuses_the_other(tmp_path):
    fewest.WordGraph(COUNTS, edits="substitute").save(tmp_path / "any name")
    assert fewest.WordGraph(tmp_path / "any name").edits == "substitute"
    with pytest.raises(fewest.InputError, match='edits="substitute"'):
        fewest.WordGraph(tmp_path / "any name", edits="all")


def test_any_altered_byte_and_any_cut_is_noticed(path):
    whole = path.read_bytes()
    for place in [*range(120), *range(120, len(whole), 97)]:
        with pytest.raises(fewest.InputError):
            saved.from_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :], "It")
        with pytest.raises(fewest.InputError, match="cut off"):
            saved.from_bytes(whole[:place], "It")


def test_a_newer_format_is_named(path):
    path.write_bytes(path.read_bytes()[:8] + struct.pack("<Q", 3) + path.read_bytes()[16:])
    with pytest.raises(fewest.InputError, match=r"format 3.*newer"):
        fewest.WordGraph(path)


def test_a_large_file_is_verified_as_it_is_used(tmp_path, monkeypatch, medium):
    monkeypatch.setattr(saved, "VERIFIED_AT_ONCE", 0)
    whole = b"".join(saved.pieces(dictionary_of(medium).arrays))
    right, outcomes = medium.path("war", "entering"), set()
    for block in range(1, len(whole) // 4096, 3):
        path = tmp_path / "damaged.graph"
        path.write_bytes(whole[: block * 4096] + b"\1" * 4096 + whole[(block + 1) * 4096 :])
        try:
            outcomes.add(fewest.WordGraph(path).path("war", "entering") == right)
        except fewest.InputError as error:
            assert "damaged" in str(error)
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize("section", range(2, 6))
def test_numbers_out_of_range_are_refused_even_under_true_checksums(section):
    sections = list(dictionary_of(fewest.WordGraph(COUNTS)).arrays.sections)
    sections[section] = sections[section][:-4].tobytes() + b"\xff" * 4
    with pytest.raises(fewest.InputError, match="damaged"):
        saved.from_bytes(b"".join(with_checksums(saved.MAGIC, 1, sections)), "It")


def test_saving_replaces_a_graph_and_nothing_else(path, tmp_path):
    opened = fewest.WordGraph(path)
    fewest.WordGraph(["emu"]).save(path)
    assert (len(opened), fewest.WordGraph(path).words) == (6, ("emu",))
    (tmp_path / "list.txt").write_text("mine\n")
    with pytest.raises(fewest.InputError, match="not a saved graph"):
        opened.save(tmp_path / "list.txt")
    assert (tmp_path / "list.txt").read_text() == "mine\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_saving_again_keeps_a_file_as_private_as_it_was(path):
    path.chmod(0o600)
    fewest.WordGraph(["emu"]).save(path)
    assert path.stat().st_mode & 0o777 == 0o600
