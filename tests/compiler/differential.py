"""Runs a function in CPython and in compiled code, and compares what each returns or raises."""

import dataclasses
import warnings
from collections import deque
from enum import Enum

import fewest
from fewest.compiler.programs import program_for
from fewest.compiler.refusal import Unsupported
from fewest.compiler.runtime.space import JitSpace
from fewest.compiler.supervisor import Supervisor
from fewest.search.limits import Limits


@dataclasses.dataclass(frozen=True)
class Outcome:
    """A state that carries any value, since the value is not compared."""

    call: int
    value: object = dataclasses.field(compare=False, default=None)


class Calls(fewest.Problem):
    """Its state n leads to n + 1, and to the outcome of call n."""

    start = Outcome(0)

    def __init__(self, function, calls, catches):
        self.function, self.calls, self.catches = function, calls, catches

    def successors(self, state):
        if 0 <= state.call < len(self.calls):
            a, b = self.calls[state.call]
            value = self.guarded(a, b) if self.catches else self.function(a, b)
            yield None, Outcome(state.call + 1), 1
            yield None, Outcome(-1 - state.call, value), 1

    def guarded(self, a, b):
        try:
            return self.function(a, b)
        except ZeroDivisionError:
            return "ZeroDivisionError"
        except (IndexError, KeyError):
            return "LookupError"
        except ValueError:
            return "ValueError"


def exactly(value):
    """Equal only for values that nothing but `is` can tell apart, or the order of a set."""
    kind = type(value)
    if isinstance(value, set | frozenset):
        return kind, frozenset(map(exactly, value))
    if isinstance(value, dict):
        return kind, tuple(map(exactly, value.items()))
    if isinstance(value, tuple | list | deque):
        return kind, tuple(map(exactly, value))
    if dataclasses.is_dataclass(value):
        return kind, *(exactly(getattr(value, each.name)) for each in dataclasses.fields(value))
    if hasattr(value, "__dict__") and not isinstance(value, Enum | type) and not callable(value):
        return kind, exactly(dict(sorted(vars(value).items())))
    return kind, repr(value)


def raises(problem, call):
    try:
        list(problem.successors(Outcome(call)))
    except Exception as error:
        return type(error)
    return None


def outcomes(problem):
    found = fewest.explore(problem)
    return {-1 - state.call: exactly(state.value) for state in found if state.call < 0}


def compare(function, calls, catches=False):
    """Asserts that the two agree. Returns the share of the calls that machine code did."""
    with warnings.catch_warnings(action="ignore"):
        whole = Calls(function, calls, catches)
        errors = [raises(whole, call) for call in range(len(calls))]
        fine = [call for call, error in zip(calls, errors, strict=True) if error is None]
        plain = Calls(function, fine, catches)
        compiled = fewest.jit(plain)
        expected, found = outcomes(plain), outcomes(compiled)
        for call, arguments in enumerate(fine):
            assert found[call] == expected[call], arguments
        if compiled is plain:
            return 0
        # The same code must not return where Python raises.
        finished = [finishes(compiled, call) for call in range(len(fine))]
        compiled.calls[:] = [call for call, error in zip(calls, errors, strict=True) if error]
        for call, arguments in enumerate(compiled.calls):
            assert not finishes(compiled, call), arguments
    return sum(finished) / len(finished) if finished else 1


def finishes(compiled, call):
    """Whether the machine code does a call to its end, without leaving it to Python."""
    try:
        program, values = program_for([compiled], None)
    except Unsupported:
        return False
    supervisor = Supervisor(program, [compiled], values, limits := Limits())
    return JitSpace(compiled, None, supervisor, limits).rehearse(Outcome(call)) is None
