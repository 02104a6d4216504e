"""Fits every model with every number of components, on several threads, and keeps the best."""

import math
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .._runtime.memory import aligned_empty, require_memory
from .._runtime.options import settings
from .._runtime.progress import Progress
from .._runtime.threads import SLICE_WORK, run_slices, run_watched
from .control import limits_of
from .em import e_step, run_em
from .initialization import Initialization
from .linear_algebra import EPSILON
from .models import IDENTITY, fitted_name, model_of, parameter_count
from .orientations import is_collinear
from .starts import Partitions, starting_partitions
from .state import CONVERGED, SINGULAR, Limits, Mixture, Scatter, by_lanes, new_state

# One component is singular if a column keeps less of its variance than this, given the others.
_ROUNDING_NOISE = 1e-26
# No other test applies to it, so data in tiny units keep their likelihood, as in R.
_ONE_COMPONENT = Limits(0.0, 1e-5, 0.0, 2, 1, False)
_NEVER_REFITTED = ("VEE", "EVE", "VVE", "VEV")


class Fit(NamedTuple):
    name: str
    groups: int
    ending: int
    loglik: float
    df: int
    bic: float
    mixture: Mixture
    z: np.ndarray  # G × n, padded

    @property
    def key(self) -> tuple[str, int]:
        return fitted_name(self.name, self.groups), self.groups


def rank(bic: float, groups: int, name: str) -> tuple[float, int, str]:
    """The best fit sorts first: ties go to fewer components, then to the alphabet."""
    return -bic, groups, name


class ModelSearch:
    """Holds the data, and the scores of the fits so far.

    `rival` is the model and G that win instead of `best` if rounding breaks ties in another way.
    """

    def __init__(self, values: np.ndarray, start: Initialization, limits: Limits) -> None:
        subset, self._merges = start
        self.count, self.columns = values.shape
        self.limits, self.uses_subset = limits, subset is not None
        self.x = by_lanes(values)
        self.start_values = values if subset is None else values[subset]
        self.start_x = self.x if subset is None else by_lanes(self.start_values)
        self.stop = np.zeros(1, np.int64)
        self.scores: dict[tuple[str, int], tuple[float, int]] = {}
        self.best: Fit | None = None
        self.rival: tuple[str, int] | None = None
        self._done = 0
        self._lock = threading.Lock()

    def run(self, names: Sequence[str], counts: Sequence[int], label: str | None) -> None:
        """Record each fit's BIC and ending, under its `fitted_name` and its G."""
        firsts = {(fitted_name(name, k), k): name for k in counts for name in sorted(names)[::-1]}
        # The dearest fits go first, so that the threads finish together.
        jobs = [(name, k) for (_, k), name in firsts.items()][::-1]
        rotated = any(model_of(name).orientation != IDENTITY for name in names)
        cells = max(counts) * (self.count + 3 * rotated * self.columns**2)
        require_memory(
            8 * cells * (min(settings.threads, len(jobs)) + 2),
            f"mixtures of {max(counts):,} components",
            "use fewer components, rows or threads",
        )

        def fit_all() -> None:
            starts = starting_partitions(self.start_values, counts, self._merges, self.stop)
            partitions = next(starts)
            self._fit_each(jobs, partitions, self._record)
            while not (self.rival or self.stop[0]) and (other := next(starts, None)):
                changed = [job for job in jobs if (other[job[1]] != partitions[job[1]]).any()]
                self.rival = self._other_winner(changed, other)

        with Progress(label, sum(groups for _, groups in jobs)) as progress:
            run_watched(fit_all, lambda: progress.reach(self._done), lambda: self.stop.fill(1))
        self.stop.fill(0)

    def _fit_each(
        self, jobs: list[tuple[str, int]], partitions: Partitions, record: Callable[[Fit], None]
    ) -> None:
        def fit_some(first: int, last: int) -> None:
            for name, groups in jobs[first:last]:
                if not self.stop[0]:
                    record(self._fit(name, groups, partitions[groups]))

        run_slices(fit_some, len(jobs), len(jobs) * SLICE_WORK, None)

    def _other_winner(
        self, jobs: list[tuple[str, int]], partitions: Partitions
    ) -> tuple[str, int] | None:
        """Redo the `jobs` from other partitions, and return the winner if it is not `best`."""
        bics = {fit: bic for fit, (bic, _) in self.scores.items()}
        self._fit_each(jobs, partitions, lambda fit: bics.update({fit.key: fit.bic}))
        ranks = [rank(bic, k, name) for (name, k), bic in bics.items() if not math.isnan(bic)]
        if self.best is None or not ranks:
            return None
        _, groups, name = min(ranks)
        is_tie = bics[name, groups] == bics[self.best.key]
        return None if is_tie else (name, groups)

    def final_mixture(self, fit: Fit) -> tuple[Mixture, bool]:
        """Take one more M-step where mclust does, and say so. The memberships stay."""
        drift = fit.mixture.proportions - fit.z.sum(axis=1) / self.count
        is_due = self.uses_subset or drift @ drift > math.sqrt(EPSILON)
        if fit.groups == 1 or fit.name in _NEVER_REFITTED or not is_due:
            return fit.mixture, False
        limits = limits_of({"equalPro": self.limits.equal_proportions})
        mixture, _, ending = self._m_step(fit.name, self.x, self.count, fit.z.copy(), limits)
        return (mixture, True) if ending >= 0 else (fit.mixture, False)

    def _m_step(
        self, name: str, x: np.ndarray, count: int, z: np.ndarray, limits: Limits
    ) -> tuple[Mixture, Scatter, int]:
        mixture, scatter, _, ending = self._em(name, x, count, z, limits._replace(iterations=1))
        # Outside EM, and only there, mclust's EEE refuses a component of a single row.
        return (
            mixture,
            scatter,
            SINGULAR if name == "EEE" and scatter.weights.min() <= 1 else ending,
        )

    def _em(
        self, name: str, x: np.ndarray, count: int, z: np.ndarray, limits: Limits
    ) -> tuple[Mixture, Scatter, float, int]:
        model = model_of(fitted_name(name, len(z)))
        state = new_state(len(z), self.columns, model.orientation != IDENTITY, self.stop)
        return *state, *run_em(x, count, z, model, *state, limits)

    def _fit(self, name: str, groups: int, labels: np.ndarray) -> Fit:
        limits, loglik, ending = self.limits, math.nan, CONVERGED
        if groups == 1:
            labels, limits = np.zeros(self.count), _ONE_COMPONENT
        z = by_lanes(labels[:, None] == np.arange(groups))
        if groups > 1 and self.uses_subset:
            mixture, scatter, ending = self._m_step(name, self.start_x, len(labels), z, limits)
            z = aligned_empty((groups, self.x.shape[1]))
            if ending >= 0:
                e_step(self.x, self.count, z, mixture, scatter.block, self.stop)
        if ending >= 0:
            mixture, scatter, loglik, ending = self._em(name, self.x, self.count, z, limits)
        if groups == 1 and is_collinear(scatter.factors[0], _ROUNDING_NOISE):
            ending = SINGULAR
        df = parameter_count(name, self.columns, groups, limits.equal_proportions)
        bic = math.nan if ending < 0 else 2 * loglik - df * math.log(self.count)
        return Fit(name, groups, ending, loglik, df, bic, mixture, z)

    def _record(self, fit: Fit) -> None:
        with self._lock:
            self.scores[fit.key] = fit.bic, fit.ending
            self._done += fit.groups
            if fit.ending >= 0:
                rivals = filter(None, (self.best, fit))
                self.best = min(rivals, key=lambda each: rank(each.bic, each.groups, each.name))
