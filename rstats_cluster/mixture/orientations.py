"""The M-steps of the ellipsoidal models, which must find the components' axes."""

import math

import numpy as np

from .._runtime.kernel import inline, kernel
from .linear_algebra import (
    EPSILON,
    absorb_factor,
    inner,
    multiply,
    polar_factor,
    principal_axes,
    set_identity,
)
from .models import EQUAL, VARYING, Model
from .shapes import (
    change,
    fit_volumes,
    fit_volumes_and_shapes,
    is_singular,
    pool_shapes,
    standardised_spread,
)
from .state import CONVERGED, OUT_OF_ROUNDS, SINGULAR, Limits, Mixture, Scatter


@kernel
def _is_flat(factor: np.ndarray, weight: float, floor: float) -> bool:
    """Judge a covariance by the diagonal of its Cholesky factor."""
    least, most = math.inf, 0.0
    for j in range(len(factor)):
        least, most = min(least, factor[j, j]), max(most, factor[j, j])
    return not least / (math.sqrt(weight) + most) > floor


@kernel
def is_collinear(factor: np.ndarray, share: float) -> bool:
    """Whether the earlier variables leave at most this `share` of some variable's scatter."""
    for j in range(len(factor)):
        if not factor[j, j] ** 2 > share * inner(factor[j], factor[j]):
            return True
    return False


@kernel
def _project(mixture: Mixture, scatter: Scatter) -> None:
    """Give all components the first one's axes, and measure their spreads along them."""
    axes = mixture.axes[0]
    for k in range(len(scatter.factors)):
        multiply(axes, scatter.factors[k], scatter.products[k])
        for i in range(len(axes)):
            scatter.spreads[k, i] = inner(scatter.products[k, i], scatter.products[k, i])
            for j in range(len(axes)):
                mixture.axes[k, i, j] = axes[i, j]


@kernel
def _pool_axes(mixture: Mixture, scatter: Scatter) -> None:
    """Take the axes of the scatters' sum, each over its volume. The sum stays in `squares[0]`."""
    pooled = scatter.squares[0]
    pooled.fill(0.0)
    for k in range(len(scatter.factors)):
        absorb_factor(pooled, scatter.factors[k], 1 / mixture.volumes[k], scatter.block)
    principal_axes(pooled, mixture.axes[0], scatter.spreads[0], scatter.squares[1])
    _project(mixture, scatter)


@inline
def _verdict(objective: float, last: float, scatter: Scatter, limits: Limits) -> int:
    """How an M-step would end if this round were its last."""
    if not math.isfinite(objective) or scatter.stop[0]:
        return SINGULAR
    return CONVERGED if change(objective, last) <= limits.round_tolerance else OUT_OF_ROUNDS


@kernel
def fit_proportional(model: Model, mixture: Mixture, scatter: Scatter, limits: Limits) -> int:
    """EEE, and VEE by turns of the common matrix and the volumes (Celeux and Govaert 1995)."""
    groups, columns = mixture.shapes.shape
    floor = math.sqrt(limits.eps)
    for k in range(groups):
        if model.volume == VARYING and is_collinear(scatter.factors[k], EPSILON):
            return SINGULAR
    mixture.volumes.fill(1.0)
    ending, last = OUT_OF_ROUNDS, math.inf
    for _ in range(limits.rounds):
        _pool_axes(mixture, scatter)
        pool_shapes(mixture, scatter, True)
        fit_volumes(model, mixture, scatter)
        weight = objective = 0.0
        for k in range(groups):
            weight += scatter.weights[k]
            objective += columns * scatter.weights[k] * (1 + math.log(mixture.volumes[k]))
        if model.volume == EQUAL:
            return SINGULAR if _is_flat(scatter.squares[0], weight, floor) else CONVERGED
        ending, last = _verdict(objective, last, scatter, limits), objective
        if ending != OUT_OF_ROUNDS:
            break
    return SINGULAR if is_singular(mixture, floor) else ending


@inline
def _least(values: np.ndarray) -> float:
    least = math.inf
    for value in values:
        least = min(least, value)
    return least


@kernel
def _turn_axes(mixture: Mixture, scatter: Scatter, bound_shapes: bool) -> None:
    """One of Browne and McNicholas's (2014) two majorisation steps for the common axes.

    It bounds either the scatters or the inverse shapes by their largest eigenvalues.
    """
    axes, target = mixture.axes[0], scatter.squares[0]
    size = len(axes)
    target.fill(0.0)
    for k in range(len(scatter.factors)):
        shape_bound = 1 / _least(mixture.shapes[k]) if bound_shapes else 0.0
        scatter_bound = 0.0 if bound_shapes else scatter.largest[k]
        for i in range(size):
            weight = 1 / mixture.shapes[k, i] - shape_bound
            for j in range(size):
                scattered = inner(scatter.products[k, i, : j + 1], scatter.factors[k, j])
                target[i, j] += weight * (scattered - scatter_bound * axes[i, j])
    polar_factor(target, axes, scatter.squares[2 + bound_shapes], scatter.squares[1])
    _project(mixture, scatter)


@kernel
def fit_common_axes(model: Model, mixture: Mixture, scatter: Scatter, limits: Limits) -> int:
    """EVE and VVE, from the axes and shapes of the last M-step."""
    groups, floor = len(scatter.factors), math.sqrt(limits.eps)
    for k in range(groups):
        set_identity(scatter.squares[0])
        values = scatter.spreads[k]
        principal_axes(scatter.factors[k], scatter.squares[0], values, scatter.squares[1])
        if not values[-1] >= floor:
            return SINGULAR
        scatter.largest[k] = values[0]
    set_identity(scatter.squares[2])
    set_identity(scatter.squares[3])
    _project(mixture, scatter)
    ending, last = OUT_OF_ROUNDS, math.inf
    for _ in range(limits.rounds):
        _turn_axes(mixture, scatter, False)
        _turn_axes(mixture, scatter, True)
        fit_volumes_and_shapes(model, mixture, scatter, limits, False)
        objective = 0.0
        for k in range(groups):
            objective += standardised_spread(mixture, scatter, k)
        ending, last = _verdict(objective, last, scatter, limits), objective
        if ending != OUT_OF_ROUNDS:
            break
    return SINGULAR if is_singular(mixture, floor) else ending


@kernel
def fit_own_axes(
    model: Model, mixture: Mixture, scatter: Scatter, limits: Limits, first: bool
) -> int:
    """EEV, VEV, EVV and VVV: each component takes the axes of its own scatter."""
    floor = math.sqrt(limits.eps)
    unconstrained = model.volume == VARYING and model.shape == VARYING
    for k in range(len(scatter.factors)):
        if unconstrained and _is_flat(scatter.factors[k], scatter.weights[k], floor):
            return SINGULAR
        principal_axes(scatter.factors[k], mixture.axes[k], scatter.spreads[k], scatter.squares[1])
    ending = fit_volumes_and_shapes(model, mixture, scatter, limits, first)
    if model.shape == EQUAL:
        floor = limits.eps
    return SINGULAR if not unconstrained and is_singular(mixture, floor) else ending
