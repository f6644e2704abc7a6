from collections.abc import Iterator, Sequence
from typing import Any, final

from fewest.compiler.runtime.classes import Classes
from fewest.search.limits import Limits

EXPORTS: dict[str, int]
MOST_CLASSES: int
OPERATIONS: dict[str, Any]
OPERATION_NUMBERS: dict[str, int]

@final
class Heap:
    def __init__(
        self, limits: Limits, classes: Classes, is_faithful: bool, layout: Any
    ) -> None: ...
    @property
    def python_calls(self) -> int: ...
    def load(
        self, roots: Sequence[Any], callbacks: dict[tuple[type, str], int], exceptions: list[type]
    ) -> None: ...
    def culprit(self) -> Any: ...
    def add_defaults(self) -> None: ...

@final
class CompiledIterator:
    def __iter__(self) -> Iterator[Any]: ...
    def __next__(self) -> Any: ...
