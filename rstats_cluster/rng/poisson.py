"""Poisson draws by inversion, or by algorithm PD (Ahrens and Dieter, ACM TOMS 8, 1982)."""

import math

import numpy as np

from .._rbase.missing import NAN
from .._runtime.kernel import inline, kernel
from .exponential import standard_exponential
from .normal_quantile import polynomial, standard_normal
from .twister import uniform

_LARGE_MEAN = 10
_LONGEST_SEARCH = 35
_FACTORIALS = np.array([math.factorial(k) for k in range(10)], float)
_NORMAL_PEAK = 1 / math.sqrt(2 * math.pi)
# (ln(1 + v) − v) / v² near 0, highest power first.
_LOG_SERIES = (0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5)


@inline
def first_chances(mean: float, unused: float) -> tuple[float, ...]:
    """Return the chances of the lowest counts, which inversion passes without a branch."""
    zero = math.exp(-mean) if mean < _LARGE_MEAN else 0.0
    one = zero * mean
    two = one * (mean / 2)
    three = two * (mean / 3)
    four = three * (mean / 4)
    five = four * (mean / 5)
    six = five * (mean / 6)
    return zero, one, two, three, four, five, six, six * (mean / 7)


@inline
def poisson(state: np.ndarray, mean: float, unused: float, chances: tuple[float, ...]) -> float:
    if not 0 <= mean < math.inf:
        return NAN
    if mean >= _LARGE_MEAN:
        return _by_normal(state, mean)
    return _by_inversion(state, mean, chances) if mean else 0.0


@inline
def _by_inversion(state: np.ndarray, mean: float, chances: tuple[float, ...]) -> float:
    target, total, passed = uniform(state), 0.0, 0
    for chance in chances:
        total += chance
        passed += target > total
    if target <= total:
        return float(passed)
    # One flat loop: the compiler would do all the divisions of a nested one in advance.
    count, chance = len(chances) - 1.0, chances[-1]
    while target > total:
        count += 1
        chance *= mean / count
        total += chance
        if count > _LONGEST_SEARCH:
            target, count, chance, total = uniform(state), 0.0, chances[0], chances[0]
    return count


@inline
def _by_normal(state: np.ndarray, mean: float) -> float:
    """Round a normal draw down. Where that is too likely, correct it from a Laplace hat."""
    spread = math.sqrt(mean)
    count = np.floor(mean + spread * standard_normal(state))
    if count >= np.floor(mean - 1.1484):
        return count
    if count >= 0:
        u, gap = uniform(state), mean - count
        if 6 * mean * mean * u >= gap * gap * gap:
            return count
        exact, exact_power, normal, normal_power = _chances(mean, spread, count)
        if normal - u * normal <= exact * math.exp(exact_power - normal_power):
            return count
    while True:
        depth = standard_exponential(state)
        side = 2 * uniform(state) - 1
        deviate = 1.8 + depth if side >= 0 else 1.8 - depth
        if deviate > -0.6744:
            count = np.floor(mean + spread * deviate)
            exact, exact_power, normal, normal_power = _chances(mean, spread, count)
            excess = exact * math.exp(exact_power + depth) - normal * math.exp(normal_power + depth)
            if 0.1069 / mean * abs(side) <= excess:
                return count


@kernel
def _chances(mean: float, spread: float, count: float) -> tuple[float, float, float, float]:
    """Return the Poisson and the discrete normal chance, each as a factor and a power of e."""
    gap = mean - count
    if count < len(_FACTORIALS):
        exact, exact_power = mean**count / _FACTORIALS[int(count)], -mean
    else:
        share, stirling = gap / count, 1 / (12 * count)
        if abs(share) > 0.25:
            exact_power = count * math.log(1 + share) - gap
        else:
            exact_power = count * share * share * polynomial(_LOG_SERIES, share)
        exact = _NORMAL_PEAK / math.sqrt(count)
        exact_power -= stirling - 4.8 * stirling**3

    first = 1 / (24 * mean)
    second = 0.3 * first * first
    third = first * second / 7
    square = ((0.5 - gap) / spread) ** 2
    series = (third * square + second - 15 * third) * square + first - 6 * second + 45 * third
    series = series * square + 1 - first + 3 * second - 15 * third
    return exact, exact_power, _NORMAL_PEAK / spread * series, -square / 2
