"""The file of an exploration: a description in JSON, and the states. See docs/formats.md.

The file cannot name its problem, which may be renamed or compiled. Instead it records how the
problem treats a sample of the states, and the problem that opens it must treat them alike.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterator
from hashlib import sha256
from math import inf
from typing import Any

from fewest._system.checksummed import ChecksummedFile, with_checksums
from fewest._system.errors import InputError, LimitReached, OutOfMemory, printable
from fewest._system.files import Path, check_folder, failure, named, writing_atomically
from fewest.search.domain import DenseTable
from fewest.search.exploring.arrays import int_array
from fewest.search.exploring.cost_table import CostTable
from fewest.search.exploring.encoding import Decoder, UnknownClass, encoded
from fewest.search.exploring.survey import Survey
from fewest.search.limits import Limits
from fewest.search.problem import Problem
from fewest.search.python_space import checked_steps

MAGIC, VERSION = b"FEWESTX\n", 1
SAMPLED_STATES, ROWS_AT_A_TIME = 64, 4096
INT_TYPES = ("<i1", "<i2", "<i4", "<i8")
LIMITS = (None, "cost", "depth", "expanded", "seconds", "memory", "cancelled")
Chunks = Callable[[], Iterator[list[Any]]]


def write(
    path: Path,
    survey: Survey,
    table: CostTable | DenseTable,
    chunks: Chunks,
    limit: str | None,
    is_to_goal: bool,
) -> None:
    check_folder(path)
    # Reading a dense table's states would take far longer than exploring them again.
    has_states = isinstance(table, CostTable) or table.size == 0
    ints, body = int_type_and_bytes(chunks, table.size) if has_states else (None, b"")
    with survey.turn:
        step = 1 + table.size // SAMPLED_STATES
        sample = [table.states(at, at + 1)[0] for at in range(0, table.size, step)]
    description = {
        "limit": limit,
        "to_goal": is_to_goal,
        "canonical": survey.quotient is not None,
        "has_own_starts": survey.has_own_starts,
        "starts": list(map(encoded, survey.starts)),
        "counts": list(table.counts().items()),
        "most_moves": table.most_moves,
        "has_states": has_states,
        "ints": ints,
        "sample": [
            [encoded(state), fingerprint(survey, state, is_to_goal)]
            for state in survey.unwrap_all(sample)
        ],
    }
    with writing_atomically(path) as file:
        file.writelines(with_checksums(MAGIC, VERSION, [json_line(description), body]))


def json_line(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def int_type_and_bytes(chunks: Chunks, count: int) -> tuple[Any, bytes]:
    """The states as an array of the narrowest ints, with its type and shape; or else as JSON."""
    import numpy

    array = int_array(chunks(), count)
    if array is None or array.size == 0:
        return None, b"".join(json_line(list(map(encoded, chunk))) for chunk in chunks())
    low, high = array.min(), array.max()
    kind = next(each for each in INT_TYPES if max(~low, high) <= numpy.iinfo(each).max)
    return {"type": kind, "shape": array.shape}, array.astype(kind).tobytes()


def fingerprint(survey: Survey, state: Any, with_goal: bool) -> str:
    """A digest of a state's moves and class. It does not depend on the order of moves or sets."""

    def ordered(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                key: sorted(map(ordered, item), key=repr) if key == "frozenset" else ordered(item)
                for key, item in value.items()
            }
        if isinstance(value, list):
            return list(map(ordered, value))
        is_whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer())
        return int(value) if is_whole else value

    steps = checked_steps(survey.problem.successors, state)
    moves = {
        json_line(ordered([encoded(after), f"{float(cost):.12g}"])) for _, after, cost in steps
    }
    if survey.quotient is not None:
        moves.add(json_line(ordered(encoded(survey.quotient.canonical(state)))))
    is_goal = with_goal and survey.problem.is_goal(state)
    return sha256(b"".join(sorted(moves)) + (b"goal" if is_goal else b"")).hexdigest()[:16]


