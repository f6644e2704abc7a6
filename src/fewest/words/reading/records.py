"""Lists that are data: JSON, and Python's iterables, mappings and data frames."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any, TypeAlias, cast

from fewest._system.errors import InputError, listed, quoted
from fewest._system.notes import Notes
from fewest.words.reading.layout import COUNT_NAMES, WORD_NAMES
from fewest.words.reading.lines import NUMBER, value_of

Entry: TypeAlias = tuple[str, Any]  # and its count, if that is a number
FEW_KEYS = 10


def entries_in_json(
    text: str, name: str, column: str | int | None, notes: Notes
) -> Iterable[Entry]:
    import json

    try:
        if name.lower().endswith(".jsonl'"):
            data = [json.loads(line) for line in text.split("\n") if line.strip()]
        else:
            data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON ({error}); mend it there.") from None
    if isinstance(data, dict) and isinstance(data.get(column), list | dict):
        data, column = data[column], None
    elif isinstance(data, dict) and len(data) <= FEW_KEYS:
        for key, value in data.items():
            is_wrapper = len(data) == 1 or WORD_NAMES.fullmatch(key)
            if is_wrapper and isinstance(value, list) and (key.lower() != "word" or len(data) == 1):
                raise InputError(
                    f"{name} has an array of words under {quoted(key)}, or else its keys are the "
                    "words; name the key with `column`, or keep just the array."
                )
    if not isinstance(data, list | dict) or (
        isinstance(data, list) and data and isinstance(data[0], Real)
    ):
        raise InputError(f"{name} must be an array of words or records, or an object from words.")
    return entries_in(data, name, column, notes)


def entries_in(data: Any, name: str, column: str | int | None, notes: Notes) -> Iterator[Entry]:
    if hasattr(data, "columns") and hasattr(data, "reset_index"):  # a DataFrame
        data = (data if data.index.dtype.kind in "iuf" else data.reset_index()).to_dict("records")
    elif hasattr(data, "reset_index") and data.index.dtype.kind in "iuf":  # a Series of words
        data = [[value] for value in data]
    if hasattr(data, "keys") and hasattr(data, "__getitem__"):
        for key, value in data.items() if hasattr(data, "items") else dict(data).items():
            if isinstance(value, list | dict):
                notes.add("Took the words from the {} key(s), and not from the values,", key)
            yield checked(key, name), count_in(value) if isinstance(value, Mapping) else value
        return
    key = None
    for item in data:
        if isinstance(item, str) or not isinstance(item, Mapping | list | tuple):
            yield checked(item, name), None
            continue
        record = item if isinstance(item, Mapping) else dict(enumerate(item))
        if key is None:
            key = word_key(record, name, column, notes)
        if isinstance(record.get(key), str):
            yield record[key], count_in(record)
        else:
            yield f"<{record.get(key)}>", None  # no word, and so it is told


def checked(entry: object, name: str) -> str:
    if not isinstance(entry, str):
        raise InputError(f"The entry {quoted(entry)} of {name} is no string; give only words.")
    return entry


def word_key(record: Mapping[Any, Any], name: str, column: str | int | None, notes: Notes) -> Any:
    if isinstance(column, int):
        keys = list(record)[column - 1 : column]
    elif column is not None:
        keys = [key for key in record if str(key).lower() == column.lower()][:1]
    else:
        texts = [key for key, value in record.items() if isinstance(value, str)]
        texts = [key for key in texts if not NUMBER.fullmatch(record[key])]
        keys = [key for key in texts if WORD_NAMES.fullmatch(str(key))][:1] or texts
        if len(texts) > 1 and len(keys) == 1:
            notes.add("Took the words from {} of the fields", keys[0])
    if len(keys) != 1:
        fields = [key + 1 if isinstance(key, int) else quoted(key) for key in record]
        raise InputError(
            f"Cannot tell which field of {name} has the words; "
            f"give `column` as {listed(fields[:FEW_KEYS] or ['that of a record with fields'])}."
        )
    return keys[0]


def count_in(record: Mapping[Any, Any]) -> float | None:
    """The number that is called a count or a rank; else the only number, unless it is an id."""
    numbers: dict[str, float] = {}
    for key, value in record.items():
        if isinstance(value, str) and NUMBER.fullmatch(value):
            value = value_of(value)
        if isinstance(value, Real) and not isinstance(value, bool) and key not in ("id", "index"):
            numbers[str(key).lower()] = cast(float, value)
    for key, value in numbers.items():
        if COUNT_NAMES.match(key):
            return min(value, 1e38)
    for key, value in numbers.items():
        if "rank" in key:
            return 1e9 / min(max(value, 0.5), 1e38)
    return min(*numbers.values(), 1e38) if len(numbers) == 1 else None
