"""The portable arithmetic against the hardware's 80-bit type."""

import numpy as np
import pytest

from rstats_cluster._rbase.arithmetic import extended
from rstats_cluster._rbase.arithmetic.running_sum import ZERO, extended_sum, running_sum
from rstats_cluster._runtime.kernel import inline, kernel

pytestmark = pytest.mark.skipif(
    np.finfo(np.longdouble).nmant != 63, reason="needs the 80-bit long double of x86-64"
)

COUNT = 400_000


def awkward_numbers(seed, spread, count=COUNT):
    """Significands that are random, or runs of ones and zeros, which make ties and carries."""
    rng = np.random.default_rng(seed)
    bits = np.zeros(count, np.uint64)
    for _ in range(4):
        step = np.uint64(1) << rng.choice([*range(64), *[0, 1, 10, 11] * 8], count).astype("u8")
        bits += step * rng.integers(-1, 2, count).astype(np.uint64)
    bits = np.where(rng.random(count) < 0.3, rng.integers(0, 2**64, count, np.uint64), bits)
    signed = (bits | np.uint64(2**63)).astype(np.longdouble) * rng.choice([-1, 1], count)
    return np.ldexp(signed, rng.integers(-spread, spread + 1, count) - 63)


def as_pairs(numbers):
    high = numbers.astype(float)
    return np.column_stack([high, (numbers - high).astype(float)])


def apply(operation, a, b):
    @kernel
    def each(a, b, out):
        for i in range(len(out)):
            out[i, 0], out[i, 1] = operation((a[i, 0], a[i, 1]), (b[i, 0], b[i, 1]))

    out = np.empty_like(a)
    each(a, b, out)
    return out


def assert_equal(pairs, expected):
    np.testing.assert_array_equal(pairs[:, 0].astype(np.longdouble) - expected, -pairs[:, 1])


@inline
def root_of_first(a, b):
    return extended.square_root(a)


@pytest.mark.parametrize("spread", [1, 40])
@pytest.mark.parametrize("name", ["add", "subtract", "multiply", "divide"])
def test_operations_round_as_the_hardware_does(name, spread):
    ours, theirs = getattr(extended, name), getattr(np, name)
    a, b = awkward_numbers(1, spread), awkward_numbers(2, spread)
    first = apply(ours, as_pairs(a), as_pairs(b))
    assert_equal(first, theirs(a, b))
    # Results are not always split as `as_pairs` splits them, and must serve as operands too.
    assert_equal(apply(ours, first, as_pairs(b)), theirs(theirs(a, b), b))


@inline
def difference_of_highs(a, b):
    return extended.difference(a[0], b[0])


@pytest.mark.parametrize("spread", [1, 40])
def test_difference_of_doubles(spread):
    a, b = as_pairs(awkward_numbers(1, spread)), as_pairs(awkward_numbers(2, spread))
    assert_equal(apply(difference_of_highs, a, b), a[:, 0].astype(np.longdouble) - b[:, 0])


def test_square_root():
    a = np.abs(awkward_numbers(3, 5))
    assert_equal(apply(root_of_first, as_pairs(a), as_pairs(a)), np.sqrt(a))


@inline
def scaled_to_float(a, exponent):
    return extended.to_float(a, int(exponent[0])), 0.0


@pytest.mark.parametrize("exponent", [0, -1022, -1030, -1074, 1023])
def test_rounds_once_to_double(exponent):
    a = awkward_numbers(4, 3)
    with np.errstate(over="ignore"):
        expected = np.ldexp(a, exponent).astype(float)
    ours = apply(scaled_to_float, as_pairs(a), np.full((COUNT, 2), float(exponent)))
    np.testing.assert_array_equal(ours[:, 0], expected)


@inline
def pair_at(pairs, i):
    return pairs[i, 0], pairs[i, 1]


add_pairs = running_sum(pair_at)


@kernel
def sum_pairs(pairs):
    return add_pairs(ZERO, pairs, len(pairs))


@kernel
def sum_in_kernel(values):
    return extended_sum(values)


@pytest.mark.parametrize("spread", [0, 8, 40])
@pytest.mark.parametrize("sign", [np.abs, np.positive])
def test_running_sums_keep_all_64_bits(sign, spread):
    for terms in sign(awkward_numbers(5, spread)).reshape(-1, 200):
        high, low, _ = sum_pairs(as_pairs(terms))
        assert np.longdouble(high) + low == np.cumsum(terms)[-1]


@pytest.mark.parametrize("exponent", [0, -1060, -1010, 900, 1015])
def test_sums_of_doubles_across_the_whole_range(exponent):
    rows = np.ldexp(awkward_numbers(6, 7, 100_000), exponent).astype(float).reshape(-1, 50)
    with np.errstate(over="ignore"):
        expected = np.cumsum(rows, axis=1, dtype=np.longdouble)[:, -1].astype(float)
    np.testing.assert_array_equal([sum_in_kernel(row) for row in rows], expected)


def test_a_long_sum_whose_low_part_alone_passes_a_power_of_two():
    values = np.full(10_000_000, 2.0**-53 - 2.0**-63)
    values[0], values[-1] = 2 - 2.0**-30 - 2.0**-40, -2
    assert sum_in_kernel(values) == np.cumsum(values, dtype=np.longdouble)[-1]
