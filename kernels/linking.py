"""Compiling a function only as a part of its callers.

numba optimises each function together with all that it calls, and makes machine code of the lot.
A function five calls below a kernel would go through that six times. Only the last is ever run.
"""

from typing import Any

from numba.core import codegen, compiler


class _Part(codegen.JITCodeLibrary):  # type: ignore[misc]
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


class PartCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Part(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
