"""The volumes and shapes that best fit each component's spreads along given axes."""

import math

import numpy as np

from .._runtime.kernel import inline, kernel
from .models import EQUAL, IDENTITY, Model
from .state import CONVERGED, OUT_OF_ROUNDS, Limits, Mixture, Scatter


@inline
def change(new: float, old: float) -> float:
    return abs(new - old) / (1 + abs(new))


@kernel
def set_shape(shape: np.ndarray, spreads: np.ndarray) -> float:
    """Divide spreads by their geometric mean, and return how far that moves the `shape`."""
    logs = 0.0
    for spread in spreads:
        logs += math.log(spread)
    mean, moved = math.exp(logs / len(spreads)), 0.0
    for j in range(len(spreads)):
        value = spreads[j] / mean
        moved = max(moved, change(value, shape[j]))
        shape[j] = value
    return moved


@kernel
def pool_shapes(mixture: Mixture, scatter: Scatter, by_volume: bool) -> float:
    """Give all components one shape, and return how far it moved."""
    groups, columns = mixture.shapes.shape
    pooled = scatter.block[0, :columns]
    for j in range(columns):
        pooled[j] = 0.0
        for k in range(groups):
            pooled[j] += scatter.spreads[k, j] / (mixture.volumes[k] if by_volume else 1.0)
    moved = set_shape(mixture.shapes[0], pooled)
    for k in range(1, groups):
        for j in range(columns):
            mixture.shapes[k, j] = mixture.shapes[0, j]
    return moved


@inline
def standardised_spread(mixture: Mixture, scatter: Scatter, k: int) -> float:
    total = 0.0
    for j in range(mixture.shapes.shape[1]):
        total += scatter.spreads[k, j] / mixture.shapes[k, j]
    return total


@kernel
def fit_volumes(model: Model, mixture: Mixture, scatter: Scatter) -> float:
    """Fit the volumes to the current shapes, and return how far they moved."""
    groups, columns = mixture.shapes.shape
    spread = weight = moved = 0.0
    for k in range(groups):
        own = standardised_spread(mixture, scatter, k)
        spread, weight = spread + own, weight + scatter.weights[k]
        volume = own / (columns * scatter.weights[k])
        moved = max(moved, change(volume, mixture.volumes[k]))
        mixture.volumes[k] = volume
    if model.volume == EQUAL:
        for k in range(groups):
            mixture.volumes[k] = spread / (columns * weight)
    return moved


@kernel
def is_singular(mixture: Mixture, floor: float) -> bool:
    for k in range(len(mixture.volumes)):
        for j in range(mixture.shapes.shape[1]):
            if not (mixture.volumes[k] > floor and floor < mixture.shapes[k, j] < math.inf):
                return True
    return False


@kernel
def fit_volumes_and_shapes(
    model: Model, mixture: Mixture, scatter: Scatter, limits: Limits, first: bool
) -> int:
    """`first` says that no earlier M-step has left a shape to start from."""
    if model.shape == EQUAL and model.volume != EQUAL:
        if first and model.orientation != IDENTITY:
            pool_shapes(mixture, scatter, False)
        # mclust allows VEI one round more than its limit.
        for _ in range(limits.rounds + (model.orientation == IDENTITY)):
            moved = fit_volumes(model, mixture, scatter)
            moved = max(moved, pool_shapes(mixture, scatter, True))
            if moved <= limits.round_tolerance or is_singular(mixture, limits.eps):
                return CONVERGED
            if scatter.stop[0]:
                break
        return OUT_OF_ROUNDS
    if model.shape == EQUAL:
        pool_shapes(mixture, scatter, False)
    elif model.shape != IDENTITY:
        for k in range(len(mixture.shapes)):
            set_shape(mixture.shapes[k], scatter.spreads[k])
    fit_volumes(model, mixture, scatter)
    return CONVERGED
