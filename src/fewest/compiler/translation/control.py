"""Follows the blocks of one function, and writes their IR into the function that is being built.

A block is translated once, after all those that lead to it, with the types that their variables
have in common. A loop's header cannot wait for that, so it takes its types from the facts; if a
later turn brings other types, the facts widen and the pass is done again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from fewest.compiler.reading import flow
from fewest.compiler.refusal import Place
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import Arrival, meet
from fewest.compiler.translation.builder import Block, Phi
from fewest.compiler.translation.registry import ANY_ORDER
from fewest.compiler.translation.translator import Catcher, DeadEnd, Frame, OpenLoop, Translator
from fewest.compiler.translation.types import (
    NONE,
    UNBOUND,
    Maybe,
    Ref,
    Type,
    Value,
    constant,
    leaves_of,
    widened,
)
from fewest.compiler.translation.values import coerce, reified

NO_VALUE = Value(UNBOUND, ("false", "undef"))
Variables = dict[int, Value]
# It takes what is yielded and the live variables, and returns them as they are on resuming.
Suspend = Callable[[Value, Variables], Variables]


@dataclass
class Header:
    loop: OpenLoop
    block: Block
    phis: dict[int, tuple[Type, list[Phi]]]


class Walk:
    """`returns` has the paths that reach a `return`, each with its value."""

    def __init__(
        self, t: Translator, frame: Frame, body: flow.Body, suspend: Suspend | None = None
    ) -> None:
        self.t, self.frame, self.body, self.suspend = t, frame, body, suspend
        self.arrivals: dict[flow.Block, list[Arrival]] = defaultdict(list)
        self.headers: dict[flow.Block, Header] = {}
        self.returns: list[Arrival] = []
        self.outer_loops = t.loops

    def run(self) -> list[Arrival]:
        t, place, catchers = self.t, self.t.place, self.t.catchers
        t.frames.append(self.frame)
        self.go_to(self.body.blocks[0])
        for block in self.body.blocks:
            if block in self.arrivals:
                t.catchers = catchers
                with suppress(DeadEnd):
                    self.translate(block)
        for header in self.headers.values():
            self.unbind_cells(header.loop)
        t.frames.pop()
        t.place, t.catchers, t.loops = place, catchers, self.outer_loops
        return self.returns

    def loops_around(self, block: flow.Block) -> tuple[OpenLoop, ...]:
        inner = [
            each.loop for at, each in self.headers.items() if at.loop and block in at.loop.blocks
        ]
        return (*self.outer_loops, *inner)

    def translate(self, block: flow.Block) -> None:
        t, frame = self.t, self.frame
        frame.position, frame.sites = block.index, 0
        frame.variables = dict(zip(block.live, meet(t, self.arrivals.pop(block)), strict=True))
        if block.loop:
            self.open_loop(block, block.loop)
        t.loops = self.loops_around(block)
        if handler := block.handler:
            catcher = Catcher(
                lambda thrown: self.go_to(handler, {flow.THROWN: thrown}),
                False,
                self.loops_around(handler),
            )
            t.catchers = [*t.catchers, catcher]
        if (
            block.only_raises()
            and not t.catchers
            and t.leave is None
            and self.is_plain_raise(block)
        ):
            t.abandon(Reason.PYTHON_RAISES)
        for position, instruction in enumerate(block.instructions):
            frame.position, frame.sites = (block.index, position), 0
            if not frame.is_library:
                t.place = Place(frame.code.co_filename, instruction.line)
            result = self.perform(instruction, block)
            if instruction.target is not None and result is not None:
                frame.variables[instruction.target] = result

    def is_plain_raise(self, block: flow.Block) -> bool:
        """Python will raise it, so its message need not be compiled."""
        if not self.frame.is_library:
            self.t.place = Place(self.frame.code.co_filename, block.instructions[-1].line)
        return all(each.operation not in ("unsupported", "yield") for each in block.instructions)

    def perform(self, instruction: flow.Instruction, block: flow.Block) -> Value | None:
        t, name = self.t, instruction.operation
        sources = [self.frame.variables.get(source, NO_VALUE) for source in instruction.sources]
        match name:
            case "move":
                return sources[0]
            case "constant":
                return constant(instruction.constants[0])
            case "unbound":
                return NO_VALUE
            case "load":
                return bound(t, sources[0])
            case "jump":
                self.go_to(block.successors[0])
            case "branch":
                t.divert_if(
                    reified(t, t.apply("truth", sources[0])).leaf,
                    lambda: self.go_to(block.successors[0]),
                )
                self.go_to(block.successors[1])
            case "next":
                self.take_next(instruction, block, sources[0])
            case "return":
                self.returns.append((t.b.block, sources or [NONE]))
            case "yield":
                assert self.suspend is not None
                live = self.body.live_after_yield[instruction]
                kept = {register: self.frame.variables.get(register, NO_VALUE) for register in live}
                self.frame.variables = self.suspend(sources[0], kept)
                return NONE
            case _:
                result = t.apply(name, *sources, *map(constant, instruction.constants))
                return as_part_of(sources, result) if name in ("item", "attribute") else result
        return None

    def take_next(self, instruction: flow.Instruction, block: flow.Block, iterator: Value) -> None:
        t, catchers = self.t, self.t.catchers
        is_looping = len(t.loops) > len(self.outer_loops) and block.successors[
            1
        ] not in self.innermost(block)
        loop = t.loops[-1] if is_looping else None

        def finish(_: Value) -> None:
            if loop:
                loop.boundaries.append(t.b.block)
            self.go_to(block.successors[1])

        t.catchers = [*catchers, Catcher(finish, True, t.loops)]
        if loop:
            loop.is_advancing = True
        try:
            item = t.apply("advance", iterator)
        finally:
            t.catchers = catchers
            if loop:
                loop.is_advancing = False
        assert instruction.target is not None
        self.go_to(block.successors[0], {instruction.target: item})

    def innermost(self, block: flow.Block) -> set[flow.Block]:
        """The blocks of the loop that this one takes the items for; or all, if it never repeats."""
        for at in self.headers:
            if at.loop and (at is block or (at.successors == (block,) and not block.loop)):
                return at.loop.blocks
        return set(self.body.blocks)

    def go_to(self, target: flow.Block, news: Variables | None = None) -> None:
        """Leaves the current block of IR open, as a way into a block of the function."""
        variables = self.frame.variables | news if news else self.frame.variables
        if target in self.headers:
            self.repeat(self.headers[target], target, variables)
        else:
            values = [variables.get(register, NO_VALUE) for register in target.live]
            self.arrivals[target].append((self.t.b.block, values))

    def open_loop(self, block: flow.Block, shape: flow.Loop) -> None:
        t, b, variables = self.t, self.t.b, self.frame.variables
        for outer in self.loops_around(block):
            outer.is_short = False
        key = self.frame.context, block.index
        loop = OpenLoop(key, set_order.user_depth(t), self.frame.code in ANY_ORDER)
        header = Header(loop, b.new_block(), {})
        t.all_loops.append(loop)
        carried = {}
        for register, value in variables.items():
            kind = value.type
            if register in shape.assigned:
                t.facts.learn(
                    (key, register),
                    kind if self.frame.is_library and kind == NONE.type else widened(kind),
                )
                kind = carried[register] = t.facts.recall((key, register))
            if register in shape.assigned or shape.has_yield:  # Resuming makes new registers.
                header.phis[register] = (
                    kind,
                    [b.phi(header.block, each) for each in leaves_of(kind)],
                )
        self.enter_header(header, variables)
        self.headers[block] = header
        set_order.note_shape(loop, block, carried)
        b.enter(header.block)
        loop.boundaries.append(header.block)
        b.jump(first := b.new_block())
        b.block = first
        for register, (kind, phis) in header.phis.items():
            variables[register] = Value(kind, tuple(phi.name for phi in phis))

    def enter_header(self, header: Header, variables: Variables) -> None:
        t = self.t
        values = [
            coerce(t, variables.get(register, NO_VALUE), kind)
            for register, (kind, _) in header.phis.items()
        ]
        for value, (_, phis) in zip(values, header.phis.values(), strict=True):
            for leaf, phi in zip(value.leaves, phis, strict=True):
                phi.incoming.append((leaf, t.b.block))
        t.b.jump(header.block)

    def repeat(self, header: Header, block: flow.Block, variables: Variables) -> None:
        t, b = self.t, self.t.b
        assert block.loop is not None
        has_widened = False
        for register in block.loop.assigned & header.phis.keys():
            key = header.loop.key, register
            t.facts.learn(key, variables.get(register, NO_VALUE).type)
            has_widened |= t.facts.recall(key) != header.phis[register][0]
        if has_widened:
            return
        if not header.loop.is_short:
            fuel = b.op(f"sub i64 {b.get('fuel')}, 1")
            b.put("fuel", fuel)
            b.go_on_if(b.compare("sge", fuel, 0), empty := b.new_block())
            after, b.block = b.block, empty
            b.call("refuel", attributes="cold")
            b.jump(after)
            b.block = after
        self.enter_header(header, variables)

    def unbind_cells(self, loop: OpenLoop) -> None:
        b = self.t.b
        for block in loop.boundaries if loop.is_unordered else ():
            for site in loop.cells:
                block.lines.append(f"store i1 false, ptr {b.slot((site, 'is bound'))}")


def as_part_of(sources: list[Value], part: Value) -> Value:
    """What is read from an object outside the program is outside it too."""
    if (
        isinstance(part.type, Ref)
        and part.type.born is None
        and getattr(sources[0].type, "is_outside", False)
    ):
        return Value(replace(part.type, is_outside=True), part.leaves)
    return part


def bound(t: Translator, variable: Value) -> Value:
    """The value of a variable, which Python would complain of if it were unbound."""
    if not isinstance(variable.type, Maybe):
        return variable
    t.guard(variable.leaf if variable.type != UNBOUND else "false", Reason.PYTHON_RAISES)
    return Value(variable.type.inner, variable.leaves[1:])
