"""Functions of lanes, and of the bits of their truth values."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .vectors import INT32, LanesType, call_llvm, spread, spread_all, widest


@intrinsic(prefer_literal=True)
def broadcast(typing: Any, value: Any, width: Any) -> Any:
    """``broadcast(value, width)``: a float in every lane."""
    lanes = LanesType(value, width.literal_value)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return spread(context, builder, values[0], value, lanes)

    return lanes(value, width), emit


@intrinsic
def lane(typing: Any, lanes: Any, index: Any) -> Any:
    """``lane(lanes, index)``: the value in one lane."""
    return lanes.dtype(lanes, types.intp), lambda _, builder, __, v: builder.extract_element(*v)


@intrinsic
def with_lane(typing: Any, lanes: Any, index: Any, value: Any) -> Any:
    """``with_lane(lanes, index, value)``: the same lanes with one replaced."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.insert_element(values[0], values[2], values[1])

    return lanes(lanes, types.intp, lanes.dtype), emit


@intrinsic
def where(typing: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """``where(condition, chosen, otherwise)``, lane by lane or on scalars, without a branch."""
    result = widest(chosen, otherwise)
    if isinstance(condition, LanesType) and not isinstance(result, LanesType):
        result = LanesType(types.float64, condition.width)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        options = [spread(context, builder, values[i], signature.args[i], result) for i in (1, 2)]
        return builder.select(values[0], *options)

    return result(condition, chosen, otherwise), emit


def _elementwise(name: str, *operands: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        spread = spread_all(context, builder, values, operands)
        return call_llvm(builder, name, spread[0].type, *spread)

    return widest(*operands)(*operands), emit


@intrinsic
def sqrt(typing: Any, value: Any) -> Any:
    """``sqrt(value)``, lane by lane or on a scalar."""
    return _elementwise("sqrt", value)


@intrinsic
def power(typing: Any, base: Any, exponent: Any) -> Any:
    """``power(base, exponent)``: the C library's `pow`, lane by lane or on scalars."""
    return _elementwise("pow", base, exponent)


@intrinsic
def fused(typing: Any, left: Any, right: Any, addend: Any) -> Any:
    """``fused(left, right, addend)``: multiply and add, rounding once on every CPU."""
    return _elementwise("fma", left, right, addend)


@intrinsic
def multiply_add(typing: Any, left: Any, right: Any, addend: Any) -> Any:
    """``multiply_add(left, right, addend)``, fused only where that is fast: for estimates."""
    return _elementwise("fmuladd", left, right, addend)


# A whole number that is added to this lands in the last bits, biased as an exponent is.
_EXPONENT_CARRIER = 2.0**52 + 1023


def _as_integers(builder: Any, lanes: Any) -> Any:
    return builder.bitcast(lanes, ir.VectorType(ir.IntType(64), lanes.type.count))


@intrinsic
def binary_exponent(typing: Any, lanes: Any) -> Any:
    """``binary_exponent(lanes)``: ⌊log₂⌋ of positive, normal doubles."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        doubles, pattern = values[0].type, _as_integers(builder, values[0])
        field = builder.lshr(pattern, pattern.type(52))
        carried = builder.or_(field, _as_integers(builder, doubles(2.0**52)))
        return builder.fsub(builder.bitcast(carried, doubles), doubles(_EXPONENT_CARRIER))

    return lanes(lanes), emit


@intrinsic
def two_to_the(typing: Any, lanes: Any) -> Any:
    """``two_to_the(lanes)``: powers of two, for doubles that are whole and within ±1022."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        doubles = values[0].type
        carried = _as_integers(builder, builder.fadd(values[0], doubles(_EXPONENT_CARRIER)))
        return builder.bitcast(builder.shl(carried, carried.type(52)), doubles)

    return lanes(lanes), emit


def _fold(combine: Callable[..., Any]) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        folded = values[0]
        width = turn = folded.type.count
        while turn := turn // 2:
            order = ir.VectorType(INT32, width)([(i + turn) % width for i in range(width)])
            folded = combine(builder, folded, builder.shuffle_vector(folded, folded, order))
        return builder.extract_element(folded, INT32(0))

    return emit


@intrinsic
def smallest(typing: Any, lanes: Any) -> Any:
    """``smallest(lanes)``: the least value among lanes that hold no NaN."""
    return lanes.dtype(lanes), _fold(lambda ir, a, b: ir.select(ir.fcmp_ordered("<", a, b), a, b))


@intrinsic
def lane_sum(typing: Any, lanes: Any) -> Any:
    """``lane_sum(lanes)``: the sum, not in R's order, so it serves estimates only."""
    return lanes.dtype(lanes), _fold(ir.IRBuilder.fadd)


@intrinsic
def bits(typing: Any, truths: Any) -> Any:
    """``bits(truths)``: an integer whose bit i is set where lane i is true."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], ir.IntType(truths.width)), ir.IntType(64))

    return types.int64(truths), emit


@intrinsic
def lowest_bit(typing: Any, number: Any) -> Any:
    """``lowest_bit(number)``: the position of the lowest set bit."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@intrinsic
def bit_count(typing: Any, number: Any) -> Any:
    """``bit_count(number)``: how many bits are set."""
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(*values)
