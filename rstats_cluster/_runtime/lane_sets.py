"""Sets of lanes, as `bits` makes them: integers in which bit i stands for lane i.

So ``a & b`` is the intersection, ``a & ~b`` the difference, and an empty set is false.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from .kernel import inline


@inline
def only(lane: int) -> int:
    return 1 << lane


@inline
def before(lane: int) -> int:
    return (1 << lane) - 1


@inline
def after(lane: int) -> int:
    return -2 << lane


class _Walk(types.SimpleIteratorType):
    """Points at the set of the lanes that are still to come."""


register_model(_Walk)(models.OpaqueModel)


@intrinsic
def each_lane(typing: Any, lanes: Any) -> Any:
    """``for lane in each_lane(lanes)``: the members of a set, from the lowest."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(cgutils.alloca_once_value(builder, values[0]), cgutils.voidptr_t)

    return _Walk("each_lane", types.int64)(types.int64), emit


@lower_builtin("iternext", _Walk)
@iternext_impl(RefType.UNTRACKED)
def _take_lowest(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    place = builder.bitcast(values[0], context.get_value_type(types.int64).as_pointer())
    left = builder.load(place)
    result.set_valid(cgutils.is_not_null(builder, left))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), place)
