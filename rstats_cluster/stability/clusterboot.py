"""fpc's `clusterboot` (Hennig, 2007)."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .. import plotting
from .._inputs.aliases import Data
from .._rbase.arguments import as_count, as_flag, as_number, match_option
from .._rbase.arithmetic.sums import r_mean
from .._rbase.arrays import NamedVector
from .._rbase.conditions import warn
from .._rbase.lazy_method import lazy_method
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from .._rbase.shapes import Clusters, Count, Flags, Numbers, Part, Sizes, Text
from .._rbase.short_names import as_defined
from .._runtime.memory import allocate
from .._runtime.progress import Progress
from ..rng.sampling import draw_rows, sample_int
from ..rng.seeding import seeded
from .interfaces import INTERFACES, Clustering, run_method, run_quickly
from .objects import Subsets

_SUPPORTED = ("boot", "subset")
_SCHEMES = ("boot", "jitter", "subset", "bojit", "noise")
_FIGURES = ("result", "mean", "brd", "recover")


class _Schemes(Part):
    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        for scheme in np.ravel(value).tolist():
            Text("boot", "subset").read(scheme, name, sizes)
        return value


class Clboot(RList):
    """How well each cluster comes back when the rows are resampled.

    Attributes
    ----------
    result, partition, nc
        The clustering of all the rows, its labels and its count of clusters.
    bootresult
        For each cluster and replicate, the Jaccard index of its best match.
    bootmean, bootbrd, bootrecover
        Each cluster's mean index, and how often it dissolved and was recovered.
    subsetresult, subsetmean, subsetbrd, subsetrecover
        The same for subsets. The figures of a scheme that was not run are None.
    """

    r_class = ("clboot",)
    r_partial = True  # R has more ways to resample
    r_storage = {"B": "double"}
    r_shapes = {
        "partition": Clusters(None),
        "nc": Count(),
        "B": Count(),
        "clustermethod": Text(),
        "bootmethod": _Schemes(),
        "multipleboot": Flags(),
        **{
            scheme + figure: Numbers("k", optional=True)
            for scheme in ("boot", "subset")
            for figure in ("mean", "brd", "recover")
        },
    }

    result: Clustering
    partition: NamedVector
    nc: int
    clustermethod: str
    B: int
    bootmethod: str | list[str]
    multipleboot: bool
    bootresult: np.ndarray | None
    bootmean: np.ndarray | None

    plot = lazy_method(lambda: plotting.plot_clboot)

    def to_text(self, digits: int = 7) -> str:
        lines = [
            "* Cluster stability assessment *",
            f"Cluster method:  {self.clustermethod} ",
            "Full clustering results are given as parameter result",
            "of the clusterboot object, which also provides further statistics",
            "of the resampling results.",
            f"Number of resampling runs:  {self.B} \n",
            f"Number of clusters found in data:  {self.nc} \n",
        ]
        boot = "bootstrap" if self.multipleboot else "bootstrap (omitting multiple points)"
        for scheme in np.ravel(self.bootmethod):
            title = f" Clusterwise Jaccard {boot if scheme == 'boot' else 'subsetting'} mean:"
            for heading, figure in (
                (title, "mean"),
                ("dissolved:", "brd"),
                ("recovered:", "recover"),
            ):
                lines += [heading, to_text(getattr(self, scheme + figure), digits)]
        return "\n".join(lines)


def clusterboot(
    data: Data,
    B: int = 100,
    distances: bool | None = None,
    bootmethod: str | Sequence[str] = "boot",
    bscompare: bool = True,
    multipleboot: bool = False,
    jittertuning: None = None,
    noisetuning: None = None,
    subtuning: int | None = None,
    clustermethod: Callable[..., Any] | None = None,
    noisemethod: bool = False,
    count: bool = True,
    showplots: bool = False,
    dissolution: float = 0.5,
    recover: float = 0.75,
    seed: int | None = None,
    datatomatrix: bool = True,
    **keywords: Any,
) -> Clboot:
    """Cluster resampled rows again, and score how well each original cluster comes back.

    Parameters
    ----------
    data, distances
        A matrix or data frame, or distances; and which it is. By default only a dist is distances.
    B
        How many replicates for each scheme.
    bootmethod
        "boot" to draw rows with replacement, "subset" to draw `subtuning` of them without (half,
        by default), or a list of both.
    multipleboot, bscompare
        Whether a row that is drawn twice is clustered twice, and if so whether it counts twice in
        the Jaccard index.
    clustermethod
        Called as ``clustermethod(rows, **keywords)``: an interface such as `kmeansCBI`, or any
        function that gives a fit or labels.
    count
        Whether to print each replicate's number.
    dissolution, recover
        A cluster dissolves at an index up to the first, and is recovered above the second.
    seed
        If given, it acts as `set_seed` first, and other threads' draws do not disturb the call.
    datatomatrix
        False hands the method a frame's rows as they are, with any text and categories.
    jittertuning, noisetuning, noisemethod, showplots
        Not supported.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("ruspini")
    >>> rs.clusterboot(x, 20, clustermethod=rs.claraCBI, k=4, seed=1, count=False).bootmean
    array([1., 1., 1., 1.])
    """
    if clustermethod is None:
        raise TypeError('argument "clustermethod" is missing, with no default: try kmeansCBI')
    clustermethod, keywords = as_defined(clustermethod, keywords)
    schemes = [
        match_option(each, (), "unsupported 'bootmethod'", in_full=_SUPPORTED)
        for each in np.ravel(bootmethod).tolist() or [""]
    ]
    _refuse_unsupported(
        jittertuning=jittertuning is not None,
        noisetuning=noisetuning is not None,
        noisemethod=as_flag(noisemethod, "noisemethod"),
        showplots=as_flag(showplots, "showplots"),
    )
    objects = Subsets(data, distances, as_given=not as_flag(datatomatrix, "datatomatrix"))
    replicates, count = as_count(B, "'B' must be positive"), as_flag(count, "count")
    multipleboot, bscompare = as_flag(multipleboot, "multipleboot"), as_flag(bscompare, "bscompare")
    if isinstance(dissolution, bool):
        raise TypeError(
            "invalid 'dissolution' argument: expected a number. As in R, diss= is short for it; "
            "for dissimilarities pass distances=True"
        )
    dissolution = as_number(dissolution, "invalid 'dissolution' argument")
    recover = as_number(recover, "invalid 'recover' argument")
    subset_size = objects.count // 2
    if subtuning is not None:
        subset_size = as_count(subtuning, "'subtuning' must be positive")
    if subset_size > objects.count:
        raise ValueError(f"'subtuning' = {subset_size} is more than the {objects.count} rows")
    if multipleboot and not bscompare and "boot" in schemes:
        warn("R differs: with bscompare = FALSE it compares only a few rows, not each row once")

    def replicate(scheme: str) -> np.ndarray:
        if scheme == "subset":
            rows = draw_rows(objects.count, subset_size)[0]
        else:
            rows = np.asarray(sample_int(objects.count, replace=True), np.int64) - 1
            rows = rows if multipleboot else pd.unique(rows)
        fit = run_quickly(clustermethod, objects.take(rows, named), len(rows), **keywords)
        found = _members(fit, len(rows))
        if multipleboot and not bscompare:
            rows, first = np.unique(rows, return_index=True)
            found = found[:, first]
        return _best_jaccard(original.take(rows, axis=1), found)

    figures: dict[str, Any] = {scheme + name: None for scheme in _SCHEMES for name in _FIGURES}
    steps = len(schemes) * replicates
    with seeded(seed), Progress(None if count else "clusterboot", steps) as progress:
        whole = run_method(clustermethod, objects.whole(), objects.count, **keywords)
        whole["nccl"] = whole.nc
        original, named = _members(whole, objects.count), clustermethod not in INTERFACES
        for position, scheme in enumerate(schemes):
            indices = allocate((len(original), replicates), "the Jaccard indices", "lower 'B'")
            for done in range(replicates):
                progress.reach(position * replicates + done)
                if count:
                    print(f"{scheme} {done + 1} ")
                indices[:, done] = replicate(scheme)
            figures[f"{scheme}result"] = indices
            figures[f"{scheme}mean"] = np.array([r_mean(row) for row in indices])
            figures[f"{scheme}brd"] = (indices <= dissolution).sum(axis=1)
            figures[f"{scheme}recover"] = (indices > recover).sum(axis=1)
    return Clboot(
        result=whole,
        partition=whole.partition,
        nc=whole.nc,
        nccl=whole.nc,
        clustermethod=whole.clustermethod,
        B=replicates,
        noisemethod=False,
        bootmethod=schemes if len(schemes) > 1 else schemes[0],
        multipleboot=multipleboot,
        dissolution=dissolution,
        recover=recover,
        **figures,
    )


def _refuse_unsupported(**asked: bool) -> None:
    for name, wanted in asked.items():
        if wanted:
            raise ValueError(f"'{name}' is not supported: leave it at its default")


def _members(fit: Clustering, count: int) -> np.ndarray:
    """Return a row for each cluster, which is True for its members. Clusters may overlap."""
    if not len(fit.clusterlist) or any(np.shape(each) != (count,) for each in fit.clusterlist):
        raise ValueError(f"'clusterlist' must hold a vector of {count} logicals for each cluster")
    return np.array(fit.clusterlist, bool)


def _best_jaccard(original: np.ndarray, found: np.ndarray) -> np.ndarray:
    """Return each original cluster's best index, which is 0 if none of its rows was drawn."""
    shared = original.astype(float) @ found.T.astype(float)
    either = np.add.outer(original.sum(axis=1), found.sum(axis=1)) - shared
    return (shared / np.maximum(either, 1)).max(axis=1)
