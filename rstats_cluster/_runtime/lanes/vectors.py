"""The type that the compiler gives to lanes, and its operators."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

Lanes = Any  # what a kernel sees; inside the compiler it is a `LanesType`

INT32 = ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, dtype: Any, width: int) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"Lanes({dtype}, {width})")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.width))


def spread(context: Any, builder: Any, value: Any, source: Any, target: Any) -> Any:
    """Convert a value to `target`, repeating a scalar in every lane."""
    if not isinstance(target, LanesType) or isinstance(source, LanesType):
        return context.cast(builder, value, source, target)
    empty = ir.Constant(context.get_value_type(target), ir.Undefined)
    first = builder.insert_element(
        empty, context.cast(builder, value, source, target.dtype), INT32(0)
    )
    return builder.shuffle_vector(first, empty, ir.VectorType(INT32, target.width)(None))


def widest(*operands: Any) -> Any:
    return next((each for each in operands if isinstance(each, LanesType)), types.float64)


def spread_all(context: Any, builder: Any, values: Any, sources: Any) -> list[Any]:
    target = widest(*sources)
    return [spread(context, builder, *pair, target) for pair in zip(values, sources, strict=True)]


def call_llvm(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    """Call an LLVM intrinsic. LLVM completes its name from the types, given a unique one."""
    signature = ir.FunctionType(returns, [value.type for value in values])
    unique = "".join(filter(str.isalnum, str(signature)))
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{unique}")
    return builder.call(function, values)


def _define_operator(function: Any, emit: Callable[..., Any], *, compares: bool = False) -> None:
    def result(*operands: Any) -> Any:
        lanes = widest(*operands)
        if isinstance(lanes, LanesType):
            return LanesType(types.boolean, lanes.width) if compares else lanes
        return None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *spread_all(context, builder, values, signature.args))

    if function in (abs, operator.invert, operator.neg):
        type_callable(function)(lambda context: lambda value: result(value))
        lower_builtin(function, LanesType)(lower)
    else:
        type_callable(function)(lambda context: lambda left, right: result(left, right))
        for operands in (
            (LanesType, LanesType),
            (LanesType, types.Number),
            (types.Number, LanesType),
        ):
            lower_builtin(function, *operands)(lower)


def _comparison(symbol: str) -> Callable[..., Any]:
    compare = ir.IRBuilder.fcmp_unordered if symbol == "!=" else ir.IRBuilder.fcmp_ordered
    return lambda builder, left, right: compare(builder, symbol, left, right)


for _name, _emit in {
    "add": ir.IRBuilder.fadd,
    "sub": ir.IRBuilder.fsub,
    "mul": ir.IRBuilder.fmul,
    "truediv": ir.IRBuilder.fdiv,
    "and_": ir.IRBuilder.and_,
    "or_": ir.IRBuilder.or_,
}.items():
    _define_operator(getattr(operator, _name), _emit)
    _define_operator(getattr(operator, f"i{_name.rstrip('_')}"), _emit)
for _name, _symbol in {
    "lt": "<",
    "le": "<=",
    "gt": ">",
    "ge": ">=",
    "eq": "==",
    "ne": "!=",
}.items():
    _define_operator(getattr(operator, _name), _comparison(_symbol), compares=True)
_define_operator(operator.invert, ir.IRBuilder.not_)
_define_operator(operator.neg, ir.IRBuilder.fneg)
_define_operator(abs, lambda builder, value: call_llvm(builder, "fabs", value.type, value))
