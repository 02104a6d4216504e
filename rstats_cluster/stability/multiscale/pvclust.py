"""The pvclust package's `pvclust`."""

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data, Number, Numbers
from ..._inputs.matrices import as_numeric_vector
from ..._rbase.arguments import as_count, as_flag
from ..._rbase.arithmetic.rounding import r_round
from ..._rbase.conditions import warn
from ..._runtime.progress import Progress
from ...hierarchy.hclust import hclust
from ...hierarchy.linkages import LINKAGES
from ...hierarchy.tree import Hclust
from ...rng.seeding import seeded
from .counting import Bootstrap
from .measures import DistanceFunction, read_measure
from .msfit import Mslist, fit_curve, warn_if_few_scales
from .result import EDGE_COLUMNS, Pvclust

_SCALES = 0.5 + np.arange(10) * 0.1  # the bits of R's seq(0.5, 1.4, by = 0.1)
_WEIGHTED_ABOVE = 10


def pvclust(
    data: Data,
    method_hclust: str = "average",
    method_dist: str | DistanceFunction = "correlation",
    use_cor: str = "pairwise.complete.obs",
    nboot: Number = 1000,
    parallel: bool | int = False,
    r: Numbers | None = None,
    store: bool = False,
    weight: bool = False,
    iseed: Number | None = None,
    quiet: bool = False,
) -> Pvclust:
    """Cluster the **columns** of `data`, and find each cluster's support by resampling the rows.

    Parameters
    ----------
    method_hclust
        One of R's linkages in `hclust`.
    method_dist
        "correlation", 1 − r; "abscor", 1 − |r|; "uncentered", 1 − cos; a method of `dist`; or a
        function that takes a sample of the rows and returns the distances between its columns.
    use_cor
        The `use` of `cor`.
    nboot
        The number of samples at each scale.
    parallel
        It changes nothing: the samples are always those of R without it.
    r
        The scales: sample sizes relative to the data's. By default 0.5, 0.6, …, 1.4.
    store
        Whether to keep every sample's tree.
    weight
        As in R, it changes nothing for scales up to 10. It is refused with larger ones.
    iseed
        A seed, which acts as `set_seed` before the call.
    quiet
        Whether to print nothing.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.pvclust(rs.data("mtcars"), nboot=100, iseed=1, quiet=True)
    >>> fit.count.loc[1].tolist()
    [57, 65, 53, 51, 68, 61, 60, 65, 75, 68]
    >>> print(fit.edges.loc[1, "au"].round(4))
    0.751
    """
    nboot = as_count(nboot, "invalid 'nboot'")
    store, quiet = as_flag(store, "store"), as_flag(quiet, "quiet")
    if as_flag(parallel, "parallel") and iseed is not None:
        warn("R differs: in parallel it draws other samples; these are those of parallel = FALSE")
    with seeded(iseed):
        measure = read_measure(data, method_dist, use_cor)
        tree = hclust(measure.whole, method_hclust)
        if tree.method not in LINKAGES:
            raise ValueError(f'pvclust takes only R\'s linkages, not "{tree.method}"')
        sizes = _sample_sizes(r, measure.rows)
        scales = sizes / measure.rows
        if as_flag(weight, "weight") and scales.max() > _WEIGHTED_ABOVE:
            raise ValueError(f"'weight' is not supported with r above {_WEIGHTED_ABOVE}: omit it")
        bootstrap = Bootstrap(measure, tree, callable(method_dist), store)
        counts, trees = _resample(bootstrap, sizes, nboot, quiet)

    # Every tree has the root, whose count is thus that of the samples that gave one.
    used = counts[-1] > 0
    valid = counts[-1, used]
    warn_if_few_scales(len(sizes))
    fits = Mslist(fit_curve(each / valid, scales[used], valid) for each in counts[:, used])
    merges = pd.RangeIndex(1, len(fits) + 1)
    edges = [[*fit.p.tolist(), *fit.se.tolist(), *fit.coef.tolist(), fit.pchi] for fit in fits]
    return Pvclust(
        hclust=tree,
        edges=pd.DataFrame(edges, merges, EDGE_COLUMNS),
        count=pd.DataFrame(counts, merges, [f"r{i + 1}" for i in range(len(sizes))]),
        msfit=fits,
        nboot=np.full(len(sizes), float(nboot)),
        r=scales,
        store=trees,
    )


def _sample_sizes(r: Numbers | None, rows: int) -> np.ndarray:
    scales = _SCALES if r is None else as_numeric_vector(r, "invalid scale parameter(r)")
    sizes = pd.unique(np.floor(rows * scales))
    if len(scales) == 1 and scales[0] > 0 and rows:
        if scales[0] != 1:
            warn("Relative sample size r is set to 1.0. AU p-values are not calculated")
        return np.array([rows])
    if len(sizes) < 2 or not ((sizes >= 1) & (sizes < 2**31)).all():
        raise ValueError(
            "invalid scale parameter(r): it must give several sample sizes from 1 to 2147483647, "
            f"but {scales.tolist()} of {rows} rows gives {sizes.tolist()}"
        )
    return sizes.astype(np.int64)


def _resample(
    bootstrap: Bootstrap, sizes: np.ndarray, nboot: int, quiet: bool
) -> tuple[np.ndarray, list[list[Hclust | None]]]:
    counts = np.zeros((bootstrap.leaves - 1, len(sizes)), np.int64)
    trees: list[list[Hclust | None]] = [[] for _ in sizes]
    done = 0
    with Progress("pvclust" if quiet else None, nboot * len(sizes)) as progress:
        for i, size in enumerate(sizes.tolist()):
            scale = r_round(size / bootstrap.measure.rows, 2)
            if not quiet:
                print(f"Bootstrap (r = {scale})... ", end="", flush=True)
            for drawn, found, stored in bootstrap.run(size, nboot):
                counts[:, i] += found
                trees[i] += stored
                progress.reach(done := done + drawn)
            if not quiet:
                print("Done.")
            if omitted := nboot - counts[-1, i]:
                warn(
                    f"inappropriate distance matrices are omitted in computation: {omitted} of "
                    f"{nboot} at r = {scale} have NA. R differs: it counts them against every "
                    "cluster; msfit(count / nboot, r, nboot) gives its values"
                )
    return counts, trees
