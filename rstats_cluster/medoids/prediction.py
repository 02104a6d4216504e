"""`predict` for the results of `pam` and `clara`."""

from functools import partial
from typing import Any

import numpy as np

from .._inputs.dask_collections import label_rows
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._inputs.new_rows import read_new_rows, refuse_cells
from .._rbase.arguments import match_arg
from .._rbase.arrays import NamedVector
from .._rbase.generics import predict
from ..distance.daisy.metrics import interval_metric
from ..distance.metrics import Metric
from ..neighbors.nearest_centers import nearest_centers, require_placed
from .clara_metrics import CLARA_METRICS, compared_values
from .clara_result import Clara
from .pam_result import Pam

_PAM_METRICS = ("euclidean", "manhattan")


@predict.register
def predict_pam(object: Pam, newdata: Any = None, *, metric: str | None = None) -> NamedVector:
    """Give each new row the cluster of its nearest medoid, by the fit's metric and scaling.

    Of equally near medoids the earliest row wins, as in the fit. `metric` replaces the fit's.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.predict(rs.pam(rs.data("ruspini"), 4), {"x": [20, 70], "y": [60, 20]})
    [1] 1 4
    """
    if newdata is None:
        return object.clustering.copy()
    if np.ndim(object.medoids) < 2:
        raise ValueError("a pam of dissimilarities has no columns to compare 'newdata' with")
    _require_data(object)
    name = _metric_of(object) if metric is None else match_arg(metric, _PAM_METRICS)
    measure = interval_metric(name, np.empty(0))
    return _predict(object, newdata, np.argsort(object.id_med), name, measure)


@predict.register
def predict_clara(object: Clara, newdata: Any = None) -> NamedVector:
    """Give each new row the cluster of its first nearest medoid, by the fit's metric and scaling.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.predict(rs.clara(rs.data("xclara"), 3), [[10, 10], [70, -10]])
    [1] 1 3
    """
    if newdata is None:
        return object.clustering.copy()
    _require_data(object)
    name, order = object["diss"].Metric, np.arange(len(object.i_med))
    return _predict(object, newdata, order, name, CLARA_METRICS[name].labelling)


def _require_data(fit: Pam | Clara) -> None:
    if fit.get("data") is None:
        raise ValueError(
            "predict needs a fit made with keep_data=True: only its data tell how it was scaled"
        )


def _predict(fit: Pam | Clara, newdata: Any, order: np.ndarray, name: str, metric: Metric) -> Any:
    # Lazy data have no `attrs`, so a fit on them keeps its own.
    owner, attribute = (fit, "scaling") if hasattr(type(fit), "scaling") else (fit.data, "attrs")
    scaling = getattr(owner, attribute, {})
    medoids = as_numeric_matrix(fit.medoids)
    if scaling and attribute == "attrs":
        # A fit from R also has these if its input was scaled already, as its medoids then are.
        rows = np.asarray(fit.data)[fit["id.med" if isinstance(fit, Pam) else "i.med"] - 1]
        scaling = {} if np.array_equal(rows, medoids.values, equal_nan=True) else scaling
    return label_rows(partial(_nearest_medoids, medoids, scaling, order, name, metric), newdata)


def _nearest_medoids(
    medoids: Matrix, scaling: Any, order: np.ndarray, name: str, metric: Metric, newdata: Any
) -> NamedVector:
    """Ties go to the cluster that comes first in `order`."""
    new = read_new_rows(newdata, medoids)
    refuse_cells(new, np.isinf(new.values))
    rows, centers = (
        compared_values(name, _scaled(scaling, each.values)) for each in (new, medoids)
    )
    gaps = bool(np.isnan(rows).any() or np.isnan(centers).any())
    owners, distances = nearest_centers(rows, centers[order], metric, [True], gaps=gaps)
    require_placed(new, distances)
    return NamedVector((order + 1)[owners], names=new.row_names)


def _scaled(attrs: Any, x: np.ndarray) -> np.ndarray:
    """Standardise as the fit did, which ignored any column that was constant."""
    if "scaled:scale" not in attrs:
        return x
    spreads = np.asarray(attrs["scaled:scale"])
    with np.errstate(over="ignore"):
        return (x - np.asarray(attrs["scaled:center"])) / np.where(spreads > 0, spreads, np.nan)


def _metric_of(fit: Pam) -> str:
    """From 100 rows on, R's result does not name its metric, but its clusters' radii show it."""
    if fit.diss is not None:
        if (name := fit.diss.Metric) not in _PAM_METRICS:
            raise fit._invalid("diss", f"its 'Metric' is {name!r}, which pam does not use")
        return str(name)
    data = as_numeric_matrix(fit.data).values
    data = np.where(np.isinf(data), np.nan, data)
    medoids, gaps = data[fit.id_med - 1], bool(np.isnan(data).any())

    def explains(name: str) -> bool:
        distances = nearest_centers(data, medoids, interval_metric(name, data), gaps=gaps)[1]
        radii = np.zeros(len(medoids))
        np.maximum.at(radii, np.asarray(fit.clustering) - 1, distances)
        return np.array_equal(radii, fit.clusinfo["max_diss"])

    names = list(filter(explains, _PAM_METRICS))
    if len(names) == 1 or (names and data.shape[1] == 1):
        return names[0]
    raise ValueError("this fit does not show its metric: pass metric='euclidean' or 'manhattan'")
