import ast
import re
from pathlib import Path

import fewest

SOURCE = Path(__file__).parent.parent / "src" / "fewest"
LEVELS = {
    "_system": 0,
    "dictionaries": 0,
    "search": 1,
    "words": 2,
    "tiles": 2,
    "blocks": 2,
    "lab": 3,
    "cli": 4,
}


def test_imports_point_one_way_and_only_commands_know_the_puzzles():
    crossings = {
        (path.parent.name, layer)
        for path in SOURCE.glob("*/*.p*")
        for layer in re.findall(
            r"^\s*(?:from|import) fewest(?:\.| import )(\w+)", path.read_text("utf-8"), re.MULTILINE
        )
        if layer in LEVELS and layer != path.parent.name
    }
    assert ("words", "search") in crossings
    for importer, imported in crossings:
        assert LEVELS[importer] > LEVELS[imported]
        assert LEVELS[imported] != 2 or importer == "cli"


def test_each_compiled_module_has_a_stub():
    modules = list(SOURCE.rglob("*.pyx"))
    assert modules
    assert [path for path in modules if not path.with_suffix(".pyi").exists()] == []


def test_the_public_names_are_those_of_the_stub():
    stub = ast.parse((SOURCE / "__init__.pyi").read_text())
    assert ast.literal_eval(stub.body[-1].value) == fewest.__all__
    assert all(getattr(fewest, name).__name__ == name for name in fewest.__all__)
