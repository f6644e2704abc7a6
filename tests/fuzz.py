"""Fuzzes the readers: any input must give an answer or an InputError. On Linux, with clang, so that
the compiled code guides the fuzzer too:

    CC=clang CFLAGS=-fsanitize=fuzzer-no-link FEWEST_SANITIZE=1 pip install . atheris
    LD_PRELOAD="$(python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \\
        ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc \\
        python tests/fuzz.py words -max_total_time=60

The targets are the keys of SEEDS. tests/test_readers.py runs them briefly on every test run.
"""

import contextlib
import io
import sys
import tempfile
import warnings
from pathlib import Path

SEEDS = {
    "words": [
        b'word,count\n"cat",3\nc\xc3\xb4t\t1,234.5e2\n',
        b"3\ncat/S\n1. Cot\n",
        b'{"cat": 1}',
        b'[{"word": "cat", "rank": 2}, ["cot", 3]]',
        b'w;n\n"c\nt";1.200\nCAT a pet [n]\ndot%;2\n# x\n',
    ],
    "column": [b'kind,word,count\nn,"cat",3\nv,cot,4\n', b"n cat 3\n"],
    "verbatim": [
        b"\0# primes\n1009 5\nsIt\t1,2e3\n\xc3\xb4,\xe2\x80\x8d\n",
        b"\1K AE T\t1\xc2\xa0200\nAE T\n;;; x\n",
        b'\2Title\nid;word;count\n1;"a;b";1.200\n2;007;3\n',
        b"\7cat K AE T # a pet\nat AE T\n",
        b"\4x 11 5\ny 13 6\n",
    ],
    "hunspell": [
        b"SET UTF-8\nFLAG num\nAF 1\nAF 1,2\nNEEDAFFIX 1\nSFX 2 0 0 [^a].\nOCONV a b\0"
        b"2\ncat/1\ncot po:n"
    ],
    "typed": [
        b"1. cat -> cot\nCOG a tooth [n]\n'dog',dot/S",
    ],
    "graph": [b"\x04\x00\x01", b"\x03\x04\x07\x05\x00\x01"],
    "table": [b"\x10\x01", b"\x00\x20\x00\x01"],
    "board": [b"1 2 3/4 0 5/7 8 6", b"[[1, 2], [_, 3]]", b"Title\n1;2\n3;0", b"2 2\n1,2 # x\n,3"],
    "sheet": [b"Level,,\nx,*,\n,,\n", b"1 0\n0 0", b"x;.\n;\n.;o"],
    "level": [b'board = "x*./..."\npieces = "full"\n[[piece]]\nshape = "x"\ncost = [1]\ncount = 2'],
    "batch": [
        b"\0cat, dog\n",
        b"\1123405786 --goal spiral\n",
        b"\2o../... xx:rotate:cost=1+2 --lines stay",
    ],
}


def words(data, path):
    import fewest

    path = path.with_suffix(".json" if data.startswith((b"{", b"[")) else ".txt")
    path.write_bytes(data)
    graph = fewest.WordGraph(path)
    assert list(graph) == sorted(set(graph))
    assert graph.words[0] in graph
    fewest.diameter(graph)


def column(data, path):
    import fewest

    path.write_bytes(data)
    fewest.WordGraph(path, column="word" if b"word" in data else 2)


def verbatim(data, path):
    """The first byte's bits ask for tokens, a table, and a column."""
    import fewest

    bits = sum(data[:1])
    path = path.with_suffix(".csv" if bits & 2 else ".txt")
    path.write_bytes(data[1:])
    symbols, column = "tokens" if bits & 1 else "any", 2 if bits & 4 else None
    graph = fewest.WordGraph(path, symbols=symbols, column=column, anagrams=True)
    assert list(graph) == sorted(set(graph))
    assert all(word in graph for word in graph), graph.words
    assert graph.subgraph(graph).words == graph.words


