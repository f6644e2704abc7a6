"""A ladder's moves and states, as Python sees them."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self, final

from fewest._system.classes import forbid_subclasses


class Edit(NamedTuple):
    """A move of a ladder.

    Attributes
    ----------
    edit : str
        "add", "delete", "change" or, in a graph with `anagrams`, "anagram".
    position : int
        The place in the word, counted from 0. It is None for an anagram.
    letter : str
        The new letter or, for "delete", the letter that is removed. It is None for an anagram.

    Examples
    --------
    >>> import fewest
    >>> fewest.solve(fewest.Ladder("cat", "coat")).moves
    (Edit(edit='add', position=1, letter='o'),)
    """

    edit: str
    # Any, and not None, so that programs for graphs without anagrams need no check.
    position: int | Any
    letter: str | Any


@final
@forbid_subclasses
class Visit(str):
    """A state of a ladder with required words: the word, which also knows those still to visit.

    It equals the plain word, but two Visits are equal only if the same words are pending.

    Parameters
    ----------
    word : str
    pending : iterable of str, optional

    Examples
    --------
    >>> import fewest
    >>> start = fewest.Ladder("cat", "dog", via=["cut"]).start
    >>> start, start.pending
    ('cat', frozenset({'cut'}))
    >>> start == "cat", start == fewest.Visit("cat")
    (True, False)
    """

    _pending: frozenset[str]

    def __new__(cls, word: str, pending: Iterable[str] = ()) -> Self:
        visit = super().__new__(cls, word)
        visit._pending = frozenset(pending)
        return visit

    @property
    def pending(self) -> frozenset[str]:
        """The required words that the ladder has not yet passed through."""
        return self._pending

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Visit) and self.pending != other.pending:
            return False
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else not equal

    def __hash__(self) -> int:
        return super().__hash__()
