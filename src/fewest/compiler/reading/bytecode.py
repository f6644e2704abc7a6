"""Reads the bytecode of CPython 3.11 to 3.14. No other module depends on its version.

Bytecode is used, and not source, because a class typed at the prompt has none. Each value on the
interpreter's stack becomes a temporary register. Where paths meet, the first to arrive names the
registers, and the others move their values there.
"""

from __future__ import annotations

import dis
import sys
from collections import defaultdict
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE
from itertools import count
from types import CodeType
from typing import Any

from fewest.compiler.reading.flow import THROWN, Block, Body, Instruction
from fewest.compiler.refusal import Place, Unsupported

VERSION = sys.version_info[:2]
NEWEST_VERSION = (3, 14)
NULL = -2  # on the stack, a slot with no value

# fmt: off
IGNORED = {
    "NOP", "RESUME", "PRECALL", "EXTENDED_ARG", "COPY_FREE_VARS", "NOT_TAKEN",
}
# Those that pop some values, and push the result of an operation on them.
PLAIN = {
    "BINARY_SUBSCR": (2, "item"), "UNARY_NOT": (1, "not"), "TO_BOOL": (1, "truth"),
    "UNARY_NEGATIVE": (1, "negative"), "UNARY_POSITIVE": (1, "positive"),
    "UNARY_INVERT": (1, "invert"), "GET_ITER": (1, "iter"),
    "INTRINSIC_UNARY_POSITIVE": (1, "positive"),
    "FORMAT_SIMPLE": (1, "format"), "FORMAT_WITH_SPEC": (2, "format"),
}
# Those that push a fact about the values on top, and leave them there.
INSPECTING = {
    "GET_LEN": (1, "length"), "MATCH_SEQUENCE": (1, "match_sequence"),
    "MATCH_MAPPING": (1, "match_mapping"), "MATCH_KEYS": (2, "match_keys"),
}
# Those that pop some values, and add them to the container that is being built below.
ADDING = {
    "LIST_APPEND": (1, "list_append"), "LIST_EXTEND": (1, "list_extend"),
    "SET_ADD": (1, "set_include"), "SET_UPDATE": (1, "set_extend"), "MAP_ADD": (2, "set_item"),
    "DICT_UPDATE": (1, "dict_update"), "DICT_MERGE": (1, "dict_merge"),
}
BUILDING = {
    "BUILD_TUPLE": "tuple", "BUILD_LIST": "list", "BUILD_SET": "set", "BUILD_SLICE": "slice",
    "BUILD_STRING": "join",
}
STATEMENTS = {
    "STORE_GLOBAL": "it assigns to a global variable",
    "DELETE_GLOBAL": "it deletes a global variable",
    "DELETE_ATTR": "it deletes an attribute",
    "BEFORE_WITH": "it has a `with` statement", "LOAD_SPECIAL": "it has a `with` statement",
    "LOAD_BUILD_CLASS": "it defines a class",
}
# fmt: on
CONVERSIONS = (None, str, repr, ascii)
COMMON_CONSTANTS = (AssertionError, NotImplementedError, tuple, all, any)


def variable_names(code: CodeType) -> tuple[str, ...]:
    """In the order of their registers."""
    cells = [name for name in code.co_cellvars if name not in code.co_varnames]
    return (*code.co_varnames, *cells, *code.co_freevars)


def read(code: CodeType) -> Body:
    """Translates a function's bytecode, or raises Unsupported."""
    place = Place(code.co_filename, code.co_firstlineno)
    if VERSION > NEWEST_VERSION:
        raise Unsupported("this version of Fewest does not know this version of Python", place)
    if code.co_flags & (CO_COROUTINE | CO_ASYNC_GENERATOR):
        raise Unsupported("it is an async function", place)
    return Body(code, Reader(code).read_all())


