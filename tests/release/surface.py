"""Describes what the installed Fewest offers, as plain data. To record a release, install it and
run `python tests/release/surface.py tests/release/VERSION`. A record is never written again.
"""

import argparse
import contextlib
import inspect
import io
import json
import os
import shlex
import sys
import warnings
from pathlib import Path
from unittest import mock

import fewest
from fewest.cli import COMMANDS, main

PROTOCOLS = ("__len__", "__iter__", "__contains__", "__bool__", "__getitem__")
# JSON values that every release must repeat. Of the others, only the keys are promised.
EXACT = (
    *("status", "limit", "cost", "optimal", "count", "legal", "step", "shortest", "line"),
    *("length", "proved", "words", "edges", "components", "number", "puzzle", "instance", "run"),
)
FILES = {
    "pairs": "cat dog\nwar zebra\nwar\n",
    "legal": "cat cut cot cog dog\n",
    "illegal": "cat dog\n",
    "list": "cat\t9\ncot\t2\ncog\t3\ndog\t8\n",
    "count.py": """import fewest
class Count(fewest.Problem):
    start, goal = 1, 6
    def successors(self, number):
        return [("double", number * 2 % 7, 2), ("add", (number + 1) % 7, 1)]
""",
}
COMMAND_LINES = [
    "--version",
    "nonsense",
    "ladder war peace --json",
    "ladder war zebra --json",
    "ladder war peace --max-depth 1 --json",
    "ladder war peice",
    "ladder cold warm --edits substitute --all --max-ladders 1 --json",
    "ladder cat dog --via cut --avoid cog --familiar --json",
    "ladder cxt dog --loose --dict list --no-names --encoding utf-8 --json",
    "ladder --batch pairs --jobs 2 --json",
    "ladder --check legal --json",
    "ladder --check illegal --json",
    "tiles 867254301 --json",
    "tiles 128456730 --json",
    "tiles 867254301 --algorithm astar --heuristic misplaced --max-expanded 10 --json",
    "tiles 867254301 --algorithm bfs --max-memory 10k --json",
    "tiles 867254301 --max-seconds 0 --json",
    "tiles 123405786 --algorithm wastar --weight 1.5 --tree-search --trace --stats --json",
    "tiles 123405786 --quick --json",
    "tiles 123840765 --goal spiral --show",
    "tiles 1234",
    "blocks xx*../...../..*.. --json",
    "blocks xxx../xx.../..... --goal tray --pieces xx,xxx,x/x --json",
    "blocks ..o../...../o.... --lines stay --pieces xxx:rotate,xx/xx:cost=2:count=1 --json",
    "blocks o./.. --pieces xxx --json",
    "diameter --dict small --length 4 --json",
    "diameter --max-seconds 0",
    "build list -o list.graph",
    "cache list",
    "compare ladder cat dog --algorithms bfs,astar:edit --json",
    "compare tiles 123405786 --algorithms ucs,wastar:1.5:tree --json",
    "compare blocks o../... --algorithms auto --json",
    "ladder colour dolour --dict large --spelling british --clean --anagrams --json",
    "ladder cat dog --dict list --symbols any --column 1 --json",
    "ladder cat dog --heuristic hamming --check-heuristic --json",
    "tiles 4x4 --after R3D2L --all --max-solutions 1 --json",
    "tiles 123405786 --check LRLU --json",
    "tiles 123405786 --check UU --json",
    "tiles 867254301 --algorithm anytime --json",
    "blocks xx*../...../..*.. --goal collect --pieces xx,x/x --json",
    "blocks xx*../...../..*.. --algorithm anytime --json",
    "stats --dict list --json",
    "stats --max-seconds 0",
    "tiles 867254301 --multi-tile --all --max-solutions 1 --json",
    "tiles 867254301 --goal fringe --json",
    "tiles 867254301 --goal 123****** --algorithm A* --json",
    "tiles 4x4 --after R3D2L --multi-tile --check RU2L3 --json",
    "blocks xx./x../... --pieces x --goal score --combo 4 --json",
    "ladder cat dog --algorithm beam --width 5 --json",
    "solve count.py --json",
    "explore count.py:Count --json",
    "compare solve count.py --algorithms bfs --json",
    "help tiles",
    "completion bash",
]
SEEDED_LINES = [
    "ladder --random --count 3",
    "ladder --random --depth 2,9 --dict small --edits substitute",
    "ladder --random near,far,unconnected --count 2",
    "compare ladder --random --count 1",
    "tiles --random 4x4 --count 2",
    "tiles --random 3x3 --depth 4,20 --goal spiral",
    "tiles --random 3x4 --depth 12",
    "blocks --random 8x8 --diamonds 5 --count 2",
    "blocks --random 6x6 --goal tray --pieces full --filled 0.5",
    "ladder --random --count 3 --depth 4 --length 4 --common small",
    "ladder --random --count 2 --target warm",
    "blocks --random 9x9 --boxes --pieces woodoku --goal survive",
    "tiles --random 3x4 --depth 9 --multi-tile --goal rows",
    "ladder --random --count 3 --depth 3 --distinct",
    "blocks --random 8x8 --pieces blast --goal score",
]
SEEDED_CALLS = [
    "Ladder.random(seed=1)",
    "Ladder.random('small', depth=8, seed=2)",
    "Ladder.sample(3, depth=4, length=4, common='small', seed=1)[-1]",
    "Tiles.random(4, 4, seed=1)",
    "Tiles.random(3, 3, depth=20, seed=2)",
    "Tiles.random(4, 5, depth=14, seed=3, goal='blank-first')",
    "Blocks.random(8, 8, seed=1)",
    "Blocks.random(5, 6, diamonds=0, filled=0.2, pieces='full', seed=2)",
    "Tiles.random(3, 3, depth=12, seed=1, multi_tile=True)",
    "Permutations({'turn': (1, 2, 3, 0), 'swap': (1, 0, 2, 3)}, range(4)).shuffled(seed=1)",
]