def hunspell(data, path):
    import fewest

    affixes, _, stems = data.partition(b"\0")
    path.with_suffix(".aff").write_bytes(affixes)
    path.with_suffix(".dic").write_bytes(stems)
    fewest.WordGraph(path.with_suffix(".dic"))


def typed(data, path):
    path.write_bytes(data)
    command("ladder", "--check", path, "--avoid-file", path)


def graph(data, path):
    """Each three bytes change one byte of a section. The checksums are then made true again."""
    import fewest
    from fewest._system.checksummed import with_checksums
    from fewest.words.graph import saved
    from fewest.words.word_graph import dictionary_of

    counts = {"at": 1, "cat": 2, "cot": 3, "côt": 4, "cog": 5, "dog": 6, "emu": 7}
    sections = [
        bytearray(section) for section in dictionary_of(fewest.WordGraph(counts)).arrays.sections
    ]
    for section, place, value in zip(data[::3], data[1::3], data[2::3], strict=False):
        sections[section % 8][place % len(sections[section % 8])] = value
    path.write_bytes(b"".join(with_checksums(saved.MAGIC, saved.VERSION, sections)))
    forged = fewest.WordGraph(path)
    for use in (
        lambda: forged.path("at", "dog"),
        lambda: forged.path("at", "dug"),
        lambda: list(forged.ladders("at", "dog", via=["côt"])),
        lambda: fewest.solve(fewest.Ladder("ax", "dog", forged, loose=True, familiar=True)),
        lambda: fewest.solve(fewest.Ladder("at", "dog", forged), algorithm="astar"),
        lambda: fewest.diameter(forged),
    ):
        with contextlib.suppress(fewest.InputError):
            use()


def table(data, path):
    """Each two bytes flip a bit of the file. It must be refused, unless the flips cancel."""
    from fewest._system.checksummed import with_checksums
    from fewest.tiles.patterns import cache
    from fewest.tiles.patterns.tables import Table
    from fewest.tiles.symmetry import Shape

    named = Table(Shape(3, 3, 0), 6)
    whole = b"".join(
        with_checksums(
            cache.cache.MAGIC, cache.cache.VERSION, [named.file_name().encode(), b"table"]
        )
    )
    spoilt = bytearray(whole)
    for low, high in zip(data[::2], data[1::2], strict=False):
        spoilt[(low + 256 * high) % len(whole)] ^= 1
    cache.cache.table_in(bytes(spoilt), named.file_name(), 5)
    assert spoilt == whole


def command(*arguments):
    from fewest.cli import FAULT, main

    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        assert main([*map(str, arguments), "--max-expanded", "20"]) != FAULT, said.getvalue()


def board(data, path):
    path.write_bytes(data)
    command("tiles", path, "--show")


def level(data, path):
    path.write_bytes(data)
    command("blocks", path)


sheet = level


def batch(data, path):
    path.write_bytes(data[1:])
    (path.parent / "list").write_text("cat\ncot\ncog\ndog\n")
    puzzles = [("ladder", "--dict", path.parent / "list"), ("tiles",), ("blocks",)]
    command(*puzzles[sum(data[:1]) % 3], "--batch", path, "--jobs", 1)


def try_input(target, data, folder):
    import fewest

    with warnings.catch_warnings(), contextlib.suppress(fewest.InputError):
        warnings.simplefilter("ignore")
        globals()[target](data, folder / "input")


if __name__ == "__main__":
    import atheris

    name = sys.argv.pop(1)
    with tempfile.TemporaryDirectory() as scratch, atheris.instrument_imports(include=["fewest"]):
        corpus = Path(scratch, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS[name]):
            (corpus / str(number)).write_bytes(seed)
            try_input(name, seed, Path(scratch))
        atheris.Setup([*sys.argv, str(corpus)], lambda data: try_input(name, data, Path(scratch)))
        atheris.Fuzz()
