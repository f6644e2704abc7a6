"""The outcome of a search. Only a Solver fills one in."""

cimport cython

from types import GenericAlias

KEYS = (
    "status", "reason", "limit", "states", "moves", "depth", "cost", "optimal", "lower_bound",
    "algorithm", "heuristic", "expanded", "generated", "max_frontier", "seconds",
)


@cython.final
cdef class Result:
    """What a search found, what it proved, and what it cost. Immutable; see `to_dict`."""

    @classmethod
    def __class_getitem__(cls, arguments):
        return GenericAlias(cls, arguments)

    def to_dict(self):
        """The attributes by name, as `--json` prints them."""
        fields = {key: getattr(self, key) for key in KEYS}
        if self._puzzle is None:
            fields.update(states=list(self.states), moves=list(self.moves))
        else:
            fields["states"] = list(map(self._puzzle._state_json, self.states))
            fields["moves"] = [
                {
                    key: list(value) if isinstance(value, tuple) else value
                    for key, value in zip(move._fields, move)
                }
                for move in self.moves
            ]
        return fields

    def __reduce__(self):
        return restore, tuple([getattr(self, key) for key in KEYS]) + (self._puzzle,)

    def __eq__(self, other):
        if not isinstance(other, Result):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self):
        return hash((self.status, self.states, self.expanded))

    def __repr__(self):
        shown = ("depth", "cost", "optimal") if self.status == "solved" else ("reason",)
        fields = [f"{key}={getattr(self, key)!r}" for key in (*shown, "algorithm", "expanded")]
        return f"<Result {self.status}: {', '.join(fields)}>"

    def _repr_html_(self):
        from fewest.search.notebook import result_html
        return result_html(self)


def restore(*values):
    cdef Result result = Result.__new__(Result)
    (
        result.status, result.reason, result.limit, result.states, result.moves, result.depth,
        result.cost, result.optimal, result.lower_bound, result.algorithm, result.heuristic,
        result.expanded, result.generated, result.max_frontier, result.seconds, result._puzzle,
    ) = values
    return result
