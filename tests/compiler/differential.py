"""Runs a function in CPython and in compiled code, and compares what each returns or raises."""

import dataclasses
import warnings
from collections import deque
from enum import Enum

import fewest
from fewest.compiler.programs import Rehearsal, program_for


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
        errors = [raises(Calls(function, calls, catches), call) for call in range(len(calls))]
        fine = [call for call, error in zip(calls, errors, strict=True) if error is None]
        failing = [call for call, error in zip(calls, errors, strict=True) if error]
        plain = Calls(function, list(fine), catches)
        compiled = fewest.jit(plain)
        if compiled is plain:
            return 0
        program, _ = program_for([compiled], None)
        while (finished := count_finished(program, compiled)) < len(fine) and program.can_improve:
            program.build()
        expected, found = outcomes(plain), outcomes(compiled)
        for call, arguments in enumerate(fine):
            assert found[call] == expected[call], arguments
        compiled.calls[:] = failing
        assert count_finished(program, compiled) == 0, failing
    return finished / len(fine) if fine else 1


def count_finished(program, compiled):
    """The number of calls that machine code does to their end, without leaving them to Python."""
    states = [Outcome(call) for call in range(len(compiled.calls))]
    return len(states) - Rehearsal(program, [compiled], states).failures.total()