def read(
    path: Path, problem: Problem[Any, Any], canonical: Callable[[Any], Hashable] | None
) -> tuple[Survey, CostTable | DenseTable, str | None, bool]:
    """Returns the arguments of an Exploration."""
    file = opened(path)
    try:
        head, body = file.sections
        description = json.loads(bytes(head))
        if description["limit"] not in LIMITS:
            raise file.damaged()
        decoder = Decoder(problem)
        starts = list(map(decoder.decoded, description["starts"]))
        survey = Survey(problem, starts if description["has_own_starts"] else None, canonical)
        check_fit(description, survey, decoder, named(path))
        table = table_from(description, body, survey, decoder)
        # The costs to a goal suit any start that they cover.
        if survey.starts != starts and (
            not description["to_goal"] or table.cost(survey.wrap(problem.start)) is None
        ):
            raise foreign(named(path), "it has another start")
        if table.counts() != dict(description["counts"]):
            raise foreign(named(path), "it has other states")
    except UnknownClass as error:
        raise foreign(named(path), f"its states hold {printable(str(error))[:80]}") from None
    except LimitReached:
        raise OutOfMemory("memory") from None
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, RecursionError, OverflowError, AttributeError):
        raise file.damaged() from None
    return survey, table, description["limit"], bool(description["to_goal"])


def table_from(
    description: dict[str, Any], body: memoryview, survey: Survey, decoder: Decoder
) -> CostTable | DenseTable:
    if not description.get("has_states", True):
        deepest = inf if description["limit"] is None else description["most_moves"]
        return survey.whole_table(deepest, description["to_goal"])
    table = CostTable(survey.space(Limits()))
    for chunk in chunks_in(body, description["ints"], decoder):
        table.extend(chunk if survey.quotient is None else map(survey.wrap, chunk))
    table.finish(description["counts"], description["most_moves"])
    table.add_roots(map(survey.wrap, survey.starts))
    return table


def opened(path: Path) -> ChecksummedFile:
    try:
        with open(path, "rb") as file:
            if (magic := file.read(len(MAGIC))) != MAGIC:
                raise InputError(
                    f"{named(path)} is not a saved exploration. Give a file that Exploration.save "
                    "wrote."
                )
            contents = magic + file.read()
    except (OSError, TypeError) as error:
        raise failure("read", path, error) from None
    checked = ChecksummedFile(contents, MAGIC, VERSION, named(path), "explore and save it again")
    checked.verify_all()
    return checked


def foreign(name: str, why: str) -> InputError:
    return InputError(
        f"{name} was saved for another problem: {why}. Give the problem that was explored, or "
        "explore this one."
    )


def check_fit(description: dict[str, Any], survey: Survey, decoder: Decoder, name: str) -> None:
    if description["canonical"] and survey.quotient is None:
        raise InputError(f"{name} was explored with `canonical`. Give the same function to load.")
    if survey.quotient is not None and not description["canonical"]:
        raise InputError(f"{name} was explored without `canonical`. Leave that out.")
    for data, expected in description["sample"]:
        state = decoder.decoded(data)
        try:
            fits = fingerprint(survey, state, description["to_goal"]) == expected
        except Exception:  # The state means nothing to this problem.
            fits = False
        if not fits:
            raise foreign(name, "it has other moves, goals or classes")


def chunks_in(body: memoryview, ints: Any, decoder: Decoder) -> Iterator[Any]:
    if ints is None:
        yield from (decoder.decoded(json.loads(line)) for line in bytes(body).splitlines())
        return

    import numpy

    kind = INT_TYPES[INT_TYPES.index(ints["type"])]
    array = numpy.frombuffer(body, kind).reshape(ints["shape"])
    for start in range(0, len(array), ROWS_AT_A_TIME):
        rows = array[start : start + ROWS_AT_A_TIME]
        yield rows.tolist() if array.ndim == 1 else zip(*rows.T.tolist(), strict=True)
