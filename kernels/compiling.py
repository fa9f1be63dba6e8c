"""numba's compiler, less the work that kernels have no use for.

numba optimises each function together with all that it calls, and makes machine code of the lot.
A function five calls below a kernel would go through that six times. Only the last is ever run.
"""

from typing import Any

import llvmlite.binding
from numba.core import codegen, compiler, typed_passes, untyped_passes

# For `with`, closures, loops over mixed tuples and array expressions, which no kernel has.
UNUSED_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.NopythonRewrites,
)


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Only shrink them. Each is optimised in full within its kernel."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes = llvmlite.binding.create_new_function_pass_manager()
                passes.add_sroa_pass()
                passes.add_instruction_combine_pass()
                passes.add_simplify_cfg_pass()
                passes.run(function, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        """Without numba's first round, which is there to prune the counting of references."""
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Part(_Library):
    """LLVM code that can be linked into another library, and never reaches the execution engine."""

    def add_ir_module(self, module: Any) -> None:
        """LLVM would copy even a large function into each caller, and compile every copy."""
        for function in module.functions:
            is_ours = not function.is_declaration and function.linkage in ("", "external")
            if is_ours and "alwaysinline" not in function.attributes:
                function.attributes.add("noinline")
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, name: str, environment: Any) -> None:
        """The environment holds Python objects, which no kernel uses."""


class KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    library_class = _Library

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] not in UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.library = self.library_class(state.targetctx.codegen(), function.__qualname__)
        state.library.enable_object_caching()
        return super().compile_extra(function)


class PartCompiler(KernelCompiler):
    library_class = _Part
