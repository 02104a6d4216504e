"""Describes the clusters around some medoids: their numbers, extents and silhouettes."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._rbase.frames import labelled_frame
from .._runtime.kernel import kernel
from .._runtime.lanes import broadcast, load, store, where
from .._runtime.threads import run_slices
from ..distance.pairwise import PANEL
from ..distance.strips import Strips
from ..validation.mean_distances import mean_distances
from ..validation.silhouette_result import COLUMNS, plotting_order
from .assignment import assign, sum_in_order
from .partition import SilhouetteInfo
from .table import DistanceTable

_COLUMNS = pd.Index(COLUMNS)  # built once: it costs more than a small frame
_ISOLATION = pd.CategoricalDtype(["no", "L", "L*"])


class MedoidClusters(NamedTuple):
    """Clusters numbered from 0 by first appearance, and each object's distance to its medoid."""

    medoids: np.ndarray
    labels: np.ndarray
    to_medoid: np.ndarray

    def sizes(self) -> np.ndarray:
        return np.bincount(self.labels, minlength=len(self.medoids))


def clusters_around(table: DistanceTable, medoids: np.ndarray) -> MedoidClusters:
    _, owners, nearest, *_ = assign(table, medoids)
    owners[medoids] = np.arange(len(medoids))
    nearest[medoids] = 0
    return numbered(medoids, owners, nearest)


def numbered(medoids: np.ndarray, owners: np.ndarray, to_medoid: np.ndarray) -> MedoidClusters:
    """Number the clusters by first appearance, overwriting `owners`. Each must appear."""
    numbers = np.full(len(medoids), -1)
    _renumber(owners, numbers)
    return MedoidClusters(medoids[numbers.argsort()], owners, to_medoid)


def spreads(clusters: MedoidClusters) -> tuple[np.ndarray, np.ndarray]:
    """Return each cluster's largest and mean distance to its medoid."""
    largest, totals, sizes = np.zeros((3, len(clusters.medoids)))
    _spread(clusters.labels, clusters.to_medoid, largest, totals, sizes)
    return largest, totals / sizes


def extents(table: DistanceTable, clusters: MedoidClusters) -> tuple[np.ndarray, np.ndarray, Any]:
    """Return each cluster's diameter, separation and isolation."""
    values, labels, k = table.values, clusters.labels, len(clusters.medoids)
    padded = np.zeros(len(values) * PANEL)
    padded[: table.size] = labels
    fellows, outsiders = np.empty((2, len(padded)))
    run_slices(
        lambda a, b: _reach(values, padded, fellows, outsiders, a, b),
        len(values),
        values.size / 5,
        None,
    )
    fellows, outsiders = fellows[: table.size], outsiders[: table.size]
    diameters, separations = np.zeros(k), np.full(k, np.inf if k > 1 else 0.0)
    codes = np.zeros(k, int)
    np.maximum.at(diameters, labels, fellows)
    if k > 1:
        np.minimum.at(separations, labels, outsiders)
        codes[np.bincount(labels, fellows >= outsiders) == 0] = 1
        codes[diameters < separations] = 2
        codes[clusters.sizes() == 1] = 0
    return (
        diameters,
        separations,
        pd.Categorical.from_codes(codes, dtype=_ISOLATION, validate=False),
    )


def silhouette_info(strips: Strips, labels: np.ndarray, names: np.ndarray) -> SilhouetteInfo:
    sizes = np.bincount(labels)
    within, between, neighbours, _ = mean_distances(strips, labels, sizes)
    # `silhouette` divides the difference instead, which differs in the last bits.
    with np.errstate(all="ignore"):
        widths = np.where(within < between, 1 - within / between, between / within - 1)
    widths[between <= 0] = -1
    widths[within <= 0] = between[within <= 0] > 0
    widths[sizes[labels] == 1] = 0
    order = plotting_order(labels, widths)
    totals = np.bincount(labels[order], widths[order])
    rows = np.column_stack([labels + 1, neighbours + 1, widths])[order]
    return SilhouetteInfo(
        widths=labelled_frame(rows, names[order], _COLUMNS.view()),
        clus_avg_widths=totals / sizes,
        avg_width=sum_in_order(totals) / len(labels),
    )


@kernel
def _renumber(owners: np.ndarray, numbers: np.ndarray) -> None:
    count = 0
    for row in range(len(owners)):
        if numbers[owners[row]] < 0:
            numbers[owners[row]] = count
            count += 1
        owners[row] = numbers[owners[row]]


@kernel
def _spread(
    labels: np.ndarray,
    to_medoid: np.ndarray,
    largest: np.ndarray,
    totals: np.ndarray,
    sizes: np.ndarray,
) -> None:
    for row in range(len(labels)):
        label = labels[row]
        largest[label] = max(largest[label], to_medoid[row])
        totals[label] += to_medoid[row]
        sizes[label] += 1


@kernel
def _reach(
    values: np.ndarray,
    labels: np.ndarray,
    fellows: np.ndarray,
    outsiders: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """Find each object's distance to its farthest fellow and to its nearest outsider."""
    size = values.shape[1]
    for panel in range(start, stop):
        own = load(labels, panel * PANEL, PANEL)
        farthest, nearest = broadcast(0.0, PANEL), broadcast(np.inf, PANEL)
        for row in range(size):
            distances = load(values, (panel * size + row) * PANEL, PANEL)
            together = own == labels[row]
            farthest = where(together & (distances > farthest), distances, farthest)
            nearest = where(~together & (distances < nearest), distances, nearest)
        store(fellows, panel * PANEL, farthest)
        store(outsiders, panel * PANEL, nearest)
