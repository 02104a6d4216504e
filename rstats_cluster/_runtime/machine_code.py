"""Turns a kernel's program into machine code for a CPU, and loads that code."""

import ctypes
import functools
import types
from collections.abc import Callable
from typing import Any, NamedTuple

import llvmlite.binding as llvm
from numba import _dynfunc


class Program(NamedTuple):
    """A kernel with all that it calls, not yet optimised for any CPU."""

    bitcode: bytes
    entry: str  # the symbol that Python calls
    environment: str  # the symbol that points it to its `constants`
    constants: tuple[object, ...]


class Cpu(NamedTuple):
    """In LLVM's words."""

    name: str
    features: str = ""


def assemble(program: Program, cpu: Cpu) -> bytes:
    """Optimise a program for a CPU, which need not be this one, and return an object file."""
    module, machine = llvm.parse_bitcode(program.bitcode), _machine(cpu)
    _relink(module, program, "linkonce_odr")
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    # Any sooner, LLVM would inline each function that has one caller, however large.
    _relink(module, program, "internal")
    return machine.emit_object(module)


@functools.cache
def load(program: Program, code: bytes, module: types.ModuleType) -> Callable[..., Any]:
    """Make a Python function of a program's machine code. Both last as long as the process."""
    engine = _engine()
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    environment = _dynfunc.Environment(vars(module))
    environment.consts[:] = program.constants
    pointer = ctypes.c_void_p.from_address(engine.get_global_value_address(program.environment))
    pointer.value = id(environment)
    address = engine.get_function_address(program.entry)
    return _dynfunc.make_function(module, "kernel", "", address, environment, engine)


def _relink(module: llvm.ModuleRef, program: Program, linkage: str) -> None:
    """Export only what `load` looks up, so that no two kernels' symbols can meet."""
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name in (program.entry, program.environment):
            symbol.linkage = "external"
        elif symbol.linkage.name in ("weak_odr", "linkonce_odr", "common"):
            symbol.linkage = linkage


def _machine(cpu: Cpu) -> llvm.TargetMachine:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(*cpu, 3, relocation, "jitdefault", jit=True)


@functools.cache
def _engine() -> llvm.ExecutionEngine:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(Cpu("")))
