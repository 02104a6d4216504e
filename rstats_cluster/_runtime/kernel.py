"""The decorators that compile every loop in the package.

Kernels release the GIL, check no bounds and allocate nothing: they write into their caller's
arrays. With nothing to allocate they need no reference counts, which threads would contend for.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np

from .cache import KernelCache
from .inlining import InlineCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# Casts for kernels. An unsigned index skips the test for a negative one, which hot loops notice.
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
unsigned: Callable[[Any], int] = np.uint64  # type: ignore[assignment]


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep the code on disk.

    A kernel may be a closure over numbers and compiled functions. Each variant is compiled and
    cached apart, so that a generic loop pays only for the metric or linkage in use.
    """
    compiled = numba.njit(**_OPTIONS)(_name_variant(function))
    compiled._cache = KernelCache(f"{function.__module__}.{function.__qualname__}")
    # Numba would compile it again for each constant that another kernel passes.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: resolve(
        tuple(map(numba.types.unliteral, args)), kws
    )
    return compiled


def inline(function: Function) -> Function:
    """Compile a function into each kernel that calls it. Python cannot call it."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "pipeline_class": InlineCompiler}
    return numba.njit(**_OPTIONS, **options)(_name_variant(function))


def read_only(array: np.ndarray) -> np.ndarray:
    """Return a C-ordered, read-only form of an input, so that its kernel has one signature."""
    view = np.asarray(array, order="C")
    view = view.view() if view.flags.aligned else view.copy()
    view.setflags(write=False)
    return view


def _name_variant(function: Any) -> Any:
    """Add what a closure holds to its name, which names its cache entry and its machine code."""
    for cell in function.__closure__ or ():
        held = cell.cell_contents
        name = f"{held.__module__}.{held.__qualname__}" if callable(held) else repr(held)
        function.__qualname__ += f"[{name}]"
    return function
