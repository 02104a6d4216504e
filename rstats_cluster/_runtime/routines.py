"""Has Numba translate functions into LLVM's language, and no further.

Left to itself, Numba optimises and assembles each function, gives it a wrapper for Python, and
optimises it again in every caller. Here that is done once, for the kernel that Python calls.
Kernels count no references, which spares several of Numba's steps too.
"""

import gc
from collections import Counter
from collections.abc import Callable
from typing import Any, ClassVar, NoReturn

import llvmlite.binding as llvm
from numba.core import (
    cgutils,
    codegen,
    compiler,
    ir,
    lowering,
    registry,
    typed_passes,
    types,
    untyped_passes,
)
from numba.core.compiler_machinery import PassManager, register_pass

from .machine_code import Program

_OPTIONS = {"nopython": True, "error_model": "numpy", "_nrt": False}

# These serve `with`, nested functions, array expressions and reference counts.
_NEEDLESS_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.MakeFunctionToJitFunction,
    typed_passes.NopythonRewrites,
    typed_passes.IRLegalization,
)


class _Library(codegen.JITCodeLibrary):
    """Holds code as Numba emits it, and links it only on demand."""

    def add_ir_module(self, source: object) -> None:
        module = llvm.parse_assembly(cgutils.normalize_ir_text(str(source)))
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "weak_odr"  # a kernel may reach it by several routes
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> llvm.ModuleRef:
        linked = self._final_module.clone()
        needed = self._needed()
        for library in needed:
            if isinstance(library, _Library):
                linked.link_in(library._final_module, preserve=True)
        for library in needed:  # Numba's own go last: they give only what is already referred to
            if not isinstance(library, _Library):
                linked.link_in(library._get_module_for_linking(), preserve=True)
        return linked

    def _needed(self) -> dict[Any, None]:
        needed = dict.fromkeys(self._linking_libraries)
        for library in list(needed):
            if isinstance(library, _Library):
                needed |= library._needed()
        return needed


class _Lower(lowering.Lower):
    """Omits the copies of variables that only counting references would need."""

    def pre_lower(self) -> None:
        super().pre_lower()
        first = self.blocks[self.firstblk].find_insts(ir.Assign)
        assigned = Counter(
            each.target.name
            for block in self.blocks.values()
            for each in block.find_insts(ir.Assign)
        )
        # These need no place in memory: they are set once, before any branch.
        self._fixed = {e.target.name: None for e in first if assigned[e.target.name] == 1}

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if name in self._fixed:
            self._fixed[name] = value
        else:
            super().storevar(value, name, argidx=0)  # as for an argument, release no old value

    def loadvar(self, name: str) -> Any:
        return self._fixed[name] if name in self._fixed else super().loadvar(name)


@register_pass(mutates_CFG=False, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name = "rstats_cluster_lowering"
    lowering_class = _Lower


class _Typing:
    """Numba's typing context, remembering each built-in operation that it has resolved."""

    _resolved: ClassVar[dict[tuple[Any, ...], Any]] = {}

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not isinstance(function, types.Function):
            return self._context.resolve_function_type(function, arguments, keywords)
        call = function, *arguments
        if call not in self._resolved:
            self._resolved[call] = self._context.resolve_function_type(function, arguments, {})
        return self._resolved[call]


class _Translator(compiler.Compiler):
    def define_pipelines(self) -> list[PassManager]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, purpose)
            for step, purpose in pipeline.passes
            if step not in _NEEDLESS_PASSES
        ]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Callable[..., Any]) -> compiler.CompileResult:
        def refuse(*arguments: object) -> NoReturn:
            raise TypeError(f"only kernels can call {function.__qualname__}")

        flags, context = self.state.flags, self.state.targetctx
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        self.state.typingctx = _Typing(self.state.typingctx)
        self.state.library = _Library(context.codegen(), function.__name__)
        result = super().compile_extra(function)
        context.insert_user_function(refuse, result.fndesc, [result.library])
        return result._replace(entry_point=refuse)


class Routine(registry.CPUDispatcher):
    """A function as kernels call it."""

    def __init__(self, function: Callable[..., Any], *, inline: bool) -> None:
        super().__init__(function, {}, _OPTIONS | {"forceinline": inline}, _Translator)

    def add_overload(self, result: compiler.CompileResult) -> None:
        self.overloads[result.signature.args] = result

    def get_call_template(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if not self.targetoptions["forceinline"]:  # or each constant passed would make a variant
            arguments = tuple(map(types.unliteral, arguments))
        return super().get_call_template(arguments, keywords)

    def program(self, argument_types: tuple[Any, ...]) -> Program:
        """Return all that a call from Python needs, with the wrapper that releases the GIL."""
        collecting = gc.isenabled()
        gc.disable()  # collections would take a tenth of the time, and find little to free
        try:
            self.compile(argument_types)
        finally:
            if collecting:
                gc.enable()
        body = self.overloads[argument_types]
        context = body.target_context
        library = _Library(context.codegen(), "wrapper")
        library.add_linking_library(body.library)
        with context.push_code_library(library):
            context.create_cpython_wrapper(
                library, body.fndesc, body.environment, None, release_gil=True
            )
        return Program(
            library._get_module_for_linking().as_bitcode(),
            body.fndesc.llvm_cpython_wrapper_name,
            context.get_env_name(body.fndesc),
            tuple(body.environment.consts),
        )
