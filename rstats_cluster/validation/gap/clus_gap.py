"""R's `clusGap`."""

import math
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data
from ..._inputs.matrices import as_numeric_matrix
from ..._inputs.tables import as_table
from ..._rbase.arguments import as_count, as_flag, as_number, match_arg
from ..._rbase.arithmetic.sums import column_means, r_var
from ..._rbase.missing import NAN
from ..._runtime.memory import allocate, require_memory
from ..._runtime.progress import Progress
from ...rng.distributions import runif
from ...transform.principal_axes import singular_axes
from .clusterers import partitions_by
from .dispersion import dispersions
from .result import ClusGap

_SPACES = ("scaledPCA", "original")
_BAD_K = "K.max >= 2 is not TRUE"
_DOTS_A_LINE = 50


def clusGap(
    x: Data,
    FUNcluster: Callable[..., Any],
    K_max: int,
    B: int = 100,
    d_power: float = 1,
    spaceH0: str = "scaledPCA",
    verbose: bool = False,
    **keywords: Any,
) -> ClusGap:
    """Compare how tightly the data cluster with how tightly uniform noise does, for each k.

    Parameters
    ----------
    x
        A matrix or data frame without NA.
    FUNcluster
        Called as ``FUNcluster(array, k, **keywords)`` for k from 2. It returns a label for each
        row, or a result that holds them as "cluster" or "clustering", as `kmeans` and `pam` do.
    K_max, B
        The largest k, and the number of reference sets of noise.
    d_power
        The power of the Euclidean distances in the dispersion. The original paper has 2.
    spaceH0
        The noise fills the data's box along its principal components ("scaledPCA") or along its
        columns ("original").
    verbose
        Whether to print R's dots in place of a progress bar.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> gap = rs.clusGap(rs.data("ruspini"), rs.kmeans, 6, B=20, nstart=10)
    >>> rs.maxSE(gap.Tab["gap"], gap.Tab["SE.sim"])
    4
    """
    if not callable(FUNcluster):
        raise TypeError(f"is.function(FUNcluster) is not TRUE: got {FUNcluster!r}")
    data = _checked_data(x)
    asked = as_number(K_max, _BAD_K)
    K_max = as_count(K_max, _BAD_K, minimum=2)
    replicates = as_count(B, "'B' has to be a positive integer")
    if replicates != B:
        raise ValueError(f"'B' has to be a positive integer: got {B!r}")
    power = as_number(d_power, "invalid 'd.power'")
    if not math.isfinite(power):
        raise ValueError(f"invalid 'd.power': expected a finite number, got {d_power!r}")
    spaceH0, verbose = match_arg(spaceH0, _SPACES), as_flag(verbose, "verbose")
    require_memory(16 * K_max * len(data), f"{K_max:,} partitions", "lower 'K_max'")
    simulated = allocate((replicates, K_max), "the reference dispersions", "lower 'B'")

    def log_dispersions(points: np.ndarray) -> list[float]:
        labels = np.zeros((K_max, len(points)), np.int64)
        labels[1:] = partitions_by(FUNcluster, points, range(2, K_max + 1), keywords)
        # NumPy's logarithm can differ from the C library's, which R uses.
        return [math.log(w) if w else -math.inf for w in dispersions(points, labels, power)]

    def say(text: str) -> None:
        if verbose:
            print(text, end="", flush=True)

    with Progress(None if verbose else "clusGap", replicates + 1) as progress:
        say(f"Clustering k = 1,2,..., K.max (= {asked:g}): .. ")
        observed = log_dispersions(data)
        say(f'done\nBootstrapping, b = 1,2,..., B (= {replicates})  [one "." per sample]:\n')
        references = _references(data, rotated=spaceH0 == "scaledPCA")
        for done in range(1, replicates + 1):
            progress.reach(done)
            simulated[done - 1] = log_dispersions(next(references))
            say(f". {done} \n" if done % _DOTS_A_LINE == 0 or done == replicates else ".")

    name = getattr(FUNcluster, "__name__", type(FUNcluster).__name__)
    return ClusGap(
        Tab=_table(np.array(observed), simulated),
        call=f"clusGap(x = x, FUNcluster = {name}, K.max = {K_max}, B = {replicates})",
        spaceH0=spaceH0,
        n=len(data),
        B=replicates,
        FUNcluster=FUNcluster,
    )


def _checked_data(x: Any) -> np.ndarray:
    x = as_table(x)
    table = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    if np.ndim(x) != 2:
        raise ValueError("length(dim(x)) == 2 is not TRUE: 'x' must be a matrix or data frame")
    if not table.values.size:
        raise ValueError(f"'x' has no values: its shape is {table.values.shape}")
    usable = np.abs(table.values) < math.sqrt(sys.float_info.max) / (8 * table.values.size)
    if cell := table.first(~usable):
        finite = math.isfinite(cell.value)
        problem = "distances would overflow" if finite else "infinite or missing values"
        raise ValueError(f"{problem} in 'x': {cell}")
    return np.ascontiguousarray(table.values)


def _references(x: np.ndarray, rotated: bool) -> Iterator[np.ndarray]:
    """Draw data sets that fill the box around `x` uniformly, one column after another."""
    means = column_means(x)
    box = x - means
    if rotated:
        axes = singular_axes(box).directions
        box = box @ axes
    low, high = (np.repeat(ends, len(x)) for ends in (box.min(axis=0), box.max(axis=0)))
    while True:
        noise = runif(box.size, low, high).reshape(box.shape, order="F")
        yield np.add(noise @ axes.T if rotated else noise, means, order="C")


def _table(observed: np.ndarray, simulated: np.ndarray) -> pd.DataFrame:
    expected = column_means(simulated)
    variances = np.array([r_var(column) for column in simulated.T])
    with np.errstate(invalid="ignore"):  # with a cluster for each row, both logarithms are −Inf
        gap = expected - observed
    gap[np.isnan(gap)] = NAN
    errors = np.sqrt((1 + 1 / len(simulated)) * variances)
    return pd.DataFrame({"logW": observed, "E.logW": expected, "gap": gap, "SE.sim": errors})
