"""One algorithm on one instance, measured, as a row."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from math import inf
from statistics import median
from typing import Any, TypeAlias

from fewest._system.errors import InputError, one_of, quoted, whole_number
from fewest._system.progress import Cancel, Progress
from fewest.batch.stream import stream
from fewest.batch.tasks import Task
from fewest.lab.own_solvers import solve_with
from fewest.render.presenter import presenter_of
from fewest.search.options import ALIASES, Method, default_weight
from fewest.search.problem import Problem
from fewest.search.puzzle import domain_of, presenter_factory_of
from fewest.search.result import KEYS, Result
from fewest.search.solve import solve

Row: TypeAlias = dict[str, Any]

DEFAULT_SECONDS = 5.0
MEANINGFUL_SECONDS = 0.005
MAX_REPEATS = 25
METHOD = {
    "algorithm": "auto",
    "heuristic": None,
    "admissible": False,
    "weight": None,
    "tree_search": False,
    "width": None,
}
OUTCOME = ("status", "limit", "depth", "cost", "optimal", "lower_bound")
COUNTERS = ("expanded", "generated", "max_frontier")


def method_in(spec: str | Mapping[str, Any]) -> dict[str, Any]:
    """From ALGORITHM[:HEURISTIC][:WEIGHT][:tree], or from a mapping of `solve`'s options."""
    if not isinstance(spec, str):
        if not hasattr(spec, "keys"):
            raise InputError(f"{quoted(spec)} is not an algorithm. Give text such as 'astar:edit'.")
        keys = [*METHOD, "label", "solver"]
        given = {one_of("key", key, keys): spec[key] for key in spec}
        if "solver" not in given:
            return METHOD | given
        if not callable(given["solver"]) or given.keys() & METHOD:
            raise InputError(
                "A solver must be a function that takes a problem. Its dict may have a label, "
                "but no other keys."
            )
        return METHOD | given | {"algorithm": getattr(given["solver"], "__name__", "solver")}
    algorithm, *parts = [part.strip() for part in spec.lower().split(":")]
    chosen: dict[str, Any] = {}
    for part in parts:
        key, value = ("tree_search", True) if part == "tree" else heuristic_or_weight(part)
        if key in chosen:
            raise InputError(
                f"Cannot read {quoted(spec)}. Write ALGORITHM[:HEURISTIC][:WEIGHT][:tree]."
            )
        chosen[key] = value
    algorithm = ALIASES.get(algorithm, algorithm)
    if algorithm == "beam" and "weight" in chosen:  # For a beam, the number is its width.
        chosen["width"] = whole_number("width", chosen.pop("weight"), 1)
    return METHOD | chosen | {"algorithm": algorithm}


def heuristic_or_weight(part: str) -> tuple[str, str | float]:
    try:
        return "weight", float(part)
    except ValueError:
        return "heuristic", part


def label_of(method: Mapping[str, Any]) -> str:
    if method.get("label"):
        return str(method["label"])
    heuristic = getattr(method["heuristic"], "__name__", method["heuristic"])
    weight = method["weight"] and f"{method['weight']:g}"
    parts = (
        method["algorithm"],
        heuristic,
        weight,
        method["width"],
        method["tree_search"] and "tree",
    )
    return ":".join(str(part) for part in parts if part)


def distinct_labels(chosen: list[dict[str, Any]]) -> list[str]:
    """Tables and charts group runs by label, and two functions may have one name."""
    labels = list(map(label_of, chosen))
    return [
        f"{label} ({labels[:place].count(label) + 1})" if labels.count(label) > 1 else label
        for place, label in enumerate(labels)
    ]


def measure(
    problem: Problem[Any, Any], number: int, label: str, limits: Row, goes_on: bool, **options: Any
) -> Row:
    """The row has the `limits` as they were asked for, and not a thread's share of them. If it
    `goes_on`, an InputError becomes the row's `error`."""
    is_own, error = "solver" in options, None
    try:
        result, times = timed(solve_with if is_own else solve, problem, options)
    except InputError as failure:
        if not goes_on:
            raise
        fields = dict.fromkeys(KEYS) | {"status": "error", "optimal": False}
        result, times, error = Result(fields, presenter_factory_of(problem)), [], str(failure)
    weighted = options["algorithm"] == "wastar"
    return {
        "number": number,
        "puzzle": type(problem).__name__,
        **presenter_of(problem).settings(problem),
        "run": label,
        "algorithm": options["algorithm"],
        "heuristic": result.heuristic if options["algorithm"] != "auto" else options["heuristic"],
        "weight": (options["weight"] or default_weight("wastar")) if weighted else None,
        "tree_search": options["tree_search"],
        **{key: None if value == inf else value for key, value in limits.items()},
        **{key: getattr(result, key) for key in (*OUTCOME, *COUNTERS)},
        **({"max_frontier": None} if is_own else {}),  # Nothing sees its frontier.
        "seconds": median(times) if times else None,
        "repeats": len(times),
        "branching": branching_factor(result.generated, result.depth),
        **({"error": error} if goes_on else {}),
    }


def timed(
    run: Callable[..., Result[Any, Any]], problem: Problem[Any, Any], options: dict[str, Any]
) -> tuple[Result[Any, Any], list[float]]:
    """A quick run is repeated."""
    if "solver" not in options:
        run(problem, **options | {"max_expanded": 0})  # The first run must not pay for imports.
    result = run(problem, **options)
    times = [result.seconds]
    while sum(times) < MEANINGFUL_SECONDS and len(times) < MAX_REPEATS and result.limit is None:
        times.append(run(problem, **options).seconds)
    return result, times


def branching_factor(generated: int, depth: int | None) -> float | None:
    """The b of a uniform tree of this depth with as many nodes: b + b² + ... + b^depth."""
    if not depth or not generated:
        return None
    low, high = 0.0, max(1.0, generated ** (1 / depth))
    for _ in range(50):
        b = (low + high) / 2
        nodes = depth if b == 1 else b * (b**depth - 1) / (b - 1)
        low, high = (b, high) if nodes < generated else (low, b)
    return round(high, 4)


def rows_for(
    numbered: Iterable[tuple[int, Problem[Any, Any]]],
    algorithms: Iterable[str | Mapping[str, Any]] | None,
    limits: Mapping[str, Any],
    executor: Any,
    jobs: int | None,
    progress: Callable[[Progress], object] | None,
    cancel: Cancel | None = None,
    goes_on: bool = False,
) -> Generator[Row, None, None]:
    """Instance by instance, and for each, algorithm by algorithm."""
    if isinstance(algorithms, str):
        algorithms = algorithms.split(",")
    asked = None if algorithms is None else list(map(method_in, algorithms))
    if asked == []:
        raise InputError("There are no algorithms to compare. Name some, or leave them out.")
    each = {key: value for key, value in limits.items() if key != "max_memory"}

    def tasks() -> Iterator[Task]:
        for number, problem in numbered:
            domain, presenter = domain_of(problem), presenter_of(problem)
            chosen = asked or list(map(method_in, presenter.algorithms_to_compare(problem)))
            for method in chosen:  # before any runs, so that a misspelling costs no waiting
                if "solver" not in method:
                    Method(domain, **{key: method[key] for key in METHOD})
            for method, label in zip(chosen, distinct_labels(chosen), strict=True):
                naming: Row = {
                    "number": number,
                    "label": label,
                    "limits": dict(limits),
                    "goes_on": goes_on,
                }
                yield problem, method | naming | each

    return stream(measure, tasks(), executor, jobs, limits["max_memory"], progress, cancel)
