"""Merges clusters of variables, each named by its lowest member, cheapest pair first."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from ..._runtime.memory import require_memory
from ..._runtime.progress import Progress
from ..merges import Merges
from .components import first_component, homogeneity

# Costs that differ by less are tied, so that LAPACK's rounding does not shape the tree.
_TIE = 1e-13


class Criterion(Protocol):
    def join(self, a: int, b: int, members: np.ndarray) -> np.ndarray:
        """Merge `b` into `a`, and return lower bounds on the union's costs with every name."""

    def cost(self, a: int, b: int, members: np.ndarray) -> float:
        """Return the cost of merging two clusters, which together have these `members`."""


class LostHomogeneity:
    """λ(A) + λ(B) − λ(AB), where λ is the largest eigenvalue of the correlation matrix.

    λ(AB) is at most the larger eigenvalue of [[λ(A), s], [s, λ(B)]], where s² sums the squared
    correlations between A and B. That bound spares most of the eigenvalue problems.
    """

    def __init__(self, variables: np.ndarray, correlations: np.ndarray) -> None:
        self._variables, self._correlations = variables, correlations
        self._squares = correlations**2
        self._own = np.ones(len(variables))

    def join(self, a: int, b: int, members: np.ndarray) -> np.ndarray:
        own, squares = self._own, self._squares
        own[a] = self._homogeneity(members)
        squares[a] = squares[:, a] = squares[a] + squares[b]
        return (own[a] + own) / 2 - np.sqrt(((own[a] - own) / 2) ** 2 + squares[a])

    def cost(self, a: int, b: int, members: np.ndarray) -> float:
        return self._own[a] + self._own[b] - self._homogeneity(members)

    def _homogeneity(self, members: np.ndarray) -> float:
        if len(members) > self._variables.shape[1]:
            return homogeneity(self._variables[members])
        return np.linalg.eigvalsh(self._correlations[members[:, None], members])[-1]


class ComponentCorrelation:
    """1 − |r| between the clusters' first principal components."""

    def __init__(self, variables: np.ndarray, correlations: np.ndarray) -> None:
        self._variables, self._scores = variables, variables.copy()

    def join(self, a: int, b: int, members: np.ndarray) -> np.ndarray:
        self._scores[a] = first_component(self._variables[members])
        return 1 - abs(self._scores @ self._scores[a])

    def cost(self, a: int, b: int, members: np.ndarray) -> float:
        return 1 - abs(self._scores[a] @ self._scores[b])


CRITERIA: dict[str, Callable[[np.ndarray, np.ndarray], Criterion]] = {
    "homogeneity": LostHomogeneity,
    "correlation": ComponentCorrelation,
}


def merge_variables(variables: np.ndarray, criterion_name: str) -> Merges:
    """Ties go to the pair with the lowest first name, and then the lowest second name."""
    count = len(variables)
    require_memory(40 * count**2, f"clustering {count:,} variables", "use fewer")
    correlations = variables @ variables.T
    criterion = CRITERIA[criterion_name](variables, correlations)
    costs = 1 - abs(correlations)
    np.fill_diagonal(costs, np.inf)
    exact = np.ones((count, count), bool)
    floors = costs.min(axis=1)  # no cost in a row is lower
    owner = np.arange(count)
    merges = Merges(np.empty((count - 1, 2), np.int64), np.empty(count - 1))

    height = 0.0
    with Progress("hclustvar", count) as progress:
        for step in range(count - 1):
            progress.reach(step)
            while True:
                a, b = _cheapest(costs, floors)
                members = np.flatnonzero((owner == a) | (owner == b))
                if exact[a, b]:
                    break
                costs[a, b] = costs[b, a] = max(costs[a, b], criterion.cost(a, b, members))
                exact[a, b] = True
            height = height if abs(costs[a, b] - height) <= _TIE else costs[a, b]
            merges.pairs[step], merges.heights[step] = (a, b), height

            owner[members] = a
            bounds = np.where(costs[a] < np.inf, criterion.join(a, b, members), np.inf)
            bounds[b] = costs[b] = costs[:, b] = np.inf
            costs[a] = costs[:, a] = bounds
            exact[a] = exact[:, a] = False
            np.minimum(floors, bounds, out=floors)
            floors[a], floors[b] = bounds.min(), np.inf
    return merges


def _cheapest(costs: np.ndarray, floors: np.ndarray) -> tuple[int, int]:
    """Find the first pair that ties with the least cost, raising any stale `floors` on the way."""
    while True:
        lowest = floors.argmin()
        limit = floors[lowest] + _TIE
        a = int(np.argmax(floors <= limit))
        stale = floors[lowest], floors[a]
        floors[lowest], floors[a] = costs[lowest].min(), costs[a].min()
        if (floors[lowest], floors[a]) == stale:
            return a, int(np.argmax(costs[a] <= limit))
