"""The rules of docs/architecture.md, read from the source: .py, .pyx, .pxd and .pyi alike."""

import ast
import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import fewest

SOURCE = Path(__file__).parent.parent / "src" / "fewest"
PUZZLES = {"words", "tiles", "blocks", "permutations"}
# From the top down. "" is the package itself, with its public names.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"web"},
    {""},
    {"lab"},
    PUZZLES,
    {"compiler"},
    {"batch"},
    {"render"},
    {"search"},
    {"_system"},
]
MOST_MODULES = 16
IMPORT = r"^ *(?:from (\.*[\w.]*) c?import (\([^)]*\)|.*)|c?import (.*))"
# Python documents these.
OF_LIBRARIES = {"_fields", "_asdict", "_replace", "_getframe"}


def sources(root=SOURCE):
    """Each module's name, with the text of all its files."""
    texts = defaultdict(str)
    for path in root.rglob("*"):
        if path.suffix in (".py", ".pyx", ".pxd", ".pxi", ".pyi"):
            parts = path.relative_to(root.parent).with_suffix("").parts
            texts[".".join(parts).removesuffix(".__init__")] += path.read_text("utf-8")
    return texts


def imports(root=SOURCE):
    """Wherever they stand: in a function and under TYPE_CHECKING too."""
    texts, found = sources(root), {}
    for module, text in texts.items():
        names = set()
        for package, members, plain in re.findall(IMPORT, text, re.MULTILINE):
            assert not package.startswith("."), f"{module} has a relative import"
            for name in re.findall(r"([\w.]+)(?: as \w+)?", (members or plain).partition("#")[0]):
                whole = f"{package}.{name}" if package else name
                names.add(whole if whole in texts else package)
        found[module] = names & set(texts) - {module}
    return found


def layer_of(module):
    return module.partition(".")[2].partition(".")[0]


def test_imports_point_down_and_only_commands_know_the_puzzles():
    height = {name: -index for index, layer in enumerate(LAYERS) for name in layer}
    pairs = [(module, other) for module, others in imports().items() for other in others]
    assert ("fewest.tiles.patterns.building", "fewest._system.monitor") in pairs
    for pair in pairs:
        importer, imported = map(layer_of, pair)
        assert importer == imported or height[importer] > height[imported], pair
        assert imported not in PUZZLES or importer in (imported, "cli", "web", ""), pair


def test_there_is_no_circle():
    assert len(list(TopologicalSorter(imports()).static_order())) == len(sources())


def test_a_circle_is_seen_in_a_subfolder_a_function_and_a_stub(tmp_path):
    folder = tmp_path / "fewest" / "words" / "graph"
    folder.mkdir(parents=True)
    (folder / "a.py").write_text("def f():\n    from fewest.words.graph import b\n")
    (folder / "b.pxd").write_text("from fewest.words.graph.c cimport (\n    x\n)\n")
    (folder / "c.pyi").write_text("import fewest.words.graph.a as a\n")
    with pytest.raises(CycleError):
        TopologicalSorter(imports(tmp_path / "fewest")).prepare()


def test_no_module_reaches_into_anothers_private_fields():
    trespasses = []
    for module, text in sources().items():
        code = re.sub(r"fewest\.[\w.]+", "", text)
        own = re.findall(r"(?:self\.|def |^ +|\")(_[a-z]\w*)", code, re.MULTILINE)
        used = re.findall(r"(?<!self)\.(_[a-z]\w*)", code)
        trespasses += [(module, name) for name in set(used) - set(own) - OF_LIBRARIES]
    assert trespasses == []


def test_only_the_command_names_flags():
    below = {name: text for name, text in sources().items() if layer_of(name) != "cli"}
    assert [name for name, text in below.items() if re.search(r"(?<![\w-])--[a-z]", text)] == []


def test_a_folder_can_be_taken_in_at_a_glance():
    folders = [name.rpartition(".")[0] for name in sources()]
    assert {folder for folder in folders if folders.count(folder) > MOST_MODULES} == set()


def test_each_compiled_module_has_a_stub():
    modules = list(SOURCE.rglob("*.pyx"))
    assert modules
    assert [path for path in modules if not path.with_suffix(".pyi").exists()] == []


def test_the_public_names_are_those_of_the_stub():
    stub = ast.parse((SOURCE / "__init__.pyi").read_text())
    assert ast.literal_eval(stub.body[-1].value) == fewest.__all__
    assert all(getattr(fewest, name).__name__ == name for name in fewest.__all__)
