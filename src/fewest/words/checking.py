"""Is a player's own ladder legal?"""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from fewest._system.errors import InputError, listed, quoted
from fewest.words.terrain import one_edit

if TYPE_CHECKING:
    from collections.abc import Sequence

    from fewest.words.ladder import Ladder


def first_fault(ladder: Ladder, words: Sequence[str]) -> tuple[int | None, str] | None:
    """The first bad step, counted from 1, and what is wrong with it. None if the ladder is legal."""
    for step, (before, after) in enumerate(pairwise(words), 1):
        edit = one_edit(before, after)
        if before == after:
            return step, f"{quoted(before)} is repeated."
        if edit is None:
            return step, f"{quoted(before)} to {quoted(after)} takes more than one edit."
        if edit.edit != "change" and ladder.graph.edits == "substitute":
            return step, f"{quoted(before)} to {quoted(after)} changes the length of the word."
        if after in ladder._avoid:
            return step, f"{quoted(after)} is to be avoided."
        try:
            ladder._id_of(after)
        except InputError as error:
            return step, str(error)
    if missed := [quoted(word) for word in ladder._required if word not in words]:
        return None, f"It does not pass through {listed(missed)}."
    return None
