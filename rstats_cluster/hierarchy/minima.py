"""The least of many values and the first name that has it, found a block of names at a time."""

import numpy as np

from .._runtime.kernel import inline, signed
from .._runtime.lanes import Lanes, bits, broadcast, load, load_first, lowest_bit, smallest, where

UNKNOWN = -1

BLOCK = 8
_PLACES = np.arange(float(BLOCK))

# In each lane: the least value, the first name of its block, and the second least value.
Running = tuple[Lanes, Lanes, Lanes]
# A name, or UNKNOWN if no value is below infinity; its value; and a lower bound for the others.
Minimum = tuple[int, float, float]


@inline
def nothing_yet() -> Running:
    infinite = broadcast(np.inf, BLOCK)
    return infinite, infinite, infinite


@inline
def consider(running: Running, first: int, values: Lanes) -> Running:
    """Take in the values of the names from `first` on. NaN counts as infinity."""
    least, firsts, second = running
    lower = values < least
    loser = where(lower, least, values)
    second = where(loser < second, loser, second)
    return where(lower, values, least), where(lower, first, firsts), second


@inline
def conclude(running: Running) -> Minimum:
    least, firsts, second = running
    value, names = smallest(least), firsts + load(_PLACES, 0, BLOCK)
    name = smallest(where(least == value, names, np.inf))
    runner_up = smallest(where(names == name, second, least))
    return signed(where(value < np.inf, name, UNKNOWN)), value, runner_up


@inline
def first_minimum(
    values: np.ndarray, origin: int, penalty: np.ndarray, first: int, stop: int, floor: float
) -> Minimum:
    """Search ``values[origin + name] + penalty[name]``. `penalty` needs a block of padding.

    The search ends early at `floor`, below which no value lies.
    """
    running = nothing_yet()
    while first < stop:
        block = load_first(values, origin + first, stop - first, BLOCK)
        block += load(penalty, first, BLOCK)
        at_floor = bits(block <= floor)
        if at_floor:
            return first + lowest_bit(at_floor), floor, floor
        running = consider(running, first, block)
        first += BLOCK
    return conclude(running)
