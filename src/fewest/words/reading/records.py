"""Lists that are data: JSON, and Python's iterables, mappings and data frames."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any, TypeAlias, cast

from fewest._system.errors import InputError, listed, quoted
from fewest._system.notes import Notes
from fewest.words.reading.fields import NUMBER, value_of
from fewest.words.reading.layout import WORD_NAMES, names_counts, names_ranks, word_column

Entry: TypeAlias = tuple[str, Any]  # and its count, if that is a number
FEW_KEYS = 10
LINES_OF_JSON = (".jsonl", ".ndjson")
WRAPPERS = ("words", "data", "items", "entries", "results", "records", "rows", "dictionary")


def is_json(path: str) -> bool:
    return path.lower().endswith((".json", *LINES_OF_JSON))


def entries_in_json(
    text: str, path: str, name: str, column: str | int | None, notes: Notes
) -> Iterable[Entry]:
    import json

    try:
        if path.lower().endswith(LINES_OF_JSON):
            data = [json.loads(line) for line in text.split("\n") if line.strip()]
        else:
            data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON ({error}). Fix that file.") from None
    if isinstance(data, dict) and isinstance(data.get(column), list | dict):
        data, column = data[column], None
    if isinstance(data, dict) and (key := wrapping_key(data)) is not None:
        holders = [each for each, value in data.items() if isinstance(value, list | dict)]
        if len(holders) > 1 or (len(data) == 1 and key.lower() not in WRAPPERS):
            kind = "array" if isinstance(data[key], list) else "object"
            raise InputError(
                f"{name} has an {kind} of words under {quoted(key)}, or else its keys are the "
                f"words. Name the key with `column`, or keep just the {kind}."
            )
        notes.add("Took the words from {} of the keys", key)
        data = data[key]
    if not isinstance(data, list | dict) or (
        isinstance(data, list) and data and isinstance(data[0], Real)
    ):
        raise InputError(f"{name} must be an array of words or records, or an object from words.")
    return entries_in(data, name, column, notes)


def wrapping_key(data: dict[str, Any]) -> str | None:
    """The key that may hold the words: an object from words has values of one kind."""
    keys = [key for key, value in data.items() if isinstance(value, list | dict)]
    named = [key for key in keys if key.lower() in WRAPPERS]
    if len(data) > FEW_KEYS:
        return named[0] if named and len(keys) == 1 else None
    kinds = {type(value) for value in data.values() if value is not None}
    if named or (keys and (len(data) == 1 or len(kinds) > 1)):
        return max(named or keys, key=lambda key: len(data[key]))
    return None


def entries_in(data: Any, name: str, column: str | int | None, notes: Notes) -> Iterator[Entry]:
    if hasattr(data, "columns") and hasattr(data, "reset_index"):  # a DataFrame
        has_text_index = data.index.dtype.kind not in "iuf" and data.index.name not in data.columns
        if has_text_index and not isinstance(column, int):
            data = data.reset_index()
        data = data.to_dict("records")
    elif hasattr(data, "reset_index") and data.index.dtype.kind in "iuf":  # a Series of words
        data = [[value] for value in data]
    if hasattr(data, "keys") and hasattr(data, "__getitem__"):
        for key, value in data.items() if hasattr(data, "items") else dict(data).items():
            if isinstance(value, list | dict):
                notes.add("Read the key as the word, and not the value, in {} item(s)", key)
            yield checked(key, name), count_in(value) if isinstance(value, Mapping) else value
        return
    records = []
    for item in data:
        if isinstance(item, str) or not isinstance(item, Mapping | list | tuple):
            yield checked(item, name), None
        else:
            records.append(item if isinstance(item, Mapping) else dict(enumerate(item)))
    keys = word_keys(records, name, column, notes) if records else []
    for record in records:
        words = [word for key in keys if isinstance(word := record.get(key), str) and word.strip()]
        yield from ((word, count_in(record)) for word in words)
        if not words:
            notes.add("Found no word in {} record(s)", list(record.values()))


def checked(entry: object, name: str) -> str:
    if not isinstance(entry, str):
        raise InputError(f"The entry {quoted(entry)} of {name} is not a string. Give only words.")
    return entry


def word_keys(
    records: list[Mapping[Any, Any]], name: str, column: str | int | None, notes: Notes
) -> list[Any]:
    known = list(dict.fromkeys(key for record in records for key in record))
    if isinstance(column, str) and column.lower() not in [str(key).lower() for key in known]:
        parts = [
            int(each) if each.isdecimal() else each for each in map(str.strip, column.split(","))
        ]
        if len(parts) > 1:
            return [key for part in parts for key in word_keys(records, name, part, notes)]
    if isinstance(column, int):
        keys = known[column - 1 : column]
    elif column is not None:
        keys = [key for key in known if str(key).lower() == column.lower()][:1]
    else:
        counts = Counter(key for record in records for key in record if is_text(record[key]))
        named = [key for key in counts if WORD_NAMES.fullmatch(str(key))]
        if (place := word_column(named)) is not None:
            keys = [named[place]]
        else:  # A count may be "n/a" here and there.
            keys = [key for key in counts if 2 * counts[key] > len(records)] or list(counts)
        if len(counts) > 1 and len(keys) == 1:
            notes.add("Took the words from {} of the fields", keys[0])
    if len(keys) != 1:
        fields = [key + 1 if isinstance(key, int) else quoted(key) for key in known]
        raise InputError(
            f"Cannot tell which field of {name} has the words. Give `column` as "
            f"{listed(fields[:FEW_KEYS] or ['that of a record with fields'])}."
        )
    return keys


def is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value) and not NUMBER.fullmatch(value)


def count_in(record: Mapping[Any, Any]) -> float | None:
    """The number that is called a count or a rank; else the only number, unless it is an id."""
    numbers: dict[str, float] = {}
    for key, value in record.items():
        if isinstance(value, str) and NUMBER.fullmatch(value):
            value = value_of(value)
        if isinstance(value, Real) and not isinstance(value, bool) and key not in ("id", "index"):
            numbers[str(key)] = cast(float, value)
    for key, value in numbers.items():
        if names_counts(key):
            return min(value, 1e38)
    for key, value in numbers.items():
        if names_ranks(key):
            return 1e9 / min(max(value, 0.5), 1e38)
    return min(*numbers.values(), 1e38) if len(numbers) == 1 else None
