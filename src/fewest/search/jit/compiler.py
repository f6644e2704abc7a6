"""From a Program to machine code, with a C function for each of the four methods."""

from __future__ import annotations

import copy
import warnings
from functools import wraps
from inspect import isgeneratorfunction
from itertools import count
from types import CellType, FunctionType, ModuleType
from typing import Any

import numpy
from llvmlite import ir
from numba import njit, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import TypingError
from numba.core.registry import cpu_target
from numba.extending import models, overload, overload_method, register_model

from fewest.search.jit.explaining import explained
from fewest.search.jit.lowering import (
    ADVICE,
    FINE,
    RAISED,
    WHOLE,
    WORD,
    ProblemType,
    as_table,
    emit,
    field,
    is_flat,
    unpack,
)
from fewest.search.jit.packing import Packing
from fewest.search.jit.pipeline import Compiler, EmittingCompiler
from fewest.search.jit.program import Program, is_helper, is_users_module, names_in, outer_values

OPTIONS = {
    "boundscheck": True,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "pipeline_class": Compiler,
}
serial_numbers = count()


class Code:
    """`addresses` has a `void (Call*, const u64* state)` for each method that the problem has."""

    def __init__(self, program: Program, packing: Packing) -> None:
        name = f"Problem{next(serial_numbers)}"
        self.problem = type(name, (ProblemType,), {})(name, program, packing)
        with global_compiler_lock, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.register(program)
            self.library = cpu_target.target_context.codegen().create_library(name)
            module = self.library.create_ir_module(name)
            for entry in program.entries:
                try:
                    compiled = self.compile(entry, self.copy_of(program.methods[entry]))
                    self.add_entry(module, f"{name}_{entry}", compiled)
                except Exception as error:  # Numba has no one class for what it cannot compile.
                    raise explained(error, program.methods[entry], program.functions) from None
            self.library.add_ir_module(module)
            self.library.finalize()
        self.addresses = {
            entry: self.library.get_pointer_to_function(f"{name}_{entry}")
            for entry in program.entries
        }
        self.whole_costs = self.problem.whole_costs

    def register(self, program: Program) -> None:
        register_model(type(self.problem))(models.OpaqueModel)
        for value in filter(is_helper, program.constants.values()):
            self.copy_of(value)
        for name, function in program.methods.items():
            choose = returning(self.copy_of(function))
            overload_method(type(self.problem), name, jit_options=OPTIONS, strict=False)(choose)

    def copy_of(self, function: Any) -> Any:
        """One that numba knows, and that has the values of this moment in place of its globals."""
        if function not in self.problem.helpers:
            code = function.__code__
            values = {k: self.frozen(v, code) for k, v in outer_values(function).items()}
            cells = tuple(CellType(values.pop(name, None)) for name in code.co_freevars)
            values |= {"__name__": function.__module__ or "__main__"}
            twin = FunctionType(code, values, function.__name__, function.__defaults__, cells)
            twin.__kwdefaults__ = function.__kwdefaults__
            overload(twin, jit_options=OPTIONS, strict=False)(returning(twin))
            self.problem.helpers[function] = twin
        return self.problem.helpers[function]

    def frozen(self, value: Any, code: Any) -> Any:
        if is_helper(value):
            return self.copy_of(value)
        if is_users_module(value):
            twin = ModuleType(value.__name__)
            for name in filter(lambda name: hasattr(value, name), names_in(code)[1]):
                member = getattr(value, name)
                setattr(twin, name, member if member is value else self.frozen(member, code))
            return twin
        if type(value) is tuple and (table := as_table(value)):
            # Numba gives a tuple of Python's ints a type of its own, which is slow to index.
            return tuple(numpy.int64(v) for v in value) if is_flat(table[0]) else value
        return copy.copy(value) if isinstance(value, numpy.ndarray) else value

    def compile(self, entry: str, function: Any) -> Any:
        options = OPTIONS
        if entry in ("successors", "predecessors"):
            if isgeneratorfunction(function):
                options = OPTIONS | {"pipeline_class": EmittingCompiler}
            else:
                function = emitting_all(function)
        signature = self.problem, self.problem.state
        dispatcher = njit(**options)(function)
        dispatcher.compile(signature)
        compiled = dispatcher.overloads[signature]
        is_number = isinstance(compiled.signature.return_type, (*WHOLE, types.Float))
        if entry in ("is_goal", "heuristic") and not is_number:
            wanted = "True or False" if entry == "is_goal" else "a number"
            raise TypingError(f"{ADVICE}it must return {wanted}, on every path")
        return compiled

    def add_entry(self, module: Any, name: str, compiled: Any) -> None:
        """Unpacks the state, calls the method, and writes its outcome and value in the Call."""
        context, signature = cpu_target.target_context, compiled.signature
        kind = ir.FunctionType(ir.VoidType(), [ir.IntType(8).as_pointer(), WORD.as_pointer()])
        call, packed = (entry := ir.Function(module, kind, name)).args
        builder = ir.IRBuilder(entry.append_basic_block())
        status, value = context.call_conv.call_function(
            builder,
            context.declare_function(module, compiled.fndesc),
            signature.return_type,
            signature.args,
            [call, unpack(context, builder, self.problem, packed)],
        )
        outcome = field(builder, call, "outcome")
        is_news = builder.and_(
            status.is_error, builder.icmp_signed("==", builder.load(outcome), FINE)
        )
        with builder.if_then(is_news, likely=False):
            builder.store(RAISED, outcome)
        if isinstance(signature.return_type, (*WHOLE, types.Float)):
            value = context.cast(builder, value, signature.return_type, types.float64)
            builder.store(value, field(builder, call, "value"))
        builder.ret_void()
        self.library.add_linking_library(compiled.library)


def returning(function: Any) -> Any:
    """Numba binds a call's arguments by the signature of this."""
    return wraps(function)(lambda *_, **__: function)


def emitting_all(neighbors: Any) -> Any:
    """For a method that returns its steps."""

    def emit_all(problem: Any, state: Any) -> None:
        for _, after, cost in neighbors(problem, state):
            emit(problem, after, cost)

    return emit_all
