"""Explicit vectors of floats for kernels.

Each lane follows IEEE arithmetic exactly as a scalar would, so a formula written once gives the
same bits on one pair or on 32. The compiler fits the lanes to whatever registers the CPU has.

Lanes support ``+ - * /``, `abs` and comparisons, with each other or with a scalar. A comparison
gives lanes of truth values, which support ``& | ~``. Positions count elements from the start of a
C-ordered array, whatever its shape, and widths are compile-time constants.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Lanes = Any  # what a kernel sees; inside the compiler it is a `LanesType`

TILE = 8

_INT32 = ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, dtype: Any, width: int) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"Lanes({dtype}, {width})")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.width))


def _spread(context: Any, builder: Any, value: Any, source: Any, target: Any) -> Any:
    """Convert a value to `target`, repeating a scalar in every lane."""
    if not isinstance(target, LanesType) or isinstance(source, LanesType):
        return context.cast(builder, value, source, target)
    empty = ir.Constant(context.get_value_type(target), ir.Undefined)
    first = builder.insert_element(
        empty, context.cast(builder, value, source, target.dtype), _INT32(0)
    )
    return builder.shuffle_vector(first, empty, ir.VectorType(_INT32, target.width)(None))


def _widest(*operands: Any) -> Any:
    return next((each for each in operands if isinstance(each, LanesType)), types.float64)


def _operands(context: Any, builder: Any, values: Any, sources: Any) -> list[Any]:
    target = _widest(*sources)
    return [_spread(context, builder, *pair, target) for pair in zip(values, sources, strict=True)]


def _call(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    """Call an LLVM intrinsic. LLVM completes its name from the types, given a unique one."""
    signature = ir.FunctionType(returns, [value.type for value in values])
    unique = "".join(filter(str.isalnum, str(signature)))
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{unique}")
    return builder.call(function, values)


def _address(context: Any, builder: Any, array: Any, values: Any, holds: Any) -> Any:
    """Point at the element that a call's first two values, an array and a position, name."""
    data = context.make_array(array)(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), holds.as_pointer())


def _define_operator(function: Any, emit: Callable[..., Any], *, compares: bool = False) -> None:
    def result(*operands: Any) -> Any:
        lanes = _widest(*operands)
        if isinstance(lanes, LanesType):
            return LanesType(types.boolean, lanes.width) if compares else lanes
        return None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *_operands(context, builder, values, signature.args))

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
_define_operator(abs, lambda builder, value: _call(builder, "fabs", value.type, value))


@intrinsic(prefer_literal=True)
def broadcast(typing: Any, value: Any, width: Any) -> Any:
    """``broadcast(value, width)``: a float in every lane."""
    lanes = LanesType(value, width.literal_value)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _spread(context, builder, values[0], value, lanes)

    return lanes(value, width), emit


@intrinsic(prefer_literal=True)
def load(typing: Any, array: Any, position: Any, width: Any) -> Any:
    """``load(array, position, width)``: consecutive elements, which must all exist.

    Integers are converted to float64.
    """
    stored = LanesType(array.dtype, width.literal_value)
    lanes = stored if array.dtype in types.real_domain else LanesType(types.float64, stored.width)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        holds = context.get_value_type(stored)
        loaded = builder.load(_address(context, builder, array, values, holds), align=1)
        return loaded if lanes == stored else builder.sitofp(loaded, context.get_value_type(lanes))

    return lanes(array, types.intp, width), emit


@intrinsic
def load_columns(typing: Any, matrix: Any, rows: Any, first: Any, left: Any) -> Any:
    """``load_columns(matrix, rows, first, left)``: the columns of a tile of 8 × 8 doubles.

    The tile is ``matrix[rows[first : first + 8], left : left + 8]``, which must exist.
    """
    columns = types.UniTuple(LanesType(types.float64, TILE), TILE)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        step = builder.extract_value(
            context.make_array(matrix)(context, builder, values[0]).shape, 1
        )
        numbers = context.make_array(rows)(context, builder, values[1]).data
        holds, tile = context.get_value_type(columns.dtype), []
        for i in range(TILE):
            row = builder.load(builder.gep(builder.gep(numbers, [values[2]]), [_INT32(i)]))
            place = values[0], builder.add(builder.mul(row, step), values[3])
            tile.append(builder.load(_address(context, builder, matrix, place, holds), align=1))
        for _ in range(3):  # three perfect shuffles transpose it
            tile = [
                builder.shuffle_vector(tile[i], tile[i + 4], ir.VectorType(_INT32, TILE)(order))
                for i in range(4)
                for order in ([0, 8, 1, 9, 2, 10, 3, 11], [4, 12, 5, 13, 6, 14, 7, 15])
            ]
        return context.make_tuple(builder, columns, tile)

    return columns(matrix, rows, types.intp, types.intp), emit


@intrinsic
def store(typing: Any, array: Any, position: Any, lanes: Any) -> Any:
    """``store(array, position, lanes)``: write consecutive elements, which must all exist.

    An integer array takes lanes of whole numbers.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        holds = context.get_value_type(LanesType(array.dtype, lanes.width))
        convert = builder.fptrunc if array.dtype in types.real_domain else builder.fptosi
        stored = convert(values[2], holds)
        builder.store(stored, _address(context, builder, array, values, holds), align=1)

    return types.void(array, types.intp, lanes), emit


@intrinsic
def store_part(typing: Any, array: Any, position: Any, lanes: Any, start: Any, stop: Any) -> Any:
    """``store_part(array, position, lanes, start, stop)``: `store` only ``range(start, stop)``.

    The places of the other lanes are not touched, and need not exist.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        indices = LanesType(types.int32, lanes.width)
        index = context.get_value_type(indices)(list(range(lanes.width)))
        low, high = (_spread(context, builder, limit, types.intp, indices) for limit in values[3:])
        chosen = builder.and_(
            builder.icmp_signed(">=", index, low), builder.icmp_signed("<", index, high)
        )
        address = _address(context, builder, array, values, values[2].type)
        _call(builder, "masked.store", ir.VoidType(), values[2], address, _INT32(1), chosen)

    return types.void(array, types.intp, lanes, types.intp, types.intp), emit


