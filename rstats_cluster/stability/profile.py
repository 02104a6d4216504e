"""A table of what marks each cluster, with the v-test of Lebart, Morineau and Warwick (1984)."""

import math

import numpy as np
import pandas as pd

from .._inputs.aliases import Clusters, Data
from .._inputs.labels import complete_labels, labels_in
from .._inputs.matching import warn_if_reordered
from .._inputs.matrices import as_numeric_matrix
from .._inputs.tables import as_table
from .._rbase.arithmetic.sums import r_mean, r_var
from .._rbase.dist_object import Dist
from .._rbase.names import index_of

_STATISTICS = ("size", "mean", "sd", "min", "max")


def cluster_profile(x: Data, clustering: Clusters) -> pd.DataFrame:
    """Describe each cluster by each variable.

    Parameters
    ----------
    x
        Numeric data, best in its own units rather than as it was scaled for clustering.
    clustering
        A label for each row, or a fit that holds them.

    Returns
    -------
    A row for each cluster and variable, by falling "v_test" within a cluster. "size" counts the
    values that are not NA, which give the "mean", "sd", "min" and "max". "v_test" is how many
    standard errors the mean lies from "overall_mean", had the cluster been drawn at random
    without replacement, and "p_value" its two-sided normal tail. For variables that formed the
    clusters, the two rank the variables and test nothing.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> x = rs.data("USArrests")
    >>> rs.cluster_profile(x, rs.pam(rs.scale(x), 2)).loc[1, ["size", "mean", "v_test"]].round(1)
              size   mean  v_test
    variable
    Assault     20  255.2     5.9
    Murder      20   12.2     5.8
    Rape        20   29.2     4.9
    UrbanPop    20   68.4     1.1
    """
    if isinstance(x, Dist):
        raise TypeError("'x' must hold the variables to describe, not distances")
    x = as_table(x)
    table = as_numeric_matrix(x, refuse_text="'x' must be numeric")
    count, columns = table.values.shape
    if not table.values.size:
        raise ValueError(f"'x' has no values: its shape is {table.values.shape}")
    if cell := table.first(np.isinf(table.values)):
        raise ValueError(f"'x' is infinite in {cell.place}")
    clustering = labels_in(clustering, "'clustering'")
    warn_if_reordered(clustering, x.index if isinstance(x, pd.DataFrame) else None, "clustering")
    codes, levels = complete_labels(clustering, "'clustering'", count)

    order = codes.astype(np.min_scalar_type(len(levels))).argsort(kind="stable")
    ends = np.bincount(codes).cumsum()[:-1]
    overall = np.empty((len(_STATISTICS), 1, columns))
    within = np.empty((len(_STATISTICS), len(levels), columns))
    for position in range(columns):
        column = np.ascontiguousarray(table.values[:, position])
        overall[:, 0, position] = _describe(column)
        within[:, :, position].T[:] = [_describe(part) for part in np.split(column[order], ends)]

    v_test = _v_test(within, overall)
    cells = {
        **dict(zip(_STATISTICS, within, strict=True)),
        "size": within[0].astype(int),
        "overall_mean": np.broadcast_to(overall[1], v_test.shape),
        "v_test": v_test,
        "p_value": np.reshape(
            [math.erfc(abs(v) / math.sqrt(2)) for v in v_test.flat], v_test.shape
        ),
    }
    clusters = np.arange(len(levels)).repeat(columns)
    variables = np.argsort(-v_test, axis=1, kind="stable").ravel()
    names = x.columns if isinstance(x, pd.DataFrame) else index_of(table.column_names)
    index = pd.MultiIndex.from_arrays(
        [levels[clusters], variables + 1 if names is None else names.to_flat_index()[variables]],
        names=["cluster", "variable"],
    )
    return pd.DataFrame({name: each[clusters, variables] for name, each in cells.items()}, index)


def _describe(values: np.ndarray) -> tuple[float, ...]:
    values = values[~np.isnan(values)]
    if not len(values):
        return 0, math.nan, math.nan, math.nan, math.nan
    return len(values), r_mean(values), math.sqrt(r_var(values)), values.min(), values.max()


def _v_test(within: np.ndarray, overall: np.ndarray) -> np.ndarray:
    (size, mean), (count, overall_mean, overall_sd) = within[:2], overall[:3]
    with np.errstate(divide="ignore", invalid="ignore"):
        return (mean - overall_mean) / (overall_sd * np.sqrt((count - size) / (count * size)))
