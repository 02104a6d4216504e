"""The EM algorithm for Gaussian mixtures (Dempster, Laird and Rubin 1977).

The data `x` are p × n and the memberships `z` are G × n, both padded with zeros to whole lanes.
"""

import math

import numpy as np

from .._runtime.kernel import inline, kernel
from .._runtime.lanes import (
    broadcast,
    lane_sum,
    load,
    multiply_add,
    sqrt,
    store,
    where,
)
from .linear_algebra import WIDTH, absorb, dot
from .models import EQUAL, IDENTITY, VARYING, Model
from .orientations import fit_common_axes, fit_own_axes, fit_proportional
from .shapes import change, fit_volumes_and_shapes, is_singular
from .state import BLOCK, EMPTY, OUT_OF_ITERATIONS, SINGULAR, Limits, Mixture, Scatter

_LOG_2PI = math.log(2 * math.pi)
_LOG_2_HIGH, _LOG_2_LOW = 0.6931471803691238, 1.9082149292705877e-10
_ROUNDER = 1.5 * 2**52 + 1023  # adding it leaves a biased exponent in the lowest bits
_TAYLOR = tuple(1 / math.factorial(power) for power in range(13, -1, -1))
_UNDERFLOW = -708.0
# A smaller membership adds nothing to a scatter but subnormal products, which are slow.
_NEGLIGIBLE = 1e-200


@inline
def _exp(value: float) -> float:
    """The exponential of a value up to 0, in a form that the compiler can vectorise."""
    rounded = value * (1 / math.log(2)) + _ROUNDER
    twos = rounded - _ROUNDER
    rest = value - twos * _LOG_2_HIGH - twos * _LOG_2_LOW
    series = 0.0
    for coefficient in _TAYLOR:
        series = multiply_add(series, rest, coefficient)
    power = np.int64(np.float64(rounded).view(np.int64) << 52).view(np.float64)
    return where(value < _UNDERFLOW, 0.0, series * power)


@kernel
def _log_densities(
    x: np.ndarray, start: int, mixture: Mixture, k: int, block: np.ndarray, out: np.ndarray
) -> None:
    """Write component k's weighted log density for the rows from `start`."""
    columns, volume = len(x), mixture.volumes[k]
    peak = math.log(mixture.proportions[k]) - columns * (_LOG_2PI + math.log(volume)) / 2
    out.fill(peak)
    for j in range(columns):
        for i in range(0, len(out), WIDTH):
            store(block[j], i, load(x[j], start + i, WIDTH) - mixture.means[k, j])
    for axis in range(columns):
        weight = -0.5 / (volume * mixture.shapes[k, axis])
        for i in range(0, len(out), WIDTH):
            if mixture.axes.size:
                along = broadcast(0.0, WIDTH)
                for j in range(columns):
                    along = multiply_add(load(block[j], i, WIDTH), mixture.axes[k, axis, j], along)
            else:
                along = load(block[axis], i, WIDTH)
            store(out, i, multiply_add(along * weight, along, load(out, i, WIDTH)))


@kernel
def e_step(
    x: np.ndarray, count: int, z: np.ndarray, mixture: Mixture, block: np.ndarray, stop: np.ndarray
) -> float:
    """Write the memberships of `count` rows, and return their log-likelihood."""
    loglik = 0.0
    for start in range(0, count, BLOCK):
        if stop[0]:
            break
        end = min(start + BLOCK, x.shape[1])
        for k in range(len(z)):
            _log_densities(x, start, mixture, k, block, z[k, start:end])
        highest, totals = block[0, : end - start], block[1, : end - start]
        highest.fill(-math.inf)
        totals.fill(0.0)
        for k in range(len(z)):
            own = z[k, start:end]
            for i in range(len(own)):
                highest[i] = where(own[i] > highest[i], own[i], highest[i])
        for k in range(len(z)):
            own = z[k, start:end]
            for i in range(len(own)):
                own[i] = _exp(own[i] - highest[i])
                totals[i] += own[i]
        for i in range(0, end - start, WIDTH):
            scale = 1.0 / load(totals, i, WIDTH)
            for k in range(len(z)):
                store(z[k], start + i, load(z[k], start + i, WIDTH) * scale)
        # Totals lie between 1 and G, so the product of a few needs only one logarithm.
        for first in range(0, min(end, count) - start, WIDTH):
            logs, product = 0.0, 1.0
            for i in range(first, min(first + WIDTH, count - start)):
                logs, product = logs + highest[i], product * totals[i]
            loglik += logs + math.log(product)
    for k in range(len(z)):
        z[k, count:].fill(0.0)
    return loglik


@kernel
def _measure(x: np.ndarray, own: np.ndarray, k: int, mixture: Mixture, scatter: Scatter) -> None:
    """Find component k's weight, mean and scatter from its memberships, `own`."""
    columns, length = x.shape
    total = broadcast(0.0, WIDTH)
    for i in range(0, length, WIDTH):
        total += load(own, i, WIDTH)
    scatter.weights[k] = lane_sum(total)
    for j in range(columns):
        mixture.means[k, j] = dot(x[j], own, length) / scatter.weights[k]
    scatter.factors[k].fill(0.0)
    scatter.spreads[k].fill(0.0)
    block = scatter.block
    for start in range(0, length, BLOCK):
        if scatter.stop[0]:
            break
        size = min(BLOCK, length - start)
        for i in range(0, size, WIDTH):
            membership = load(own, start + i, WIDTH)
            root = sqrt(where(membership > _NEGLIGIBLE, membership, 0.0))
            for j in range(columns):
                store(block[j], i, (load(x[j], start + i, WIDTH) - mixture.means[k, j]) * root)
        if scatter.factors.size:
            absorb(scatter.factors[k], block, size)
        else:
            for j in range(columns):
                scatter.spreads[k, j] += dot(block[j], block[j], size)


@kernel
def run_em(
    x: np.ndarray,
    count: int,
    z: np.ndarray,
    model: Model,
    mixture: Mixture,
    scatter: Scatter,
    limits: Limits,
) -> tuple[float, int]:
    """Iterate from the memberships `z`. Return the log-likelihood and how the fit ended."""
    loglik, worst = math.inf, 0
    for iteration in range(limits.iterations):
        for k in range(len(z)):
            _measure(x, z[k], k, mixture, scatter)
            weight = scatter.weights[k]
            if not weight > math.sqrt(limits.eps):
                return math.nan, EMPTY
            mixture.proportions[k] = 1 / len(z) if limits.equal_proportions else weight / count
        # The M-step is chosen here because each further level of calls adds seconds to compile.
        if model.orientation == IDENTITY:
            ending = fit_volumes_and_shapes(model, mixture, scatter, limits, iteration == 0)
            ending = SINGULAR if is_singular(mixture, limits.eps) else ending
        elif model.orientation == VARYING:
            ending = fit_own_axes(model, mixture, scatter, limits, iteration == 0)
        elif model.shape == EQUAL:
            ending = fit_proportional(model, mixture, scatter, limits)
        else:
            ending = fit_common_axes(model, mixture, scatter, limits)
        if ending < 0:
            return math.nan, ending
        worst = max(worst, ending)
        last, loglik = loglik, e_step(x, count, z, mixture, scatter.block, scatter.stop)
        if not math.isfinite(loglik) or scatter.stop[0]:
            return math.nan, SINGULAR
        if change(loglik, last) <= limits.tolerance:
            return loglik, worst
    return loglik, max(worst, OUT_OF_ITERATIONS)
