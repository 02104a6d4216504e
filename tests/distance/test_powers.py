"""The shortcuts for powers, against the C library's `pow` and against exact arithmetic."""

import math
from decimal import Decimal, localcontext

import numpy as np
import pytest

from rstats_cluster._runtime.kernel import kernel
from rstats_cluster._runtime.lanes import load, store
from rstats_cluster.distance.powers import r_power
from rstats_cluster.distance.precise_powers import precise_power

EXPONENTS = [1e-9, 0.1, 1 / 3, 0.5, 1 / 1.7, 1.5, 1.7, 3, math.pi, 7.5, 31.5, 31.9, 32]


@kernel
def fill_powers(bases, exponent, out):
    for i in range(0, len(bases), 8):
        store(out, i, r_power(load(bases, i, 8), exponent))


@kernel
def fill_pairs(bases, exponent, highs, lows):
    for i in range(0, len(bases), 8):
        high, low = precise_power(load(bases, i, 8), exponent)
        store(highs, i, high)
        store(lows, i, low)


def bases(count, exponent, decades):
    """Half are near 1, and half have powers that spread over so many decades on either side."""
    rng = np.random.default_rng(count)
    spread = rng.uniform(-decades, decades, count // 2) / max(exponent, 1)
    return np.concatenate([rng.uniform(0.5, 2, count // 2), 10**spread])


def c_power(base, exponent):
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.inf


@pytest.mark.parametrize("exponent", EXPONENTS)
def test_precise_power_keeps_its_bound(exponent):
    x = bases(400, exponent, 269)
    highs, lows = np.empty_like(x), np.empty_like(x)
    fill_pairs(x, float(exponent), highs, lows)
    with localcontext(prec=40):
        for base, high, low in zip(x.tolist(), highs.tolist(), lows.tolist(), strict=True):
            error = Decimal(high) + Decimal(low) - (+Decimal(base)) ** Decimal(exponent)
            assert abs(error) < math.ulp(high) / 250


@pytest.mark.parametrize("exponent", [*EXPONENTS, 40.3])
def test_r_power_gives_the_bits_of_pow(exponent):
    edges = [0, 1, math.inf, math.nan, 5e-324, 2e-308, 1.7e308, 2**0.5]
    x = np.concatenate(
        [bases(40_000, exponent, 308), bases(4000, 1, 308), edges, np.arange(800) // 3]
    )
    out = np.empty_like(x)
    fill_powers(x, float(exponent), out)
    np.testing.assert_array_equal(out, [c_power(base, exponent) for base in x.tolist()])
