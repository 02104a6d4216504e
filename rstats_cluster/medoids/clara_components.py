"""Builds the components of a `clara` fit."""

from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

from .._rbase.names import RowNames, index_of, names_at, r_names
from ..distance.dissimilarity import Dissimilarity
from ..distance.pairwise import pairwise
from .clara_metrics import CLARA_METRICS
from .clara_settings import ClaraSettings
from .description import silhouette_info
from .trials import Trial

_CLUSINFO = pd.Index(["size", "max_diss", "av_diss", "isolation"])


class Found(NamedTuple):
    """What the passes over all the rows found, by cluster number."""

    medoids: np.ndarray
    clustering: Any
    sizes: np.ndarray
    largest: np.ndarray
    means: np.ndarray
    sample_names: np.ndarray | None
    sample_labels: np.ndarray


class GivenRows(Protocol):
    def rows(self, chosen: Any, /) -> Any: ...


def components(
    settings: ClaraSettings, best: Trial, found: Found, given: GivenRows
) -> dict[str, Any]:
    """Return all but `data`."""
    medoids, clustering, sizes, largest, means, names, labels = found
    clusinfo = np.column_stack([sizes, largest, means, _isolation(best, medoids, largest)])
    distances = pairwise(best.values, CLARA_METRICS[settings.metric].sampling)
    sample_names = names_at(None, best.sample) if names is None else names
    fit = {
        "sample": best.sample + 1 if r_names(names) is None else np.array(names),
        "medoids": given.rows(medoids) if settings.medoids_x else None,
        "i_med": medoids + 1,
        "clustering": clustering,
        "objective": best.total / settings.size,
        "clusinfo": pd.DataFrame(clusinfo, columns=_CLUSINFO.view(), copy=False),
        "diss": Dissimilarity(
            distances, Size=len(labels), Metric=settings.metric, Labels=sample_names
        ),
        "call": f"clara(x = x, k = {settings.k})",
    }
    if settings.k > 1:
        shown = _shown(sample_names, best.sample)
        fit["silinfo"] = silhouette_info(best.table.strips(), labels - 1, shown)
    return fit


def _shown(names: Any, sample: np.ndarray) -> np.ndarray:
    """Where the data have no names, R calls the sampled rows by their numbers."""
    if r_names(names) is not None:
        return names
    index = index_of(names)
    return RowNames(sample + 1, index, "numbers" if np.array_equal(index, sample) else "other")


def _isolation(best: Trial, medoids: np.ndarray, largest: np.ndarray) -> np.ndarray:
    places = best.sample.searchsorted(medoids)
    apart = np.array([best.table.row(place)[places] for place in places])
    np.fill_diagonal(apart, np.inf)
    nearest = apart.min(axis=0)
    return np.divide(largest, nearest, out=np.full(len(medoids), -1.0), where=nearest != 0)
