"""Atomic access to int64 arrays, for threads that meet too often to return to Python."""

from typing import Any

from numba import types
from numba.extending import intrinsic


def _element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.gep(array.data, [values[1]])


@intrinsic
def observe(typing: Any, array: Any, position: Any) -> Any:
    """``observe(array, position)``: read a value, and see all that preceded its `publish`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load_atomic(_element(context, builder, signature, values), "acquire", 8)

    return types.int64(array, types.intp), emit


@intrinsic
def publish(typing: Any, array: Any, position: Any, value: Any) -> Any:
    """``publish(array, position, value)``: write a value after all earlier writes."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store_atomic(values[2], _element(context, builder, signature, values), "release", 8)

    return types.void(array, types.intp, types.int64), emit


@intrinsic
def claim(typing: Any, array: Any, position: Any, ticket: Any) -> Any:
    """``claim(array, position, ticket)``: raise a value to `ticket`. True for one thread only."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        element = _element(context, builder, signature, values)
        earlier = builder.atomic_rmw("max", element, values[2], "acq_rel")
        return builder.icmp_signed("<", earlier, values[2])

    return types.boolean(array, types.intp, types.int64), emit