class Reader:
    def __init__(self, code: CodeType) -> None:
        self.code, self.names = code, variable_names(code)
        bytecode = dis.Bytecode(code)
        self.steps = list(bytecode)
        self.position_of = {step.offset: position for position, step in enumerate(self.steps)}
        self.ranges: list[Any] = bytecode.exception_entries  # type: ignore[attr-defined]
        self.temporaries = count(len(self.names))
        self.handled = next(self.temporaries)  # the exception that a bare `raise` raises again
        self.entries: dict[int, tuple[Block, list[int]]] = {}
        self.handlers: dict[tuple[int, ...], Block] = {}
        self.waiting: list[int] = []
        self.definitions: dict[int, Instruction] = {}
        self.additions: dict[int, list[Instruction]] = defaultdict(list)  # to each container
        self.block, self.line = Block(), code.co_firstlineno
        self.stack: list[int] = []
        self.keywords: tuple[str, ...] = ()
        self.position = 0

    def read_all(self) -> Block:
        entry = self.block
        self.end("jump", (), self.edge(0, []))
        while self.waiting:
            self.position = self.waiting.pop()
            self.block, stack = self.entries[self.position]
            self.stack = list(stack)
            self.read_until_jump()
        return entry

    def read_until_jump(self) -> None:
        while not self.has_ended():
            step = self.steps[self.position]
            self.line = (step.positions and step.positions.lineno) or self.line
            handler = self.handler_at(step.offset)
            if handler is not self.block.handler:
                self.end("jump", (), following := Block(handler=handler))
                self.block = following
            self.position += 1
            self.read_step(step)
            if not self.has_ended() and self.steps[self.position].is_jump_target:
                self.end("jump", (), self.edge(self.position, self.stack))

    def has_ended(self) -> bool:
        last = self.block.instructions[-1].operation if self.block.instructions else ""
        return last in ("jump", "branch", "next", "return", "raise")

    def edge(self, position: int, stack: list[int]) -> Block:
        """The block to go to, to arrive at a position with this stack."""
        if self.steps[position].opname == "RETURN_VALUE":  # Each value keeps its own type.
            return Block([Instruction("return", None, (stack[-1],), (), self.line)])
        if position not in self.entries:
            self.entries[position] = Block(), list(stack)
            self.waiting.append(position)
        target, expected = self.entries[position]
        pairs = [(a, b) for a, b in zip(expected, stack, strict=True) if a != b and a != NULL]
        if not pairs:
            return target
        spares = [(a, next(self.temporaries), b) for a, b in pairs]
        moves = [(spare, b) for _, spare, b in spares] + [(a, spare) for a, spare, _ in spares]
        steps = [Instruction("move", a, (b,), (), self.line) for a, b in moves]
        return Block([*steps, Instruction("jump", None, (), (), self.line)], (target,))

    def range_at(self, offset: int) -> Any:
        """The entry of the exception table, if it leads to an `except` or a `finally`."""
        entry = next((each for each in self.ranges if each.start <= offset < each.end), None)
        if entry is None or self.steps[self.position_of[entry.target]].opname == "PUSH_EXC_INFO":
            return entry
        return entry if self.range_at(entry.target) else None

    def handler_at(self, offset: int) -> Block | None:
        entry = self.range_at(offset)
        if entry is None:
            return None
        key = (entry.target, *self.stack[: entry.depth])
        if key not in self.handlers:
            caught = next(self.temporaries)
            stack = [*key[1:], *[NULL] * entry.lasti, caught]
            steps = [
                Instruction("move", caught, (THROWN,), (), self.line),
                Instruction("jump", None, (), (), self.line),
            ]
            self.handlers[key] = Block(steps, (self.edge(self.position_of[entry.target], stack),))
        return self.handlers[key]

    def do(
        self, operation: str, sources: Any = (), *constants: Any, target: int | None = None
    ) -> int:
        """Adds an instruction, and returns its register."""
        target = next(self.temporaries) if target is None else target
        self.definitions[target] = Instruction(
            operation, target, tuple(sources), constants, self.line
        )
        self.block.instructions.append(self.definitions[target])
        return target

    def push(self, operation: str, sources: Any = (), *constants: Any) -> None:
        self.stack.append(self.do(operation, sources, *constants))

    def pop(self, number: int = 1) -> list[int]:
        popped = self.stack[len(self.stack) - number :]
        del self.stack[len(self.stack) - number :]
        return popped

    def pop_constant(self) -> Any:
        return self.definitions[self.stack.pop()].constants[0]

    def end(
        self, operation: str, sources: Any, *successors: Block, target: int | None = None
    ) -> None:
        self.block.instructions.append(
            Instruction(operation, target, tuple(sources), (), self.line)
        )
        self.block.successors = successors

    def refuse(self, reason: str) -> None:
        """The translator complains only if it gets here."""
        self.end("raise", [self.do("unsupported", (), reason)])

    def read_step(self, step: dis.Instruction) -> None:
        name = step.argrepr if step.opname == "CALL_INTRINSIC_1" else step.opname
        name = (
            name.replace("_BORROW", "").replace("_FORWARD_IF", "_IF").replace("_BACKWARD_IF", "_IF")
        )
        argument = step.arg or 0
        if name in PLAIN:
            self.push(PLAIN[name][1], self.pop(PLAIN[name][0]))
        elif name in INSPECTING:
            self.push(INSPECTING[name][1], self.stack[-INSPECTING[name][0] :])
        elif name in ADDING:
            added = self.pop(ADDING[name][0])
            done = self.do(ADDING[name][1], [self.stack[-argument], *added])
            self.additions[self.stack[-argument]].append(self.definitions[done])
        elif name in BUILDING:
            self.push(BUILDING[name], self.pop(argument))
        elif name not in IGNORED:
            readers = self.read_variable, self.read_expression, self.read_call, self.read_control
            if not any(reader(name, argument, step) for reader in readers):
                self.refuse(STATEMENTS.get(name, f"it uses the bytecode {name}"))

    def read_variable(self, name: str, argument: int, step: dis.Instruction) -> bool:
        match name:
            case "LOAD_FAST" | "LOAD_FAST_CHECK" | "LOAD_CLOSURE":
                self.push("load", [argument])
            case "STORE_FAST":
                self.do("move", self.pop(), target=argument)
            case "LOAD_FAST_LOAD_FAST" | "STORE_FAST_LOAD_FAST" | "STORE_FAST_STORE_FAST":
                first, _, second = name.partition("_FAST_")
                self.read_variable(f"{first}_FAST", argument >> 4, step)
                self.read_variable(second, argument & 15, step)
            case "LOAD_FAST_AND_CLEAR":
                self.push("move", [argument])
                self.do("unbound", target=argument)
            case "DELETE_FAST":
                self.do("load", [argument])
                self.do("unbound", target=argument)
            case "MAKE_CELL":
                self.do("make_cell", [argument], target=argument)
            case "LOAD_DEREF":
                self.push("load_cell", [argument])
            case "STORE_DEREF":
                self.do("store_cell", [argument, *self.pop()])
            case "LOAD_GLOBAL":
                found = [*[NULL] * (argument & 1), self.do("global", (), step.argval)]
                self.stack += found if VERSION < (3, 13) else found[::-1]
            case "LOAD_CONST" if isinstance(ends := step.argval, slice):
                parts = ends.start, ends.stop, ends.step
                self.push("slice", [self.do("constant", (), part) for part in parts])
            case "LOAD_CONST" | "LOAD_SMALL_INT":
                self.push("constant", (), step.argval)
            case "LOAD_ASSERTION_ERROR" | "LOAD_COMMON_CONSTANT":
                self.push("constant", (), COMMON_CONSTANTS[argument])
            case "IMPORT_NAME":
                self.push("import", self.pop(2), step.argval)
            case "IMPORT_FROM":
                self.push("attribute", self.stack[-1:], step.argval)
            case "PUSH_NULL" | "RETURN_GENERATOR":
                self.stack.append(NULL)
            case "POP_TOP" | "POP_ITER" | "END_FOR":
                self.pop(2 if name == "END_FOR" and VERSION == (3, 12) else 1)
            case "COPY":
                source = self.stack[-argument]
                self.stack.append(NULL if source == NULL else self.do("move", [source]))
            case "SWAP":
                self.stack[-1], self.stack[-argument] = self.stack[-argument], self.stack[-1]
            case _:
                return False
        return True

    def read_expression(self, name: str, argument: int, step: dis.Instruction) -> bool:
        match name:
            case "BINARY_OP" if step.argrepr == "[]":
                self.push("item", self.pop(2))
            case "BINARY_OP":
                operation = "in_place" if step.argrepr.endswith("=") else "binary"
                self.push(operation, self.pop(2), step.argrepr.rstrip("="))
            case "COMPARE_OP":
                self.push("compare", self.pop(2), step.argval)
                if step.argrepr.startswith("bool"):
                    self.push("truth", self.pop())
            case "IS_OP" | "CONTAINS_OP":
                self.push("is" if name == "IS_OP" else "contains", self.pop(2)[::-1])
                if argument:
                    self.push("not", self.pop())
            case "BINARY_SLICE" | "STORE_SLICE":
                self.push("slice", self.pop(2))
                if name == "STORE_SLICE":
                    return self.read_expression("STORE_SUBSCR", 0, step)
                self.push("item", self.pop(2))
            case "STORE_SUBSCR":
                value, container, key = self.pop(3)
                self.do("set_item", [container, key, value])
            case "DELETE_SUBSCR":
                self.do("delete_item", self.pop(2))
            case "LOAD_ATTR" | "LOAD_METHOD":
                is_method = name == "LOAD_METHOD" or (VERSION >= (3, 12) and argument & 1)
                self.push("method" if is_method else "attribute", self.pop(), step.argval)
                self.stack += [NULL] * is_method
            case "LOAD_SUPER_ATTR":
                self.push("attribute", [self.do("call", self.pop(3), ())], step.argval)
                self.stack += [NULL] * (argument & 1)
            case "STORE_ATTR":
                self.do("set_attribute", self.pop(2)[::-1], step.argval)
            case "BUILD_MAP":
                self.push("dict", self.pop(2 * argument))
            case "BUILD_CONST_KEY_MAP":
                keys = [self.do("constant", (), key) for key in self.pop_constant()]
                pairs = zip(keys, self.pop(argument), strict=True)
                self.push("dict", [each for pair in pairs for each in pair])
            case "FORMAT_VALUE" | "CONVERT_VALUE":
                specification = self.pop(argument >> 2 & 1)
                if conversion := CONVERSIONS[argument & 3]:
                    self.push("call", [self.do("constant", (), conversion), *self.pop()], ())
                if name == "FORMAT_VALUE":
                    self.push("format", self.pop() + specification)
            case "UNPACK_SEQUENCE" | "UNPACK_EX":
                ends = (argument,) if name == "UNPACK_SEQUENCE" else (argument & 255, argument >> 8)
                parts = self.do("unpack" if len(ends) == 1 else "unpack_starred", self.pop(), *ends)
                for index in reversed(range(sum(ends) + len(ends) - 1)):
                    self.push("part", [parts], index)
            case "LIST_TO_TUPLE" | "INTRINSIC_LIST_TO_TUPLE":
                self.read_starred_tuple(self.stack[-1])
            case "MATCH_CLASS":
                self.push("match_class", self.pop(3), argument)
            case _:
                return False
        return True

    def read_starred_tuple(self, items: int) -> None:
        """Python builds `(a, *b)` as a list. Adding up tuples keeps its length known."""
        additions = self.additions[items]
        if not any(each.operation == "list_extend" for each in additions):
            return self.push("to_tuple", self.pop())
        self.definitions[items].operation = "tuple"
        for each in additions:
            each.operation, each.target = each.operation.replace("list", "tuple"), items
        return None

    def read_call(self, name: str, argument: int, step: dis.Instruction) -> bool:
        match name:
            case "KW_NAMES":
                self.keywords = self.code.co_consts[argument]
            case "CALL" | "CALL_KW":
                keywords = self.pop_constant() if name == "CALL_KW" else self.keywords
                sources = [each for each in self.pop(argument + 2) if each != NULL]
                self.keywords = ()
                self.push("call", sources + self.arguments_of_super(sources), keywords)
            case "CALL_FUNCTION_EX":
                sources = self.pop(4 if VERSION >= (3, 14) else 3 + (argument & 1))
                self.read_starred_call([each for each in sources if each != NULL])
            case "MAKE_FUNCTION":
                self.push("function", (), self.pop_constant())
                for flag in (8, 4, 2, 1):
                    if argument & flag:
                        self.push("equip_function", self.pop(2), flag)
            case "SET_FUNCTION_ATTRIBUTE":
                self.push("equip_function", self.pop(2), argument)
            case _:
                return False
        return True

    def read_starred_call(self, sources: list[int]) -> None:
        """Python puts `f(*a, name=b)` in a dict. Such names are known now, and need none."""
        named = self.definitions.get(sources[-1]) if len(sources) == 3 else None
        if named and named.operation == "dict" and not self.additions[sources[-1]]:
            names = tuple(self.definitions[key].constants[0] for key in named.sources[::2])
            named.operation, named.sources = "tuple", named.sources[1::2]
            return self.push("call_starred_with_names", sources, names)
        return self.push("call_starred", sources)

    def arguments_of_super(self, sources: list[int]) -> list[int]:
        """Those that `super()` finds for itself."""
        callee = self.definitions.get(sources[0])
        is_super = callee and (callee.operation, callee.constants) == ("global", ("super",))
        if not is_super or len(sources) > 1 or "__class__" not in self.names:
            return []
        load_self = "load_cell" if self.names[0] in self.code.co_cellvars else "load"
        return [self.do("load_cell", [self.names.index("__class__")]), self.do(load_self, [0])]

    def read_control(self, name: str, argument: int, step: dis.Instruction) -> bool:
        target = self.position_of[step.argval] if step.opcode in dis.hasjrel else 0
        match name:
            case "JUMP_FORWARD" | "JUMP_BACKWARD" | "JUMP_BACKWARD_NO_INTERRUPT":
                self.end("jump", (), self.edge(target, self.stack))
            case _ if "JUMP_IF" in name:
                self.read_branch(name, target)
            case "FOR_ITER":
                item, iterator = next(self.temporaries), self.stack[-1]
                done = self.edge(
                    target, [*self.stack, NULL] if VERSION >= (3, 12) else self.stack[:-1]
                )
                self.end(
                    "next",
                    [iterator],
                    self.edge(self.position, [*self.stack, item]),
                    done,
                    target=item,
                )
            case "RETURN_VALUE":
                self.end("return", self.pop())
            case "RETURN_CONST":
                self.end("return", [self.do("constant", (), step.argval)])
            case "YIELD_VALUE":
                self.refuse_finally(step)
                self.push("yield", self.pop())
            case "GET_YIELD_FROM_ITER":
                self.read_yield_from(step)
            case "RAISE_VARARGS":
                self.end("raise", self.pop(argument)[:1] or [self.do("load", [self.handled])])
            case "RERAISE":
                self.end("raise", self.pop())
            case "PUSH_EXC_INFO":
                self.stack.insert(-1, self.do("move", [self.handled]))
                self.do("move", self.stack[-1:], target=self.handled)
            case "POP_EXCEPT":
                self.do("move", self.pop(), target=self.handled)
            case "CHECK_EXC_MATCH":
                self.push("match_exception", [self.stack[-2], *self.pop()])
            case _:
                return False
        return True

    def read_branch(self, name: str, target: int) -> None:
        [tested] = self.pop()
        taken = self.edge(target, [*self.stack, tested] if name.endswith("OR_POP") else self.stack)
        if name.endswith("NONE"):
            tested = self.do("is", [tested, self.do("constant", (), None)])
        successors = [taken, self.edge(self.position, self.stack)]
        self.end("branch", [tested], *successors[:: -1 if "FALSE" in name or "NOT" in name else 1])

    def refuse_finally(self, step: dis.Instruction) -> None:
        """Python runs such a handler when it discards the generator, and compiled code does not."""
        entry = self.range_at(step.offset)
        while entry:
            first = self.position_of[entry.target]
            names = [each.opname for each in self.steps[first : first + 12]]
            if names[0] == "PUSH_EXC_INFO" and "CHECK_EXC_MATCH" not in names:
                self.do(
                    "unsupported_unless_emitting",
                    (),
                    "it yields inside `finally` or a bare `except`",
                )
            entry = self.range_at(entry.target)

    def read_yield_from(self, step: dis.Instruction) -> None:
        """As a loop. Nothing is ever sent to a compiled generator, so that is all that it does."""
        self.refuse_finally(step)
        self.position = self.position_of[self.steps[self.position + 1].argval] + (
            VERSION >= (3, 12)
        )
        if self.steps[self.position].opname != "POP_TOP":
            return self.refuse("it uses the value of a `yield from`")
        iterator, item = self.do("delegate", self.pop()), next(self.temporaries)
        header, body, after = (Block(handler=self.block.handler) for _ in range(3))
        self.end("jump", (), header)
        self.block = header
        self.end("next", [iterator], body, after, target=item)
        self.block = body
        self.do("yield", [item])
        self.end("jump", (), header)
        self.block = after
        self.stack.append(NULL)
        return None
