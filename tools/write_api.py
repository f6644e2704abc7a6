"""Writes docs/api.md from the public docstrings: python tools/write_api.py"""

import inspect
import re
from pathlib import Path
from textwrap import dedent, indent

import fewest

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
INTRODUCTION = """\
# API reference

This page describes every public name of the `fewest` package. `help()` shows the same text.
`tools/write_api.py` makes the page from the docstrings, so change those and then run it.
"""


def signature(public):
    """Leaves out the annotations, since the docstrings have the types in plainer words."""
    if inspect.isclass(public) and "Parameters\n" not in public.__doc__:
        return ""
    shown = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(public).parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(shown))


def table(found):
    """Converts a table that has rules of equals signs above and below its header."""
    rule, header, _, *rows, _ = dedent(found[0]).splitlines()
    starts = [column.start() for column in re.finditer("=+", rule)]
    spans = list(zip(starts, [*starts[1:], None], strict=True))
    lines = [[line[start:end].strip() for start, end in spans] for line in (header, *rows)]
    lines.insert(1, ["---"] * len(spans))
    return "\n" + indent("".join(f"| {' | '.join(line)} |\n" for line in lines), "    ")


def escaped(text):
    parts = re.split("(`[^`]*`)", text)
    parts[::2] = [re.sub(r"([*_<])", r"\\\1", part).replace("\\<", "&lt;") for part in parts[::2]]
    return "".join(parts)


def markdown(doc):
    """Converts a docstring in numpy's style."""
    summary, *sections = re.split(r"(?m)^(\w+)\n-{3,}\n", doc + "\n")
    parts = [escaped(summary)]
    for heading, body in zip(sections[::2], sections[1::2], strict=True):
        if heading == "Examples":
            parts.append(f"```pycon\n{body.strip()}\n```")
        else:
            body = re.sub(r"(?ms)^ +==+ .*^ +==+ [= ]*\n", table, body)
            body = re.sub(r"(?m)^(\S.*)", r"- `\1`\n", body)
            parts += [f"**{heading}**", re.sub(r"\n\n*- ", "\n\n- ", escaped(body))]
    return "\n\n".join(part.strip() for part in parts)


def members(public):
    bases = [base for base in public.__mro__ if base.__module__.startswith("fewest")]
    for name in sorted({name for base in bases for name in vars(base) if name[0] != "_"}):
        member = getattr(public, name)
        if isinstance(member, property) or inspect.isfunction(member) or inspect.ismethod(member):
            yield name, member


def page():
    parts, described = [INTRODUCTION.strip()], {}
    # Problem comes first, so that the puzzles can refer to the methods that they share with it.
    for name in sorted(
        fewest.__all__, key=lambda name: (name[0].isupper(), name != "Problem", name)
    ):
        public = getattr(fewest, name)
        parts += [f"## {name}", f"`fewest.{name}{signature(public)}`"]
        parts.append(markdown(inspect.getdoc(public)))
        for own, member in members(public) if inspect.isclass(public) else ():
            call, doc = (
                "" if isinstance(member, property) else signature(member),
                inspect.getdoc(member),
            )
            first = described.setdefault((own, doc), name)
            parts.append(f"### `{name}.{own}{call}`")
            parts.append(markdown(doc) if first == name else f"See `{first}.{own}`.")
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
