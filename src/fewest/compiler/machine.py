"""The last stage: LLVM turns the IR into machine code for this processor."""

from functools import cache
from typing import Any

from llvmlite import binding as llvm


@cache
def host() -> tuple[Any, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target, llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


class Machine:
    """The code lasts as long as this object."""

    def __init__(self, text: str) -> None:
        target, processor, features = host()
        machine = target.create_target_machine(cpu=processor, features=features, opt=2, jit=True)
        self.context = llvm.create_context()
        module = llvm.parse_assembly(text, self.context)
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.loop_vectorization = options.slp_vectorization = False
        builder = llvm.create_pass_builder(machine, options)
        builder.getModulePassManager().run(module, builder)
        self.engine = llvm.create_mcjit_compiler(module, machine)
        self.engine.finalize_object()

    def address(self, name: str) -> int:
        return int(self.engine.get_function_address(name))

    def __del__(self) -> None:
        if hasattr(self, "engine"):
            self.engine.close()  # It must go before its context.
