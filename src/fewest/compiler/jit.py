"""`jit`, and the compiled problem that it returns."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import lru_cache
from importlib.util import find_spec
from inspect import getattr_static
from types import MemberDescriptorType
from typing import Any, TypeVar

from fewest._system.errors import InputError, quoted, warn
from fewest.compiler.refusal import Unsupported
from fewest.search.domain import Domain, Heuristic, PythonDomain
from fewest.search.limits import Limits
from fewest.search.problem import Problem, defines, has_one_goal, start_of, unhashable
from fewest.search.puzzle import COMPILED_DOMAIN, Puzzle, domain_of
from fewest.search.space import Space

AnyProblem = TypeVar("AnyProblem", bound=Problem[Any, Any])


def jit(
    problem: AnyProblem, bounds: int | Sequence[int] | None = None, *, strict: bool = False
) -> AnyProblem:
    """Compiles a problem's methods to machine code, so that its searches run many times faster.

    The methods are ordinary Python. Compiled code returns what Python returns, and raises what
    Python raises. Only two things can differ: successors that come from a loop over a set may come
    in another order, and a move's label is computed only if the move is reported. Compiling takes
    a fraction of a second, and further instances of the class reuse the code. It needs llvmlite.

    Parameters
    ----------
    problem : Problem
        Its methods must not change its attributes or any global, or have other side effects.
    bounds : int, or one for each place of a state; optional
        Only for states that are an int or a flat tuple of ints. It is your promise that
        `0 <= value < bound`, which is checked. Such states take less memory, and hold plain ints.
    strict : bool, default False
        Makes it an error, and not a warning, if the problem cannot be compiled.

    Returns
    -------
    Problem
        A read-only copy, to use wherever a problem goes. If the problem cannot be compiled, it is
        returned itself, and runs in Python.

    Raises
    ------
    InputError
        If llvmlite is missing or `bounds` is wrong; or, with `strict`, if it cannot be compiled.

    Warns
    -----
    UserWarning
        If it cannot be compiled. The message names your line, and the reason.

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
    if find_spec("llvmlite") is None:
        raise InputError('jit needs llvmlite. In Fewest\'s folder, run: pip install ".[jit]"')
    return compiled(plain_copy(problem), bounds, strict, type(problem).__name__)


def compiled(plain: AnyProblem, bounds: Any, strict: bool, subject: str) -> AnyProblem:
    try:
        twin = compiled_copy(plain, bounds, strict)
        vars(twin)[COMPILED_DOMAIN].supervisor(None, Limits())
    except Unsupported as refusal:
        complain(refusal, subject, strict)
        return plain
    return twin


def complain(refusal: Unsupported, subject: str, strict: bool) -> None:
    message = f"jit cannot compile {subject}, because {refusal}."
    if strict:
        raise InputError(
            f"{message} Change that, or leave out `strict` to run it in Python."
        ) from None
    warn(f"{message} It runs in Python instead.")


class JitDomain(PythonDomain):
    is_compiled = True

    def __init__(self, problem: Problem[Any, Any], bounds: Any, strict: bool) -> None:
        from fewest.compiler.layout import checked_bounds

        super().__init__(problem)
        self.bounds, self.strict = checked_bounds(start_of(problem), bounds), strict
        has_one_goal(problem)  # refuses a bad one
        if not isinstance(problem.start, Hashable):
            raise unhashable(problem.start)
        if not defines(problem, "successors"):
            problem.successors(problem.start)  # which says that it is missing

    def supervisor(self, heuristic: Any, limits: Limits) -> Any:
        from fewest.compiler.program import anchors_of
        from fewest.compiler.programs import supervisor_for

        limits.pause()  # A worker compiles only now, and so does a search with its own heuristic.
        try:
            return supervisor_for(anchors_of(self.problem, heuristic), self.bounds, limits)
        finally:
            limits.resume()

    def space(self, heuristic: Heuristic, limits: Limits) -> Space:
        from fewest.compiler.runtime.space import JitSpace

        function = heuristic.function
        is_own = function is None or function == self.problem.heuristic
        try:
            if supervisor := self.supervisor(None if is_own else function, limits):
                return JitSpace(self.problem, function, supervisor, limits)
        except Unsupported as refusal:
            subject = type(self.problem).__name__ if is_own else "the heuristic"
            complain(refusal, subject, self.strict)
            if not is_own:
                return Domain.space(self, heuristic, limits)
        return super().space(heuristic, limits)

    def compiled_alike(self, wrapper: Problem[Any, Any]) -> Problem[Any, Any]:
        """`bounds` is a promise about real states, so it does not pass to the wrapper."""
        return compiled(wrapper, None, self.strict, "the canonical function")

    def own_space(self, heuristic: str | None, limits: Limits) -> Space:
        return self.space(Heuristic(None, True), limits)


def compiled_copy(problem: AnyProblem, bounds: Any, strict: bool) -> AnyProblem:
    try:
        twin = copy_as(compiled_class(type(problem)), problem)  # type: ignore[arg-type]
    except Exception as error:
        raise Unsupported(f"making a subclass of it failed with {quoted(error)}") from None
    for name in dir(problem):
        value = getattr_static(problem, name, None)
        if (duplicate := with_own_arrays(value)) is not value:
            object.__setattr__(twin, name, duplicate)
    vars(twin)[COMPILED_DOMAIN] = JitDomain(twin, bounds, strict)
    return twin


def with_own_arrays(value: Any, depth: int = 2) -> Any:
    """Arrays are copied, also in tuples. Anything else is shared, since `is` may be used on it."""
    if type(value) is tuple and depth:
        items = tuple(with_own_arrays(item, depth - 1) for item in value)
        return value if all(a is b for a, b in zip(items, value, strict=True)) else items
    return value.copy(order="K") if type(value).__name__ == "ndarray" else value


def plain_copy(problem: AnyProblem) -> AnyProblem:
    """A compiled problem, as a plain one again."""
    if COMPILED_DOMAIN not in vars(problem):
        return problem
    plain = copy_as(type(problem).__bases__[0], problem)
    del vars(plain)[COMPILED_DOMAIN]
    return plain


def copy_as(kind: type, problem: AnyProblem) -> AnyProblem:
    """A shallow copy, of another class. It runs none of the user's code."""
    twin: AnyProblem = object.__new__(kind)
    vars(twin).update(vars(problem))
    for name in dir(kind):
        if isinstance(getattr_static(kind, name), MemberDescriptorType) and hasattr(problem, name):
            object.__setattr__(twin, name, getattr(problem, name))
    return twin


@lru_cache(maxsize=128)
def compiled_class(kind: type) -> type:
    def refuse(problem: object, name: str, value: object = None) -> None:
        raise AttributeError(
            "A compiled problem is read-only. Change the original problem, and call jit again."
        )

    def reduce(problem: Problem[Any, Any], protocol: object) -> tuple[Any, ...]:
        domain = vars(problem)[COMPILED_DOMAIN]
        return compiled_copy, (plain_copy(problem), domain.bounds, domain.strict)

    members = {"__setattr__": refuse, "__delattr__": refuse, "__reduce_ex__": reduce}
    return type(kind)(
        kind.__name__, (kind,), members | {"__slots__": (), "__module__": kind.__module__}
    )
