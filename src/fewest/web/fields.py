"""The fields of a request, each checked as it is read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from fewest import InputError, UnknownWord
from fewest._system.errors import one_of, quoted


class Refusal(Exception):
    """A request that is not served. The page shows the message beside the field, if any."""

    def __init__(
        self, status: int, message: str, field: str | None = None, suggestions: Iterable[str] = ()
    ) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"error": message, "field": field, "suggestions": list(suggestions)}


@contextmanager
def blaming(field: str | None) -> Iterator[None]:
    """Lays the library's complaints at this field."""
    try:
        yield
    except InputError as error:
        suggestions = error.suggestions if isinstance(error, UnknownWord) else ()
        raise Refusal(400, str(error), field, suggestions) from None


class Fields:
    """A JSON object from the page. No value leaves it without its type and size checked."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = values

    def text(self, name: str, longest: int) -> str:
        value = self._values.get(name)
        if not isinstance(value, str) or len(value) > longest:
            raise self._wrong(name, f"text of up to {longest:,} characters")
        return value

    def texts(self, name: str, most: int, longest: int) -> list[str]:
        values = self._values.get(name, [])
        if not isinstance(values, list) or len(values) > most:
            raise self._wrong(name, f"a list of up to {most}")
        return [Fields({name: value}).text(name, longest) for value in values]

    def number(self, name: str, least: int, most: int, default: int | None = None) -> int:
        value = self._values.get(name, default)
        if type(value) is not int or not least <= value <= most:
            raise self._wrong(name, f"a whole number from {least} to {most}")
        return value

    def upload(self) -> bytes:
        value = self._values["upload"]
        assert isinstance(value, bytes)
        return value

    def flag(self, name: str) -> bool:
        value = self._values.get(name, False)
        if not isinstance(value, bool):
            raise self._wrong(name, "true or false")
        return value

    def choice(self, name: str, choices: tuple[str, ...], default: str | None = None) -> str:
        with blaming(name):
            return one_of(name, self._values.get(name, default), choices)

    def _wrong(self, name: str, wanted: str) -> Refusal:
        return Refusal(
            400, f"`{name}` must be {wanted}, not {quoted(self._values.get(name))}.", name
        )
