"""Spares Numba from optimising and assembling functions that only ever run inside kernels."""

from typing import Any

from llvmlite.binding import Linkage
from numba.core import codegen, compiler


class _InlineLibrary(codegen.JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Set the code aside for the kernels that link to it, and leave none to assemble here."""
        self._shared_module = self._final_module.clone()
        for function in self._shared_module.functions:
            if not function.is_declaration and function.linkage == Linkage.external:
                function.linkage = "linkonce_odr"  # a kernel may reach it by several routes
        for function in self.get_defined_functions():
            function.linkage = "available_externally"


class InlineCompiler(compiler.Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, _InlineLibrary(target.codegen(), "inline"), *rest)
