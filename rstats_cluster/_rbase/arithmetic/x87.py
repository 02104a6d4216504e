"""R's 80-bit arithmetic in x86's own registers, where those exist and keep all their bits.

It gives the bits of `extended.py`, and is several times faster on one number at a time.
"""

import operator
import platform
import sys
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ..._runtime.kernel import inline
from ..._runtime.lanes.vectors import call_llvm
from .extended import Extended

# Windows sets the unit to round to 53 bits.
AVAILABLE = platform.machine().lower() in ("x86_64", "amd64") and sys.platform != "win32"

Register = Any  # what a kernel sees: a number that supports ``+ - * /`` with another


class _Fp80(ir.Type):
    null = "zeroinitializer"

    def _to_string(self) -> str:
        return "x86_fp80"


_FP80 = _Fp80()


class _RegisterType(types.Type):
    pass


_REGISTER = _RegisterType("x87")


@register_model(_RegisterType)
class _RegisterModel(models.PrimitiveModel):
    def __init__(self, manager: Any, register: _RegisterType) -> None:
        super().__init__(manager, register, _FP80)


def _define_operator(function: Any, emit: Any) -> None:
    type_callable(function)(lambda _: lambda a, b: _REGISTER if a == b == _REGISTER else None)
    lower_builtin(function, _RegisterType, _RegisterType)(
        lambda context, builder, signature, values: emit(builder, *values)
    )


for _name, _emit in ("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv"):
    _define_operator(getattr(operator, _name), getattr(ir.IRBuilder, _emit))


@intrinsic
def widened(typing: Any, value: Any) -> Any:
    """``widened(value)``: a double in a register."""
    return _REGISTER(types.float64), lambda _, builder, __, v: builder.fpext(v[0], _FP80)


@intrinsic
def narrowed(typing: Any, register: Any) -> Any:
    """``narrowed(register)``: the nearest double."""
    double = ir.DoubleType()
    return types.float64(_REGISTER), lambda _, builder, __, v: builder.fptrunc(v[0], double)


@intrinsic
def _root(typing: Any, register: Any) -> Any:
    return _REGISTER(_REGISTER), lambda _, builder, __, v: call_llvm(builder, "sqrt", _FP80, v[0])


@inline
def loaded(number: Extended) -> Register:
    return widened(number[0]) + widened(number[1])


@inline
def stored(register: Register) -> Extended:
    high = narrowed(register)
    return high, narrowed(register - widened(high))


@inline
def multiply(a: Extended, b: Extended) -> Extended:
    return stored(loaded(a) * loaded(b))


@inline
def divide(a: Extended, b: Extended) -> Extended:
    return stored(loaded(a) / loaded(b))


@inline
def square_root(a: Extended) -> Extended:
    return stored(_root(loaded(a)))
