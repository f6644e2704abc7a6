"""Every example in the manual, the docstrings, --help and examples/ runs."""

import doctest
import os
import re
import runpy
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
# test_help.py runs the examples of api.md.
PAGES = [ROOT / "README.md", *sorted({*ROOT.glob("docs/*.md")} - {ROOT / "docs" / "api.md"})]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("FEWEST_CACHE", str(tmp_path / "cache"))
    return tmp_path


def output_of(command):
    """Both streams, as a terminal shows them."""
    script = f'fewest() {{ {shlex.quote(sys.executable)} -m fewest "$@"; }}; {command}'
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(["sh", "-c", script], text=True, **streams)
    assert done.returncode == 0, done.stdout
    return re.sub(r"(?m) +$", "", done.stdout)


def run_console(block):
    """A page shows all of a command's output, except where ... stands for a part of it."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        assert shown.strip(".\n") or "fewest" not in command, command
        output = output_of(command)
        pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", shown)))
        assert re.fullmatch(pattern, output, re.DOTALL), f"{command}\n{output}"


def test_the_api_reference_is_current():
    page = runpy.run_path(os.fspath(ROOT / "tools" / "write_api.py"))["page"]()
    assert (ROOT / "docs" / "api.md").read_text("utf-8") == page, "run tools/write_api.py"


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs_and_its_links_lead_somewhere(page, folder):
    text, names = page.read_text(encoding="utf-8"), {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "console":
            run_console(block)
        elif language == "python" and (name := re.match(r"# (\w+\.py)\n", block)):
            (folder / name[1]).write_text(block)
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
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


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
