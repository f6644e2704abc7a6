"""`jit` compiles a Problem with numba."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Sequence
from functools import lru_cache
from importlib.util import find_spec
from inspect import getattr_static
from threading import Lock
from types import MemberDescriptorType
from typing import Any, TypeVar

import numpy

from fewest._system.errors import InputError
from fewest.search.domain import Domain, Heuristic, PythonDomain
from fewest.search.jit.packing import Packing
from fewest.search.jit.program import Program
from fewest.search.jit.space import JitSpace
from fewest.search.limits import Limits
from fewest.search.problem import Problem
from fewest.search.puzzle import COMPILED_DOMAIN, Puzzle, domain_of
from fewest.search.space import Space

AnyProblem = TypeVar("AnyProblem", bound=Problem[Any, Any])

compiled: dict[Hashable, Any] = {}  # Numba never frees machine code, so neither does this.
compiling = Lock()


def jit(problem: AnyProblem, bounds: int | Sequence[int] | None = None) -> AnyProblem:
    """Compiles a problem, so that its searches run without the interpreter or the GIL.

    It needs numba, and takes a second or two for each class; further instances are free. Compiled
    integers wrap at 64 bits. So the path found, and a sample of all expansions, are checked against
    the Python methods, and a difference is an InputError.

    Parameters
    ----------
    problem : Problem
        Its states are ints, or flat tuples of ints (see `replaced`). Its methods may call each
        other and plain functions. The attributes that they read are numbers, tuples and numpy
        arrays. Those, and any globals, are copied now.
    bounds : int, or one for each place of a state; optional
        Your promise that `0 <= value < bound`, which is checked. States then pack into few words,
        which is faster.

    Returns
    -------
    Problem
        A read-only copy, to use wherever a problem goes. Its methods still run as Python.

    Raises
    ------
    InputError
        If numba is missing, or cannot compile it. The message has your line, and what to change.

    Examples
    --------
    >>> import fewest
    >>> class Doubling(fewest.Problem):
    ...     start, goal, equal_costs = 1, 100_000, True
    ...     def successors(self, number):
    ...         yield "+1", number + 1, 1
    ...         yield "*2", number * 2, 1
    >>> fewest.solve(fewest.jit(Doubling())).moves[-3:]
    ('*2', '*2', '*2')
    """
    domain_of(problem)  # refuses what is no problem
    if isinstance(problem, Puzzle):
        return problem
    if find_spec("numba") is None:
        raise InputError('jit needs numba; in Fewest\'s folder, run: pip install ".[jit]"')
    twin = frozen_copy(thawed(problem), bounds)
    vars(twin)[COMPILED_DOMAIN].code()
    return twin


class JitDomain(PythonDomain):
    def __init__(self, problem: Problem[Any, Any], own: set[str], bounds: Any) -> None:
        super().__init__(problem)
        if not hasattr(problem, "start"):
            raise InputError(f"{type(problem).__name__} needs a start state; set its `start`.")
        self.own = own
        self.packing, self.program = Packing(problem.start, bounds), Program(problem, own)
        self.key = (
            self.program.key(),
            self.packing.is_tuple,
            self.packing.places,
            self.packing.bounds,
        )
        self.found: Any = None

    def code(self) -> Any:
        if self.found is None:
            with compiling:
                if self.key not in compiled:
                    from fewest.search.jit.compiler import Code

                    compiled[self.key] = Code(self.program, self.packing)
                self.found = compiled[self.key]
        return self.found

    def space(self, heuristic: Heuristic, limits: Limits) -> Space:
        if heuristic.function is None or heuristic.function == self.problem.heuristic:
            return self.own_space(heuristic.name, limits)
        return Domain.space(self, heuristic, limits)

    def own_space(self, heuristic: str | None, limits: Limits) -> Space:
        limits.pause()  # A worker compiles only now.
        try:
            code = self.code()
        finally:
            limits.resume()
        informed = heuristic is not None and "heuristic" in code.addresses
        return JitSpace(self.problem, self.packing, code, self.program.words, informed, limits)


def frozen_copy(problem: AnyProblem, bounds: Any, own: set[str] | None = None) -> AnyProblem:
    """`own` names the attributes that may differ between instances."""
    twin = copy.copy(problem)
    kind: type = type(problem)
    data = {
        name: value
        for name in dir(problem)
        if not name.startswith("__")
        and isinstance(
            value := getattr_static(problem, name, None), int | float | tuple | numpy.ndarray
        )
    }
    own = set(dir(problem)) - (set(data) - set(vars(problem))) if own is None else own
    vars(twin).update({name: copied(value) for name, value in data.items()})
    object.__setattr__(twin, "__class__", frozen_class(kind))
    vars(twin)[COMPILED_DOMAIN] = JitDomain(twin, own, bounds)
    return twin


def copied(value: Any) -> Any:
    if isinstance(value, numpy.ndarray):
        value = value.copy()
        value.flags.writeable = False
    elif type(value) is tuple and any(isinstance(item, numpy.ndarray | tuple) for item in value):
        value = tuple(map(copied, value))
    return value


def thawed(problem: AnyProblem) -> AnyProblem:
    """A compiled problem, as a plain one again."""
    if COMPILED_DOMAIN not in vars(problem):
        return problem
    plain: AnyProblem = object.__new__(type(problem).__bases__[0])
    vars(plain).update(vars(problem))
    del vars(plain)[COMPILED_DOMAIN]
    for name in dir(plain):
        if isinstance(getattr_static(plain, name), MemberDescriptorType) and hasattr(problem, name):
            object.__setattr__(plain, name, getattr(problem, name))
    return plain


@lru_cache(maxsize=128)
def frozen_class(kind: type) -> type:
    def refuse(problem: object, name: str, value: object = None) -> None:
        raise AttributeError("A compiled problem is read-only; change the plain one, and jit that.")

    def reduce(problem: Problem[Any, Any], protocol: object) -> tuple[Any, ...]:
        domain = vars(problem)[COMPILED_DOMAIN]
        return frozen_copy, (thawed(problem), domain.packing.bounds, domain.own)

    members = {"__setattr__": refuse, "__delattr__": refuse, "__reduce_ex__": reduce}
    return type(kind)(
        kind.__name__, (kind,), members | {"__slots__": (), "__module__": kind.__module__}
    )
