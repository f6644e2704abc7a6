"""The compiler's form of a function, and the analysis of its control flow.

A register is a number: the function's variables come first, and then the temporaries. An
instruction names an operation of translation/registry.py. The last one of a block is `jump`,
`branch`, `next`, `return` or `raise`, and chooses among the block's successors.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

THROWN = -1  # the register in which a handler finds its exception


@dataclass(eq=False, slots=True)
class Instruction:
    """target = operation(*sources, *constants)"""

    operation: str
    target: int | None
    sources: tuple[int, ...]
    constants: tuple[Any, ...]
    line: int


@dataclass(eq=False, slots=True)
class Loop:
    blocks: set[Block]
    assigned: set[int]
    has_yield: bool


@dataclass(eq=False, slots=True)
class Block:
    instructions: list[Instruction] = field(default_factory=list)
    successors: tuple[Block, ...] = ()
    handler: Block | None = None  # where an exception goes
    index: int = -1
    live: frozenset[int] = frozenset()  # the registers that may be read from its start on
    loop: Loop | None = None  # the one that it is the header of

    def onward(self) -> tuple[Block, ...]:
        return (*self.successors, self.handler) if self.handler else self.successors

    def only_raises(self) -> bool:
        return self.instructions[-1].operation == "raise" and self.handler is None


class Body:
    """A function's blocks. Each comes after those that lead to it, except by a loop."""

    def __init__(self, code: CodeType, entry: Block) -> None:
        self.code, self.blocks = code, reverse_postorder(entry)
        self.live_after_yield: dict[Instruction, frozenset[int]] = {}
        self.analyse()

    def instructions(self) -> Iterator[Instruction]:
        for block in self.blocks:
            yield from block.instructions

    def analyse(self) -> None:
        """Call it again after a change to the instructions."""
        self.find_live_registers()
        self.find_loops()

    def find_live_registers(self) -> None:
        for block in self.blocks:
            block.live = frozenset()
        is_changing = True
        while is_changing:
            is_changing = False
            for block in reversed(self.blocks):
                live = self.live_before(block)
                is_changing |= live != block.live
                block.live = live

    def live_before(self, block: Block) -> frozenset[int]:
        caught = block.handler.live - {THROWN} if block.handler else frozenset()
        live = set(caught).union(*(successor.live for successor in block.successors))
        for instruction in reversed(block.instructions):
            if instruction.operation == "move" and instruction.target not in live:
                continue
            if instruction.target not in caught:
                live.discard(instruction.target)
            if instruction.operation == "yield":
                self.live_after_yield[instruction] = frozenset(live)
            live.update(instruction.sources)
        return frozenset(live)

    def find_loops(self) -> None:
        predecessors: dict[Block, list[Block]] = {block: [] for block in self.blocks}
        for block in self.blocks:
            for successor in block.onward():
                predecessors[successor].append(block)
        for header in self.blocks:
            waiting = [block for block in predecessors[header] if block.index >= header.index]
            if not waiting:
                continue
            members = {header}
            while waiting:
                if (block := waiting.pop()) not in members:
                    members.add(block)
                    waiting += predecessors[block]
            inside = [each for block in members for each in block.instructions]
            assigned = {each.target for each in inside if each.target is not None}
            header.loop = Loop(members, assigned, any(each.operation == "yield" for each in inside))


def reverse_postorder(entry: Block) -> list[Block]:
    order: list[Block] = []
    seen, stack = {entry}, [(entry, reversed(entry.onward()))]
    while stack:
        successor = next(stack[-1][1], None)
        if successor is None:
            order.append(stack.pop()[0])
        elif successor not in seen:
            seen.add(successor)
            stack.append((successor, reversed(successor.onward())))
    order.reverse()
    for index, block in enumerate(order):
        block.index = index
    return order
