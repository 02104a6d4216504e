"""This CPU, and the standard levels of CPU for which wheels hold kernels."""

import platform

from numba.core.registry import cpu_target

from .machine_code import Cpu

AVX2 = Cpu("x86-64-v3")
# By default LLVM would fill only half of each register, which nearly doubles the time of `cor`.
AVX512 = Cpu("x86-64-v4", "-prefer-256-bit")

_AVX2_NEEDS = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse4.2 xsave"
_AVX512_NEEDS = f"{_AVX2_NEEDS} avx512bw avx512cd avx512dq avx512f avx512vl"

# The features that each level needs, best first. Every CPU of an architecture runs "generic".
LEVELS = (
    {AVX512: _AVX512_NEEDS, AVX2: _AVX2_NEEDS}
    if platform.machine().lower() in ("x86_64", "amd64")
    else {Cpu("generic"): ""}
)

# Numba's view, which follows NUMBA_CPU_NAME, NUMBA_CPU_FEATURES and NUMBA_ENABLE_AVX.
HOST = Cpu(*cpu_target.target_context.codegen().magic_tuple()[1:])


def usable_levels(cpu: Cpu) -> list[Cpu]:
    """Return the levels whose code a CPU can run, best first."""
    features = {each[1:] for each in cpu.features.split(",") if each.startswith("+")}
    return [level for level, needs in LEVELS.items() if features.issuperset(needs.split())]
