from collections.abc import Iterable, Sequence
from typing import final

from _typeshed import ReadableBuffer

from fewest.permutations.rules import Rules

@final
class Database:
    def __init__(
        self, rules: Rules, patterns: Sequence[Sequence[int]], tables: Iterable[ReadableBuffer]
    ) -> None: ...
