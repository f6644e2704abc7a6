"""help() is enough to use the library, and the tools that read signatures can read it."""

import doctest
import inspect
import re
import typing

import pytest

import fewest


def own_members(public):
    """Those that Fewest defines, and not Python."""
    bases = [
        base for base in getattr(public, "__mro__", ()) if base.__module__.startswith("fewest")
    ]
    return sorted({name for base in bases for name in vars(base) if not name.startswith("_")})


CLASSES = [name for name in fewest.__all__ if inspect.isclass(getattr(fewest, name))]
DOCUMENTED = {name: getattr(fewest, name) for name in fewest.__all__} | {
    f"{name}.{member}": value
    for name in CLASSES
    for member in own_members(getattr(fewest, name))
    if inspect.isroutine(value := getattr(getattr(fewest, name), member))
    and not inspect.ismethoddescriptor(value)
}
MADE_BY_FEWEST = ("Diameter", "Exploration", "InputError", "Ladders", "Result")


def entries(doc, *headings):
    """The names that these sections of a docstring describe."""
    sections = dict(
        re.findall(r"^(\w+)\n-+\n(.*?)(?=^\w+\n-+\n|\Z)", doc, re.MULTILINE | re.DOTALL)
    )
    lines = [line for heading in headings for line in sections.get(heading, "").splitlines()]
    return {
        name for line in lines if line[:1] != " " for name in re.findall(r"\w+", line.split(":")[0])
    }


@pytest.mark.parametrize("name", DOCUMENTED)
def test_parameters_and_results_are_described_and_the_example_runs(name, tmp_path, monkeypatch):
    public, doc = DOCUMENTED[name], inspect.getdoc(DOCUMENTED[name])
    if name not in MADE_BY_FEWEST:
        signature = inspect.signature(public)
        assert set(signature.parameters) - {"self"} <= entries(doc, "Parameters", "Attributes")
        if name not in CLASSES and signature.return_annotation != "None":
            assert entries(doc, "Returns")
    monkeypatch.chdir(tmp_path)
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(doc, {}, name, None, 0)
    )
    assert (outcome.failed, outcome.attempted > 1) == (0, True)


@pytest.mark.parametrize("name", CLASSES)
def test_every_attribute_is_described(name):
    public = getattr(fewest, name)
    annotated = [member for member in inspect.get_annotations(public) if member[0] != "_"]
    for member in {*own_members(public), *annotated} - entries(
        inspect.getdoc(public), "Attributes"
    ):
        value = getattr(public, member)
        assert hasattr(value, "__get__") or callable(value), member
        assert value.__doc__, member


@pytest.mark.parametrize("name", DOCUMENTED)
def test_type_hints_and_source_can_be_had(name):
    public = DOCUMENTED[name]
    hints = typing.get_type_hints(public)
    assert name in CLASSES or "return" in hints
    if name in CLASSES and inspect.isfunction(public.__init__):
        typing.get_type_hints(public.__init__)
    assert re.search(rf"(def|class) {public.__name__}\b", inspect.getsource(public))
