"""Numba's compiler, with our lowering, and with a pass that turns `yield` into `emit`.

A generator that numba compiles keeps its variables in memory, and cannot have its loops unrolled.
And a search has no use for the moves, which Python makes later, for the path alone.
"""

from __future__ import annotations

from typing import Any

from numba.core import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import TranslateByteCode

from fewest.search.jit.lowering import Lowering, emit


@register_pass(mutates_CFG=True, analysis_only=False)
class OwnLowering(NativeLowering):  # type: ignore[misc]
    _name = "fewest_lowering"
    lowering_class = Lowering


@register_pass(mutates_CFG=False, analysis_only=False)
class YieldsToEmits(FunctionPass):  # type: ignore[misc]
    _name = "fewest_yields_to_emits"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        function = state.func_ir
        function.is_generator = function.func_id.is_generator = False
        own = next(s.target for s in assignments(function) if isinstance(s.value, ir.Arg))
        yielded = [s.value.value for s in assignments(function) if isinstance(s.value, ir.Yield)]
        definitions = build_definitions(function.blocks)
        for block in function.blocks.values():
            block.body = [new for old in block.body for new in emitting(old, own, definitions)]
        drop_unused(function, {variable.name for variable in yielded})
        function._definitions = build_definitions(function.blocks)
        return True


def assignments(function: Any) -> list[Any]:
    return [s for block in function.blocks.values() for s in block.find_insts(ir.Assign)]


def emitting(statement: Any, own: Any, definitions: dict[str, list[Any]]) -> list[Any]:
    if not (isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Yield)):
        return [statement]
    step, place, added = statement.value.value, statement.loc, []

    def temporary(value: Any) -> Any:
        added.append(ir.Assign(value, statement.target.scope.redefine("$emit", place), place))
        return added[-1].target

    made = definitions[step.name][0]
    if step.is_temp and getattr(made, "op", None) == "build_tuple" and len(made.items) == 3:
        after, cost = made.items[1:]
    else:
        after, cost = (
            temporary(ir.Expr.static_getitem(step, index, temporary(ir.Const(index, place)), place))
            for index in (1, 2)
        )
    call = ir.Expr.call(temporary(ir.Global("emit", emit, place)), [own, after, cost], (), place)
    return [*added, ir.Assign(call, statement.target, place)]


def drop_unused(function: Any, names: set[str]) -> None:
    """Removes those temporaries, and the ones that they were made from, if nothing reads them."""
    while names:
        read = {
            variable.name
            for block in function.blocks.values()
            for statement in block.body
            for variable in statement.list_vars()
            if variable is not getattr(statement, "target", None)
            or not isinstance(statement, ir.Assign)
        }
        dead = [
            statement
            for statement in assignments(function)
            if statement.target.is_temp and statement.target.name in names - read
        ]
        names = {variable.name for statement in dead for variable in statement.list_vars()}
        gone = set(map(id, dead))
        for block in function.blocks.values():
            block.body = [statement for statement in block.body if id(statement) not in gone]


class Compiler(CompilerBase):  # type: ignore[misc]
    emits = False

    def define_pipelines(self) -> list[Any]:
        manager = DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.passes = [
            (OwnLowering if issubclass(each, NativeLowering) else each, about)
            for each, about in manager.passes
        ]
        if self.emits:
            manager.add_pass_after(YieldsToEmits, TranslateByteCode)
        manager.finalize()
        return [manager]


class EmittingCompiler(Compiler):
    emits = True
