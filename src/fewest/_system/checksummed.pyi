from collections.abc import Iterable
from typing import final

from _typeshed import ReadableBuffer

from fewest._system.errors import InputError

def with_checksums(
    magic: bytes, version: int, sections: Iterable[ReadableBuffer]
) -> list[ReadableBuffer]: ...

@final
class ChecksummedFile:
    def __init__(
        self, contents: ReadableBuffer, magic: bytes, version: int, name: str, remedy: str
    ) -> None: ...
    @property
    def sections(self) -> list[memoryview]: ...
    def damaged(self, how: str = "damaged") -> InputError: ...
    def verify_all(self) -> None: ...
