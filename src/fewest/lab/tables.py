"""Rows, summed up for reading. Means that stand side by side are over the same instances: any
others would flatter whichever algorithm gave up on the hard ones."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import fmean
from textwrap import fill
from typing import Any, NamedTuple

from fewest.lab.runs import Row

MEASURES = ("depth", "cost", "expanded", "generated", "max_frontier", "seconds", "branching")
HEADINGS = ("depth", "cost", "expanded", "generated", "frontier", "ms", "b*")


PAGE_WIDTH = 80
NAMING = ("d", "kind", "algorithm")  # the columns that say what a row is


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def grouped(rows: Iterable[Row], key: Callable[[Row], Hashable]) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def by_algorithm(rows: Iterable[Row]) -> dict[str, list[Row]]:
    return grouped(rows, lambda row: row["run"])


def by_depth(rows: Sequence[Row]) -> dict[int | None, list[Row]]:
    """By the instance's depth: that of its best solution. None, for the unsolved, comes last."""
    depths = {}
    for number, runs in grouped(rows, lambda row: row["number"]).items():
        found = [(r["cost"], r["depth"]) for r in runs if r["status"] == "solved"]
        depths[number] = min(found, default=(None, None))[1]
    groups = grouped(rows, lambda row: depths[row["number"]])
    return dict(sorted(groups.items(), key=lambda item: (item[0] is None, item[0])))


def by_kind(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Empty, unless the instances were drawn as near, far or unconnected pairs."""
    if not all(row.get("kind") for row in rows):
        return {}
    return grouped(rows, lambda row: row["kind"].replace("unconnected", "impossible"))


def mean(rows: Iterable[Row], measure: str) -> float | None:
    values = [r[measure] for r in rows if r["status"] != "limit" and r[measure] is not None]
    return fmean(values) if values else None


def whole_mean(rows: Sequence[Row], measure: str) -> float | None:
    """None unless every run finished."""
    return None if any(row["limit"] for row in rows) else mean(rows, measure)


def comparable(rows: Sequence[Row]) -> tuple[dict[str, list[Row]], str]:
    """Each algorithm's runs on the instances that all finished, and a title that says so. An
    algorithm that finished none has no means, and so takes no instance from the others."""
    finishers = {row["run"] for row in rows if not row["limit"] and row["status"] != "error"}
    unfinished = {row["number"] for row in rows if row["limit"] and row["run"] in finishers}
    instances, algorithms = {row["number"] for row in rows}, by_algorithm(rows)
    kept = {
        name: [run for run in runs if run["number"] not in unfinished]
        for name, runs in algorithms.items()
    }
    if len(instances) == 1:
        proved = any(row["status"] == "unsolvable" for row in rows)
        return kept, rows[0]["instance"][:100] + (" (unsolvable)" if proved else "")
    title = f"Means over {len(instances):,} instances"
    if unfinished:
        count = f"{len(instances - unfinished):,} of {len(instances):,}"
        title = f"Means over the {count} instances that all of these finished within the limits"
    if any(len(runs) < len(instances) for runs in algorithms.values()):
        title += "; not all ran on each"
    return kept, title


def figure(value: float | None, measure: str) -> str:
    if value is None:
        return "-"
    if measure == "branching":
        return f"{value:.2f}"
    value *= 1000 if measure == "seconds" else 1
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def summary_cells(rows: Sequence[Row], averaged: Sequence[Row]) -> list[str]:
    statuses = [row["status"] for row in rows]
    counts = [statuses.count(status) for status in ("solved", "unsolvable", "limit")]
    counts.append(sum(row["optimal"] for row in rows))
    return [*map(str, counts), *(figure(whole_mean(averaged, m), m) for m in MEASURES)]


def tables_of(rows: Sequence[Row]) -> list[Table]:
    instances = len({row["number"] for row in rows})
    if instances == 1:
        body = [
            [
                row["run"],
                f"limit ({row['limit']})" if row["limit"] else row["status"],
                "yes" if row["optimal"] else "no",
                *(figure(row[measure], measure) for measure in MEASURES),
            ]
            for row in rows
        ]
        header = ["algorithm", "status", "optimal", *HEADINGS]
        return [trimmed(Table(rows[0]["instance"], header, body))]
    header = ["algorithm", "solved", "none", "limit", "optimal", *HEADINGS]
    common, title = comparable(rows)
    overall = [
        [name, *summary_cells(runs, common[name])] for name, runs in by_algorithm(rows).items()
    ]
    kinds = by_kind(rows)
    groups: dict[Any, list[Row]] = kinds or by_depth(rows)
    layered = [
        ["-" if key is None else str(key), name, *summary_cells(runs, runs)]
        for key, group in groups.items()
        for name, runs in by_algorithm(group).items()
    ]
    grouping = "kind (unconnected pairs are impossible)" if kinds else "depth (d)"
    subtitle = f"By {grouping}, with no means where a run hit a limit"
    layers = Table(subtitle, ["kind" if kinds else "d", *header], layered)
    return [trimmed(Table(title, header, overall)), trimmed(layers)]


def with_columns(table: Table, headings: Sequence[str]) -> Table:
    places = [table.header.index(heading) for heading in headings]
    return Table(table.title, list(headings), [[row[p] for p in places] for row in table.rows])


def trimmed(table: Table) -> Table:
    """Without counts that are all zero, or costs that only repeat the depths."""
    columns = dict(zip(table.header, zip(*table.rows, strict=True), strict=True))
    idle = [name for name in ("none", "limit") if set(columns.get(name, ())) == {"0"}]
    idle += ["cost"] * (columns["cost"] == columns["depth"])
    return with_columns(table, [heading for heading in table.header if heading not in idle])


def table_text(table: Table) -> str:
    """Plain columns, which survive a pipe and a paste into a report. If they would run off the
    page, the counters get a block of their own."""
    names = [heading for heading in table.header if heading in NAMING]
    blocks, is_wide = [list(names)], len(lines_of(table)[0]) > PAGE_WIDTH
    for heading in table.header[len(names) :]:
        wider = lines_of(with_columns(table, [*blocks[-1], heading]))
        if (len(wider[0]) > PAGE_WIDTH or (is_wide and heading == "expanded")) and blocks[
            -1
        ] != names:
            blocks.append(list(names))
        blocks[-1].append(heading)
    body = "\n\n".join("\n".join(lines_of(with_columns(table, block))) for block in blocks)
    return f"{fill(table.title, PAGE_WIDTH)}\n{body}"


def lines_of(table: Table) -> list[str]:
    lines = [table.header, *([shorten(cell) for cell in row] for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    text = [
        "  ".join(
            cell.ljust(width) if is_text(heading) else cell.rjust(width)
            for cell, width, heading in zip(line, widths, table.header, strict=True)
        )
        for line in lines
    ]
    return [text[0], "-" * len(text[0]), *text[1:]]


def shorten(cell: str) -> str:
    return cell if len(cell) <= PAGE_WIDTH // 2 else f"{cell[:27]}...{cell[-10:]}"


def is_text(heading: str) -> bool:
    return heading in ("kind", "algorithm", "status")


def table_markdown(table: Table) -> str:
    def literal(text: str) -> str:
        return re.sub(r"([\\`*_\[\]<>|#&~$])", r"\\\1", " ".join(text.split()))

    rule = [":--" if is_text(heading) else "--:" for heading in table.header]
    header, *rows = ([literal(cell) for cell in row] for row in (table.header, *table.rows))
    lines = "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))
    return f"**{literal(table.title)}**\n\n{lines}"
