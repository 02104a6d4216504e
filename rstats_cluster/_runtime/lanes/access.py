"""Moves lanes from and to arrays."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .vectors import INT32, LanesType, call_llvm, spread

TILE = 8


def _address(
    context: Any, builder: Any, array: Any, values: Any, holds: Any, whole: bool = False
) -> Any:
    """Point at the element that a call's first two values, an array and a position, name.

    With NUMBA_BOUNDSCHECK set, a vector that is moved `whole` must lie within the array.
    """
    fields, position = context.make_array(array)(context, builder, values[0]), values[1]
    if whole and context.enable_boundscheck:
        for end in (position, builder.add(position, position.type(holds.count - 1))):
            cgutils.do_boundscheck(context, builder, end, fields.nitems)
    return builder.bitcast(builder.gep(fields.data, [position]), holds.as_pointer())


@intrinsic(prefer_literal=True)
def load(typing: Any, array: Any, position: Any, width: Any) -> Any:
    """``load(array, position, width)``: consecutive elements, which must all exist.

    Integers are converted to float64.
    """
    stored = LanesType(array.dtype, width.literal_value)
    lanes = stored if array.dtype in types.real_domain else LanesType(types.float64, stored.width)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        holds = context.get_value_type(stored)
        loaded = builder.load(_address(context, builder, array, values, holds, whole=True), align=1)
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
            row = builder.load(builder.gep(builder.gep(numbers, [values[2]]), [INT32(i)]))
            place = values[0], builder.add(builder.mul(row, step), values[3])
            address = _address(context, builder, matrix, place, holds, whole=True)
            tile.append(builder.load(address, align=1))
        for _ in range(3):  # three perfect shuffles transpose it
            tile = [
                builder.shuffle_vector(tile[i], tile[i + 4], ir.VectorType(INT32, TILE)(order))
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
        builder.store(stored, _address(context, builder, array, values, holds, whole=True), align=1)

    return types.void(array, types.intp, lanes), emit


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
                part = call_llvm(builder, "masked.load", holds, address, INT32(1), wanted, rest)
                builder.store(part, loaded)
        return builder.load(loaded)

    return lanes(array, types.intp, types.intp, width), emit


@intrinsic
def store_where(typing: Any, array: Any, position: Any, condition: Any, value: Any) -> Any:
    """``store_where(array, position, condition, value)``: `store` the true lanes, and no others."""
    lanes = LanesType(types.float64, condition.width)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        holds = context.get_value_type(LanesType(array.dtype, lanes.width))
        stored = spread(context, builder, values[3], value, lanes)
        stored = stored if array.dtype in types.real_domain else builder.fptosi(stored, holds)
        address = _address(context, builder, array, values, holds)
        call_llvm(builder, "masked.store", ir.VoidType(), stored, address, INT32(1), values[2])

    return types.void(array, types.intp, condition, value), emit


def _below(context: Any, builder: Any, count: Any, width: int) -> Any:
    counts = spread(context, builder, count, types.intp, LanesType(types.int32, width))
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
    places = [builder.load(builder.gep(first, [INT32(i)])) for i in range(width)]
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
            gathered = builder.insert_element(gathered, builder.load(address), INT32(i))
        return gathered

    return lanes(array, types.intp, offsets, types.intp, width), emit


@intrinsic
def scatter(typing: Any, array: Any, position: Any, offsets: Any, first: Any, lanes: Any) -> Any:
    """``scatter(array, position, offsets, first, lanes)``: write where `gather` reads."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for i, address in enumerate(_scattered(context, builder, signature, values, lanes.width)):
            builder.store(builder.extract_element(values[4], INT32(i)), address)

    return types.void(array, types.intp, offsets, types.intp, lanes), emit


@intrinsic
def prefetch(typing: Any, array: Any, position: Any) -> Any:
    """``prefetch(array, position)``: start fetching an element. Any position is safe."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values, ir.IntType(8))
        for_reading, second_level, as_data = INT32(0), INT32(2), INT32(1)
        call_llvm(builder, "prefetch", ir.VoidType(), address, for_reading, second_level, as_data)

    return types.void(array, types.intp), emit
