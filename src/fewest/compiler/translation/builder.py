"""Writes one function of LLVM IR, as text. That is several times as fast as llvmlite's objects."""

from __future__ import annotations

import struct
from collections.abc import Hashable
from typing import Any

from fewest.compiler.runtime.heap import EXPORTS

# Memory of one region never overlaps that of another, which lets LLVM keep values in registers.
REGIONS = ("runtime", "header", "items", "output")
PREAMBLE = "\n".join(
    [
        '!0 = !{!"fewest"}',
        '!1 = !{!"branch_weights", i32 2000, i32 1}',
        "!2 = !{}",
        *(
            f'!{10 + index} = !{{!"{name}", !0, i64 0}}\n'
            f"!{20 + index} = !{{!{10 + index}, !{10 + index}, i64 0}}"
            for index, name in enumerate(REGIONS)
        ),
    ]
)
TAGS = {name: f", !tbaa !{20 + index}" for index, name in enumerate(REGIONS)}
TAGS |= {"fixed": ", !invariant.load !2", "any": ""}
FRAME_HEADER = 24  # bytes of a generator on the heap before its slots: an Object, and its position


def double(number: float) -> str:
    return f"0x{struct.unpack('Q', struct.pack('d', number))[0]:016X}"


class Block:
    """A basic block. It is open until it gets its terminator."""

    __slots__ = ("label", "lines", "terminator")

    def __init__(self, label: str) -> None:
        self.label, self.terminator = label, "unreachable"
        self.lines: list[Any] = []


class Phi:
    """A register of a block, and its value for each way in. More ways can be added later."""

    def __init__(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        self.incoming: list[tuple[str, Block]] = []

    def __str__(self) -> str:
        ways = ", ".join(f"[{value}, %{block.label}]" for value, block in self.incoming)
        return f"{self.name} = phi {self.kind} {ways}"


class Builder:
    """With `frame`, the register of a generator on the heap, the slots lie in that generator."""

    def __init__(self, declarations: set[str], frame: str | None = None) -> None:
        self.declarations, self.frame = declarations, frame
        self.count = 0
        self.blocks: list[Block] = []
        self.entry = self.block = self.new_block()
        self.slots: dict[Hashable, str] = {}
        self.frame_size = FRAME_HEADER
        self.exits: dict[Hashable, Block] = {}
        self.known: dict[Hashable, Any] = {}  # results that every path to here has computed
        self.jump(start := self.new_block())
        self.block = start

    def new_name(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def new_block(self) -> Block:
        self.blocks.append(Block(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    def enter(self, block: Block) -> None:
        self.block, self.known = block, {}

    def op(self, text: str) -> str:
        name = self.new_name()
        self.block.lines.append(f"{name} = {text}")
        return name

    def do(self, text: str) -> None:
        self.block.lines.append(text)

    def jump(self, target: Block) -> None:
        self.block.terminator = f"br label %{target.label}"

    def branch(self, condition: str, yes: Block, no: Block, is_likely: bool = False) -> None:
        weights = ", !prof !1" if is_likely else ""
        self.block.terminator = f"br i1 {condition}, label %{yes.label}, label %{no.label}{weights}"

    def go_on_if(self, condition: str, otherwise: Block) -> None:
        """Continues in a new block, which only this one leads to."""
        self.branch(condition, following := self.new_block(), otherwise, is_likely=True)
        self.block = following

    def phi(self, block: Block, kind: str) -> Phi:
        block.lines.insert(0, phi := Phi(self.new_name(), kind))
        return phi

    def slot(self, key: Hashable, count: int = 1) -> str:
        """The address of some words that keep their values for as long as the function runs."""
        if key not in self.slots:
            name = self.slots[key] = self.new_name()
            if self.frame is None:
                self.entry.lines.append(f"{name} = alloca [{count} x i64]")
            else:
                self.entry.lines.append(
                    f"{name} = getelementptr i8, ptr {self.frame}, i64 {self.frame_size}"
                )
                self.frame_size += 8 * count
        return self.slots[key]

    def compare(self, predicate: str, a: object, b: object, kind: str = "i64") -> str:
        return self.op(f"{'fcmp' if kind == 'double' else 'icmp'} {predicate} {kind} {a}, {b}")

    def select(self, condition: str, yes: object, no: object, kind: str = "i64") -> str:
        return self.op(f"select i1 {condition}, {kind} {yes}, {kind} {no}")

    def both(self, a: str, b: str) -> str:
        return b if a == "true" else a if b == "true" else self.op(f"and i1 {a}, {b}")

    def either(self, a: str, b: str) -> str:
        return b if a == "false" else a if b == "false" else self.op(f"or i1 {a}, {b}")

    def negate(self, a: str) -> str:
        return {"true": "false", "false": "true"}.get(a) or self.op(f"xor i1 {a}, true")

    def widen(self, value: str, kind: str) -> str:
        return value if kind == "i64" else self.op(f"zext {kind} {value} to i64")

    def address(self, base: object, offset: object = 0, unit: str = "i8") -> str:
        """A pointer, from an address that is held in an i64."""
        key = "pointer", base
        if key not in self.known:
            self.known[key] = self.op(f"inttoptr i64 {base} to ptr")
        pointer: str = self.known[key]
        return self.op(f"getelementptr {unit}, ptr {pointer}, i64 {offset}") if offset else pointer

    def load(self, kind: str, pointer: str, region: str = "any") -> str:
        return self.op(f"load {kind}, ptr {pointer}{TAGS[region]}")

    def store(self, kind: str, value: object, pointer: str, region: str = "any") -> None:
        self.do(f"store {kind} {value}, ptr {pointer}{TAGS[region]}")

    def runtime_field(self, name: str) -> str:
        key = "field", name
        if key not in self.slots:
            self.slots[key] = self.new_name()
            self.entry.lines.append(
                f"{self.slots[key]} = getelementptr i8, ptr %rt, i64 {EXPORTS[f'Runtime.{name}']}"
            )
        return self.slots[key]

    def get(self, name: str, kind: str = "i64", region: str = "runtime") -> str:
        """Reads a field of the Runtime."""
        return self.load(kind, self.runtime_field(name), region)

    def put(self, name: str, value: object, kind: str = "i64") -> None:
        self.store(kind, value, self.runtime_field(name), "runtime")

    def call(self, name: str, *arguments: object, kind: str = "i64", attributes: str = "") -> str:
        """Calls the runtime. Its functions take and return one type of number."""
        given = "".join(f", {kind} {argument}" for argument in arguments)
        function = f"inttoptr (i64 {EXPORTS[name]} to ptr)"
        return self.op(f"call {kind} {function}(ptr %rt{given}) nounwind {attributes}")

    def intrinsic(self, name: str, result: str, *arguments: str) -> str:
        """Calls one of LLVM's own functions. Each argument is a type and an operand."""
        kinds = ", ".join(argument.split()[0] for argument in arguments)
        self.declarations.add(f"declare {result} @llvm.{name}({kinds})")
        return self.op(f"call {result} @llvm.{name}({', '.join(arguments)})")

    def text(self, header: str) -> str:
        parts = [f"define {header} nounwind {{"]
        for block in self.blocks:
            parts += [f"{block.label}:", *map(str, block.lines), block.terminator]
        return "\n".join([*parts, "}"])
