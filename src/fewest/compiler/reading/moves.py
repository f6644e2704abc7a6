"""Rewrites a function that yields or returns moves, so that it emits each one to the search.

That saves the generator or the list, and the tuple of each move. It also shows which instructions
only compute a move's label. Those are removed, since Python computes the labels that are reported.
"""

from __future__ import annotations

from collections import defaultdict
from inspect import CO_GENERATOR
from types import CodeType

from fewest.compiler.reading.bytecode import read
from fewest.compiler.reading.flow import Block, Body, Instruction

# fmt: off
WITHOUT_EFFECT = {
    "constant", "load", "move", "load_cell", "global", "attribute", "method", "item", "slice",
    "tuple", "list", "binary", "compare", "negative", "format", "join",
}
# fmt: on
LABEL_FUNCTIONS = {"str", "repr", "chr", "ord", "format", "len", "abs", "divmod"}
LABEL_METHODS = {"format", "lower", "upper", "title", "capitalize", "strip"}


def read_emitting(code: CodeType, emits_early: bool) -> Body:
    """With `emits_early`, a move is emitted as it is added to the list that will be returned."""
    body = read(code)
    if code.co_flags & CO_GENERATOR:
        emit_yields(body)
    else:
        if emits_early:
            for block in body.blocks:
                for instruction in [
                    each for each in block.instructions if each.operation == "list"
                ]:
                    emit_list(body, block, instruction)
        emit_returns(body)
    emit_from_calls(body)
    drop_labels(body)
    body.analyse()
    return body


class Uses:
    """The instructions that write, and that read, each register."""

    def __init__(self, body: Body) -> None:
        self.writers: dict[int | None, list[Instruction]] = defaultdict(list)
        self.readers: dict[int | None, list[Instruction]] = defaultdict(list)
        for instruction in body.instructions():
            self.writers[instruction.target].append(instruction)
            for source in instruction.sources:
                self.readers[source].append(instruction)

    def only_writer(self, register: int) -> Instruction | None:
        return self.writers[register][0] if len(self.writers[register]) == 1 else None


def rewrite(instruction: Instruction, operation: str, *sources: int) -> None:
    instruction.operation, instruction.sources, instruction.constants = operation, sources, ()


def emit_yields(body: Body) -> None:
    for instruction in body.instructions():
        if instruction.operation == "yield":
            instruction.operation = "emit"
        elif instruction.operation == "delegate":
            instruction.operation = "emit_all"  # Its result is an empty iterator.
        elif instruction.operation == "unsupported_unless_emitting":
            rewrite(instruction, "tuple")


def emit_returns(body: Body) -> None:
    for block in body.blocks:
        last = block.instructions[-1]
        if last.operation == "return":
            block.instructions.insert(
                -1, Instruction("emit_all", None, last.sources, (), last.line)
            )
            last.sources = ()


def emit_list(body: Body, block: Block, creation: Instruction) -> None:
    """If this list is only added to, and is returned on every path, its items are emitted."""
    uses, aliases = Uses(body), [creation.target]
    changes: list[tuple[Instruction, str, tuple[int, ...]]] = []
    for register in aliases:
        if len(uses.writers[register]) > 1:
            return
        for reader in uses.readers[register]:
            calls = uses.readers[reader.target]
            if reader.operation in ("move", "load"):
                aliases.append(reader.target)
            elif (
                reader.operation in ("list_append", "list_extend") and reader.sources[1] != register
            ):
                operation = "emit" if reader.operation == "list_append" else "emit_all"
                changes.append((reader, operation, reader.sources[1:]))
            elif reader.operation == "method" and reader.constants[0] in ("append", "extend"):
                if [(each.operation, len(each.sources)) for each in calls] != [("call", 2)]:
                    return
                operation = "emit" if reader.constants[0] == "append" else "emit_all"
                changes += [(reader, "tuple", ()), (calls[0], operation, calls[0].sources[1:])]
            elif reader.operation != "return":
                return
    later = [block]
    for each in later:
        if block in each.onward():
            return
        later += set(each.onward()) - set(later)
    ends = [each.instructions[-1] for each in later]
    if any(end.operation == "return" and end.sources[0] not in aliases for end in ends):
        return
    for instruction, operation, sources in changes:
        rewrite(instruction, operation, *sources)
    at = block.instructions.index(creation)
    block.instructions[at:at] = [
        Instruction("emit", None, (item,), (), creation.line) for item in creation.sources
    ]
    rewrite(creation, "tuple")


def emit_from_calls(body: Body) -> None:
    """A function whose result is only emitted can emit its moves itself."""
    uses = Uses(body)
    for block in body.blocks:
        for call, emit in zip(block.instructions, block.instructions[1:], strict=False):
            is_pair = (call.operation, emit.operation) == ("call", "emit_all")
            if is_pair and uses.readers[call.target] == [emit] and block.handler is None:
                call.operation = "emitting_call"  # Its result is empty.


def drop_labels(body: Body) -> None:
    uses, unused = Uses(body), list[int]()
    for emit in body.instructions():
        move = uses.only_writer(emit.sources[0]) if emit.operation == "emit" else None
        is_triple = move and move.operation == "tuple" and len(move.sources) == 3
        if move and is_triple and uses.readers[move.target] == [emit]:
            uses.readers[move.sources[0]].remove(move)
            unused.append(move.sources[0])
            move.operation, move.sources = "unlabelled_move", move.sources[1:]
    dropped: set[Instruction] = set()
    # Where an exception is caught, it may be what decides whether there is a move.
    guarded = {each for block in body.blocks if block.handler for each in block.instructions}
    for register in unused:
        for writer in [] if uses.readers[register] else uses.writers[register]:
            if writer not in dropped and writer not in guarded and has_no_effect(writer, uses):
                dropped.add(writer)
                for source in writer.sources:
                    uses.readers[source].remove(writer)
                    unused.append(source)
    for block in body.blocks:
        block.instructions = [each for each in block.instructions if each not in dropped]


def has_no_effect(instruction: Instruction, uses: Uses) -> bool:
    if instruction.operation != "call":
        return instruction.operation in WITHOUT_EFFECT
    callee = uses.only_writer(instruction.sources[0])
    if callee is None or callee.operation not in ("global", "method"):
        return False
    return callee.constants[0] in (
        LABEL_FUNCTIONS if callee.operation == "global" else LABEL_METHODS
    )
