"""fpc's `prediction.strength` (Tibshirani and Walther, 2005)."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._inputs.aliases import Data
from .._inputs.labels import read_labels
from .._rbase.arguments import as_count, as_flag, as_number
from .._rbase.arithmetic.sums import r_mean
from .._rbase.conditions import warn
from .._rbase.printing.number_format import format_number
from .._rbase.result import RList
from .._rbase.shapes import Numbers, Text
from .._rbase.short_names import as_defined
from .._runtime.memory import allocate
from .._runtime.progress import Progress
from ..rng.sampling import draw_rows
from .classifier import Classifier
from .interfaces import INTERFACES, kmeansCBI, run_quickly
from .objects import Subsets


class Predstr(RList):
    """The prediction strength of each number of clusters.

    Attributes
    ----------
    predcorr
        At position k − 1, the strength of each split; None for a k that was not tried.
    mean_pred
        Their means: 1 for one cluster, and NA for any other k that was not tried.
    optimalk
        The largest k whose mean is above `cutoff`.
    method, Gmax, M
        The clustering method's name, the largest k and the count of splits.
    """

    r_class = ("predstr",)
    r_storage = {"predcorr": "list", "Gmax": "double", "M": "double"}
    r_names = ("predcorr", "mean.pred", "optimalk", "cutoff", "method", "Gmax", "M")
    r_shapes = {
        "mean.pred": Numbers(None),
        "method": Text(),
        **dict.fromkeys(("optimalk", "cutoff", "Gmax", "M"), Numbers()),
    }

    predcorr: list[np.ndarray | None]
    mean_pred: np.ndarray
    optimalk: float
    cutoff: float
    method: str
    Gmax: int
    M: int

    def to_text(self, digits: int = 7) -> str:
        def numbers(values: Any) -> str:
            return " ".join(format_number(each, digits) for each in np.ravel(values).tolist())

        lines = {
            "Clustering method": self.method,
            "Maximum number of clusters": numbers(self.Gmax),
            "Resampled data sets": numbers(self.M),
            "Mean pred.str. for numbers of clusters": numbers(self.mean_pred),
            "Cutoff value": numbers(self.cutoff),
            "Largest number of clusters better than cutoff": numbers(self.optimalk),
        }
        return "\n".join(["Prediction strength ", *(f"{a}:  {b} " for a, b in lines.items())])


def prediction_strength(
    xdata: Data,
    Gmin: int = 2,
    Gmax: int = 10,
    M: int = 50,
    clustermethod: Callable[..., Any] = kmeansCBI,
    classification: str = "centroid",
    centroidname: str | None = None,
    cutoff: float = 0.8,
    nnk: int = 1,
    distances: bool | None = None,
    count: bool = False,
    **keywords: Any,
) -> Predstr:
    """Choose k by how well the clusters of half the rows predict those of the other half.

    A cluster scores the share of its pairs that the other half's clusters keep together. A split
    scores the mean of each half's worst cluster.

    Parameters
    ----------
    xdata
        A matrix or data frame; or distances.
    Gmin, Gmax, M
        The least and the most clusters to try, from 2, and how many random splits for each.
    clustermethod
        Called as ``clustermethod(half, k, **keywords)``: an interface such as `claraCBI`, or any
        function that gives a fit or labels.
    classification
        How clusters claim the other half: by the nearest "centroid", the least "averagedist" to
        their members, the nearest farthest member, "fn", or the nearest member, "knn".
    centroidname
        The component of the method's result that holds the centres. By default they are the
        medoids for `claraCBI`, and otherwise the means.
    cutoff
        The mean strength that the chosen k must exceed.
    nnk
        How many neighbours vote under "knn". Only 1 is supported.
    distances
        Whether `xdata` holds distances. By default only a dist does.
    count
        Whether to print each split's number.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.prediction_strength(rs.data("ruspini"), 2, 6, M=20, runs=10).optimalk
    4
    """
    clustermethod, keywords = as_defined(clustermethod, keywords)
    objects = Subsets(xdata, distances)
    least = as_count(Gmin, "'Gmin' must be at least 2, since one cluster always scores 1", 2)
    most = as_count(Gmax, "'Gmax' must be at least 'Gmin'", least)
    if most > objects.count // 2:
        raise ValueError(f"'Gmax' = {most} is more than half of the {objects.count} rows")
    splits = as_count(M, "'M' must be positive")
    cutoff = as_number(cutoff, "invalid 'cutoff' argument")
    count = as_flag(count, "count")
    if as_number(nnk, "invalid 'nnk' argument") != 1:
        raise ValueError(f"'nnk' other than 1 is not supported: got {nnk!r}")
    classifier = Classifier(objects, classification, centroidname, clustermethod, keywords)
    if objects.distances and distances is None:
        warn("R differs: unless given distances = TRUE, it clusters a dist's rows as if data")

    named = clustermethod not in INTERFACES
    strengths = allocate((most - least + 1, splits), "the strengths", "lower 'M'")
    with Progress(None if count else "prediction_strength", strengths.size) as progress:
        for done in range(strengths.size):
            progress.reach(done)
            k, split = least + done // splits, done % splits
            if count:
                print(f"{k}  clusters\n" * (split == 0) + f" Run  {split + 1} ")
            order = draw_rows(objects.count, objects.count)[0]
            halves = order[: len(order) // 2], order[len(order) // 2 :]
            own, claimed = np.empty((2, len(order)), np.int64)
            for rows, others in (halves, halves[::-1]):
                half = objects.take(rows, named)
                fit = run_quickly(clustermethod, half, len(rows), k, **keywords)
                own[rows] = read_labels(fit.partition, "the partition").codes
                others = np.sort(others)  # ties draw random numbers in the order of the data
                claimed[others] = classifier.claim(others, rows, own, fit)
            strengths.flat[done] = _mean(*(_weakest(own[h], claimed[h]) for h in halves))

    means = np.array([1, *[math.nan] * (least - 2), *map(r_mean, strengths)])
    strong = np.flatnonzero(means > cutoff)
    if not len(strong):
        warn(f"no non-missing arguments to max; returning -Inf: no k exceeds cutoff {cutoff:g}")
    return Predstr(
        predcorr=[*[None] * (least - 1), *strengths],
        mean_pred=means,
        optimalk=int(strong[-1]) + 1 if len(strong) else -math.inf,
        cutoff=cutoff,
        method=fit.clustermethod,
        Gmax=most,
        M=splits,
    )


def _mean(first: float, second: float) -> float:
    """R's 11 extra bits hold the exact sum of two numbers of like size, so it rounds only once."""
    alike = min(first, second) * 2**9 > max(first, second)
    return (first + second) / 2 if alike else r_mean(np.array([first, second]))


def _weakest(own: np.ndarray, claimed: np.ndarray) -> float:
    """Return the least share of a cluster's pairs that stay together. A singleton's is 1."""
    cells = own * (claimed.max() + 1) + claimed
    fellows = np.bincount(cells)[cells] - 1
    clusters = zip(np.bincount(own, fellows).tolist(), np.bincount(own).tolist(), strict=True)
    return min(kept / (size * (size - 1)) if size > 1 else 1.0 for kept, size in clusters)
