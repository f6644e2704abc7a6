"""Every example in the manual, the docstrings, --help and examples/ runs."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import fewest
from fewest.cli import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.setenv("FEWEST_CACHE", str(tmp_path / "cache"))
    return tmp_path


def run_console(block):
    """What a page shows under a command is how its output starts."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        script = f'fewest() {{ {shlex.quote(sys.executable)} -m fewest "$@"; }}; {command}'
        done = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert done.stdout.startswith(shown), command


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs_and_its_links_lead_somewhere(page, folder):
    text, names = page.read_text(encoding="utf-8"), {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "console":
            run_console(block)
        elif language == "python":
            exec(block, names)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
            names |= example.globs
        elif language == "toml":
            (folder / "level.toml").write_text(block)
            assert fewest.solve(fewest.Blocks.read("level.toml")).status == "solved"
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.slow
@pytest.mark.parametrize("command", [name for name in COMMANDS if name not in ("cache", "serve")])
def test_the_examples_of_help_run(command, folder, run):
    files = {
        "french.txt": "chat\nchut\nchou\nchot\ncout\ncoup\nloup\ncoat\n",
        "my-ladder.txt": "cat\ncot\n",
        "pairs.txt": "cat dog\n",
        "polish.txt": "kot\n",
        "names.txt": "anna\n",
        "board.txt": "1 0\n2 3\n",
        "level.toml": 'board = "o.."\n',
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    examples = import_module(f"fewest.cli.commands.{command}").EXAMPLES.splitlines()
    assert examples[0] in run(command, "--help").out
    for example in examples:
        done = run(*shlex.split(example)[1:])
        assert done.status == 0, done.err


@pytest.mark.parametrize(
    ("script", "start"),
    [
        ("maze", "cost 19: east"),
        ("route", "length 0.202: 0 "),
        ("two_blanks", "32 moves by bidirectional"),
        ("one_diamond", "one diamond: 1, both: 2"),
    ],
)
def test_the_example_programs(script, start):
    command = [sys.executable, os.fspath(ROOT / "examples" / f"{script}.py")]
    assert subprocess.check_output(command, text=True).startswith(start)


@pytest.mark.slow
def test_the_example_levels():
    levels = map(fewest.Blocks.read, sorted(ROOT.glob("examples/levels/*.toml")))
    costs = [result.cost for result in fewest.solve_many(levels)]
    assert costs == [1, 1, 5, 5, 6, 3, None, 2, 32, 4, 8, 11]
