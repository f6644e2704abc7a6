"""What a reader left out or had to guess, to be told once for each kind."""

from collections.abc import Iterator

from fewest._system.errors import quoted


class Notes:
    """A kind is a sentence with {} for its count, such as "Left out {} comment(s)"."""

    def __init__(self) -> None:
        self.counts: dict[str, int] = {}
        self.examples: dict[str, object] = {}

    def add(self, kind: str, example: object, count: int = 1) -> None:
        if count:
            self.counts[kind] = self.counts.get(kind, 0) + count
            self.examples.setdefault(kind, example)

    def update(self, other: "Notes") -> None:
        for kind, count in other.counts.items():
            self.add(kind, other.examples[kind], count)

    def sentences(self, place: str) -> Iterator[str]:
        for kind, count in self.counts.items():
            what = kind.replace("(s)", "" if count == 1 else "s").format(f"{count:,}")
            example = f"{':' if count == 1 else ', such as'} {quoted(self.examples[kind])}"
            yield f"{what} of {place}{example}."
