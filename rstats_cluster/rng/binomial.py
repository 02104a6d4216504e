"""Binomial draws by inversion, or by algorithm BTPE.

Kachitvichyanukul and Schmeiser, Communications of the ACM 31, 1988. Both count the rarer outcome,
whose chance `p` is at most a half.
"""

import math
from typing import NamedTuple

import numpy as np

from .._rbase.missing import NAN
from .._runtime.kernel import inline, kernel, signed
from .twister import uniform

_HUGE_SIZE = 2**31 - 1
# A draw is marked with this fraction if an overflow makes R accept or reject another candidate.
_DIFFERS_FROM_R = 0.5

_LARGE_MEAN = 30
_LONGEST_SEARCH = 111


class Plan(NamedTuple):
    """What inversion needs, or else BTPE's hat: a triangle, parallelograms on it, and two tails."""

    chance_of_zero: float
    mode: int
    half_width: float
    thickness: float  # of the parallelograms
    left_rate: float
    right_rate: float
    body: float  # this and the next are running totals of the hat's area
    with_left_tail: float
    area: float


@inline
def plan_binomial(size: float, prob: float) -> Plan:
    p = min(prob, 1 - prob)
    q, peak = 1 - p, size * p + p
    if not _LARGE_MEAN <= size * p < _HUGE_SIZE:
        return Plan(q if size == 1 else q**size, 0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    mode, half_width = int(peak), int(2.195 * math.sqrt(size * p * q) - 4.6 * q) + 0.5
    left, right = mode + 0.5 - half_width, mode + 0.5 + half_width
    thickness = 0.134 + 20.5 / (15.3 + mode)
    left_rate = _tail_rate((peak - left) / (peak - left * p))
    right_rate = _tail_rate((right - peak) / (right * q))
    body = half_width * (1 + thickness + thickness)
    with_left_tail = body + thickness / left_rate
    area = with_left_tail + thickness / right_rate
    return Plan(0.0, mode, half_width, thickness, left_rate, right_rate, body, with_left_tail, area)


@inline
def binomial(state: np.ndarray, size: float, prob: float, plan: Plan) -> float:
    """From `_HUGE_SIZE` trials on, return minus the uniform whose quantile is the draw."""
    if not (0 <= size < math.inf and size == np.floor(size) and 0 <= prob <= 1):
        return NAN
    if size == 0 or prob == 0 or prob == 1:
        return size if prob else 0.0
    if size >= _HUGE_SIZE:
        return -uniform(state)
    p, differs = min(prob, 1 - prob), False
    if size * p < _LARGE_MEAN:
        count = _by_inversion(state, size, p, plan.chance_of_zero)
    else:
        count, differs = _by_rejection(state, size, p, plan)
    return (size - count if prob > 0.5 else count) + _DIFFERS_FROM_R * differs


@inline
def _step_ratio(size: float, p: float, count: int) -> float:
    """Return the chance of `count` over that of one fewer."""
    odds = p / (1 - p)
    return odds * (size + 1) / count - odds


@inline
def _by_inversion(state: np.ndarray, size: float, p: float, chance_of_zero: float) -> int:
    while True:
        left, chance = uniform(state), chance_of_zero
        for count in range(_LONGEST_SEARCH + 1):
            if left < chance:
                return count
            left -= chance
            chance *= _step_ratio(size, p, count + 1)


@inline
def _by_rejection(state: np.ndarray, size: float, p: float, plan: Plan) -> tuple[int, bool]:
    _, mode, half_width, thickness, left_rate, right_rate, body, with_left_tail, area = plan
    centre = mode + 0.5
    left, right = centre - half_width, centre + half_width
    differs = False
    while True:
        u = uniform(state) * area
        v = uniform(state)
        if u <= half_width:
            return int(centre - half_width * v + u), differs
        if u <= body:
            x = left + (u - half_width) / thickness
            height = v * thickness + 1 - abs(centre - x) / half_width
            if not 0 < height <= 1:
                continue
        elif u <= with_left_tail:
            x, height = left + math.log(v) / left_rate, v * (u - body) * left_rate
        else:
            x, height = right - math.log(v) / right_rate, v * (u - with_left_tail) * right_rate
        count = int(x)
        if 0 <= count <= size:
            square = (count - mode) ** 2
            accepted = _is_under_curve(size, p, mode, count, height, square)
            if square > 2**31:  # R holds minus the square in 32 bits
                wrapped = -signed(np.int32(-square))
                differs |= accepted != _is_under_curve(size, p, mode, count, height, wrapped)
            if accepted:
                return count, differs


@inline
def _tail_rate(slope: float) -> float:
    return slope * (1 + slope / 2)


@kernel
def _is_under_curve(
    size: float, p: float, mode: int, count: int, height: float, squared_gap: int
) -> bool:
    """Whether `height` is at most the chance of `count` over that of the mode."""
    gap, variance = abs(count - mode), size * p * (1 - p)
    if gap <= 20 or gap >= variance / 2 - 1:
        ratio = 1.0
        for between in range(mode + 1, count + 1):
            ratio *= _step_ratio(size, p, between)
        for between in range(count + 1, mode + 1):
            ratio /= _step_ratio(size, p, between)
        return height <= ratio

    level, normal = math.log(height), -squared_gap / (2 * variance)
    margin = gap / variance * ((gap * (gap / 3 + 0.625) + 0.1666666666666) / variance + 0.5)
    if not normal - margin <= level <= normal + margin:
        return level < normal
    mode_hits, mode_misses = mode + 1.0, size + 1 - mode
    hits, misses = count + 1.0, size + 1 - count
    # R adds all four corrections, though Stirling's series would subtract the last two.
    return level <= (
        (mode + 0.5) * math.log(mode_hits / hits)
        + (size - mode + 0.5) * math.log(mode_misses / misses)
        + (count - mode) * math.log(misses * p / (hits * (1 - p)))
        + _stirling(mode_hits)
        + _stirling(mode_misses)
        + _stirling(hits)
        + _stirling(misses)
    )


@inline
def _stirling(z: float) -> float:
    square = z * z
    return (13860 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / z / 166320