@intrinsic(prefer_literal=True)
def load_first(typing: Any, array: Any, position: Any, count: Any, width: Any) -> Any:
    """``load_first(array, position, count, width)``: at most `count` floats, then infinities."""
    lanes = LanesType(array.dtype, width.literal_value)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        holds = context.get_value_type(lanes)
        address = _address(context, builder, array, values, holds)
        loaded = cgutils.alloca_once(builder, holds)
        # Some CPUs have no masked load, so whole vectors avoid it.
        whole = builder.icmp_signed(">=", values[2], values[2].type(lanes.width))
        with builder.if_else(whole, likely=True) as (then, otherwise):
            with then:
                builder.store(builder.load(address, align=1), loaded)
            with otherwise:
                wanted = _below(context, builder, values[2], lanes.width)
                rest = holds([float("inf")] * lanes.width)
                part = _call(builder, "masked.load", holds, address, _INT32(1), wanted, rest)
                builder.store(part, loaded)
        return builder.load(loaded)

    return lanes(array, types.intp, types.intp, width), emit


@intrinsic
def store_where(typing: Any, array: Any, position: Any, condition: Any, value: Any) -> Any:
    """``store_where(array, position, condition, value)``: `store` the true lanes, and no others."""
    lanes = LanesType(types.float64, condition.width)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        holds = context.get_value_type(LanesType(array.dtype, lanes.width))
        stored = _spread(context, builder, values[3], value, lanes)
        stored = stored if array.dtype in types.real_domain else builder.fptosi(stored, holds)
        address = _address(context, builder, array, values, holds)
        _call(builder, "masked.store", ir.VoidType(), stored, address, _INT32(1), values[2])

    return types.void(array, types.intp, condition, value), emit


def _below(context: Any, builder: Any, count: Any, width: int) -> Any:
    counts = _spread(context, builder, count, types.intp, LanesType(types.int32, width))
    return builder.icmp_signed("<", counts.type(list(range(width))), counts)


@intrinsic(prefer_literal=True)
def first_lanes(typing: Any, count: Any, width: Any) -> Any:
    """``first_lanes(count, width)``: true in the first `count` lanes."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _below(context, builder, values[0], width.literal_value)

    return LanesType(types.boolean, width.literal_value)(types.intp, width), emit


def _scattered(context: Any, builder: Any, signature: Any, values: Any, width: int) -> list[Any]:
    """Point at each lane's element. Gather instructions are slower than taking them one by one."""
    array, _, offsets = signature.args[:3]
    base = _address(context, builder, array, values, context.get_value_type(array.dtype))
    first = _address(context, builder, offsets, values[2:], context.get_value_type(offsets.dtype))
    places = [builder.load(builder.gep(first, [_INT32(i)])) for i in range(width)]
    return [builder.gep(base, [place]) for place in places]


@intrinsic(prefer_literal=True)
def gather(typing: Any, array: Any, position: Any, offsets: Any, first: Any, width: Any) -> Any:
    """``gather(array, position, offsets, first, width)``: floats from anywhere in an array.

    Lane i is ``array[position + offsets[first + i]]``.
    """
    lanes = LanesType(array.dtype, width.literal_value)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        gathered = context.get_value_type(lanes)(ir.Undefined)
        for i, address in enumerate(_scattered(context, builder, signature, values, lanes.width)):
            gathered = builder.insert_element(gathered, builder.load(address), _INT32(i))
        return gathered

    return lanes(array, types.intp, offsets, types.intp, width), emit


@intrinsic
def scatter(typing: Any, array: Any, position: Any, offsets: Any, first: Any, lanes: Any) -> Any:
    """``scatter(array, position, offsets, first, lanes)``: write where `gather` reads."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for i, address in enumerate(_scattered(context, builder, signature, values, lanes.width)):
            builder.store(builder.extract_element(values[4], _INT32(i)), address)

    return types.void(array, types.intp, offsets, types.intp, lanes), emit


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
    result = _widest(chosen, otherwise)
    if isinstance(condition, LanesType) and not isinstance(result, LanesType):
        result = LanesType(types.float64, condition.width)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        options = [_spread(context, builder, values[i], signature.args[i], result) for i in (1, 2)]
        return builder.select(values[0], *options)

    return result(condition, chosen, otherwise), emit


def _elementwise(name: str, *operands: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        spread = _operands(context, builder, values, operands)
        return _call(builder, name, spread[0].type, *spread)

    return _widest(*operands)(*operands), emit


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
            order = ir.VectorType(_INT32, width)([(i + turn) % width for i in range(width)])
            folded = combine(builder, folded, builder.shuffle_vector(folded, folded, order))
        return builder.extract_element(folded, _INT32(0))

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


@intrinsic
def prefetch(typing: Any, array: Any, position: Any) -> Any:
    """``prefetch(array, position)``: start fetching an element. Any position is safe."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values, ir.IntType(8))
        for_reading, second_level, as_data = _INT32(0), _INT32(2), _INT32(1)
        _call(builder, "prefetch", ir.VoidType(), address, for_reading, second_level, as_data)

    return types.void(array, types.intp), emit
