"""The decorators that compile every loop in the package.

Kernels release the GIL and allocate nothing: they write into their caller's arrays. With nothing
to allocate they need no reference counts, which threads would contend for. They check bounds only
if NUMBA_BOUNDSCHECK is set.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from .cache import Entry, KernelCache
from .cpus import HOST
from .machine_code import assemble, load
from .routines import Routine

if numba.config.DISABLE_JIT:
    raise ImportError(
        "rstats_cluster cannot run with NUMBA_DISABLE_JIT set: its loops use vector instructions "
        "that exist only in compiled code. Unset NUMBA_DISABLE_JIT."
    )

Function = TypeVar("Function", bound=Callable[..., Any])

# Casts for kernels. An unsigned index skips the test for a negative one, which hot loops notice.
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
unsigned: Callable[[Any], int] = np.uint64  # type: ignore[assignment]


class Kernel(CPUDispatcher):
    """Picks machine code by the types of Python's arguments. Other kernels see its `routine`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, {}, {"nopython": True})
        self.cache = KernelCache(f"{function.__module__}.{function.__qualname__}")
        self._loaded: dict[tuple[Any, ...], Callable[..., Any]] = {}

    @functools.cached_property
    def routine(self) -> Routine:
        return Routine(self.py_func, inline=False)

    @property
    def _numba_type_(self) -> numba.types.Type:
        return self.routine._numba_type_

    @global_compiler_lock
    def compile(self, signature: tuple[Any, ...]) -> Callable[..., Any]:
        if signature not in self._loaded:
            entry = self.cache.load(signature)
            if entry is None:
                program = self.routine.program(signature)
                entry = Entry(self.cache.name, program, assemble(program, HOST))
                self.cache.save(signature, entry)
            function = load(entry.program, entry.code, sys.modules[self.py_func.__module__])
            self._insert([each._code for each in signature], function, False)
            self._loaded[signature] = function
        return self._loaded[signature]


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep the code on disk.

    A kernel may be a closure over numbers and compiled functions. Each variant is compiled and
    cached apart, so that a generic loop pays only for the metric or linkage in use.
    """
    return cast(Function, Kernel(_name_variant(function)))


def inline(function: Function) -> Function:
    """Compile a function into each kernel that calls it. Python cannot call it."""
    return cast(Function, Routine(_name_variant(function), inline=True))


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