def parameters_of(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a compiled class, or one that inherits a built-in constructor
        return None
    return [
        {"name": p.name, "kind": p.kind.name}
        | ({} if p.default is p.empty else {"default": repr(p.default)})
        for p in parameters
        if p.name != "self"
    ]


def public_names():
    """Each function, class and member, with its parameters; None where it has no signature."""
    ladder = fewest.Ladder("cat", "cot")
    made_by_fewest = {
        "Comparison": fewest.compare(ladder, algorithms=["bfs"]),
        "Diameter": fewest.diameter(["cat"]),
        "Ladders": ladder.graph.ladders("cat", "cot"),
        "Result": fewest.solve(ladder),
    }
    explored = fewest.explore(ladder, max_cost=1)
    unnamed = {
        "Exploration": explored,
        "Paths": explored.paths(),
        "HeuristicReport": fewest.check_heuristic(ladder, max_cost=1),
    }
    examples = made_by_fewest | unnamed | {"Search": fewest.Search(ladder)}
    names = {}
    for name in [*fewest.__all__, *unnamed]:
        public = type(unnamed[name]) if name in unnamed else getattr(fewest, name)
        is_only_read = name in ("Diameter", "Ladders", "Result", *unnamed)
        names[name] = None if is_only_read else parameters_of(public)
        if not inspect.isclass(public):
            continue
        built_in = [
            base for base in (Exception, ValueError, str, tuple) if issubclass(public, base)
        ]
        names |= {f"{name} is a {base.__name__}": None for base in built_in}
        if issubclass(public, fewest.Problem):
            names[f"{name} is a Problem"] = None
        for member in set(dir(examples.get(name, public))).difference(*map(dir, built_in)):
            if not member.startswith("_") or member in (*PROTOCOLS, "_repr_html_"):
                value = getattr(public, member, None)
                names[f"{name}.{member}"] = parameters_of(value) if callable(value) else None
    return dict(sorted(names.items()))


def run(line):
    out = io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(),
    ):
        return main(shlex.split(line)), out.getvalue()


def flags():
    """Those of each command, as its --help finds them."""
    found = {}
    for command in [
        *COMMANDS,
        "compare ladder",
        "compare tiles",
        "compare blocks",
        "compare solve",
    ]:
        with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as helped:
            run(f"{command} --help")
        for action in helped.call_args.args[0]._actions:
            for flag in action.option_strings:
                found[f"{command} {flag}"] = {
                    "action": type(action).__name__,
                    "nargs": action.nargs,
                    "default": action.default,
                    "required": action.required,
                    "choices": action.choices and dict.fromkeys(action.choices),
                }
    return found


def outline(value, key=None):
    if isinstance(value, dict):
        return {key: outline(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [outline(item) for item in value[:1]]
    return value if key in EXACT else None


def commands():
    """Exit statuses and JSON. It writes FILES in the current folder."""
    for name, text in FILES.items():
        Path(name).write_text(text)
    found = {}
    for line in COMMAND_LINES:
        status, out = run(line)
        rows = map(json.loads, out.splitlines()) if "--json" in line else ()
        found[line] = {"exit": status, "json": [outline(row) for row in rows]}
    return found


def seeds():
    found = {line: run(f"{line} --seed 7 --print")[1] for line in SEEDED_LINES}
    for call in SEEDED_CALLS:
        puzzle = eval(call, {name: getattr(fewest, name) for name in fewest.__all__})
        pieces = [piece.shapes for piece in getattr(puzzle, "pieces", ())[:3]]
        found[call] = repr((puzzle.start, getattr(puzzle, "goal", None), pieces))
    return found


def record(folder):
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["FEWEST_CACHE"] = scratch
        for describe in (public_names, flags, commands, seeds):
            lines = [f"{json.dumps(key)}: {json.dumps(item)}" for key, item in describe().items()]
            with open(folder / f"{describe.__name__}.json", "x") as file:
                file.write("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
