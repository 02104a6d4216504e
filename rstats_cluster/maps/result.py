"""R's `kohonen` class and its methods."""

from typing import Any, Self

import numpy as np
import pandas as pd

from .. import plotting
from .._inputs.matching import columns_by_name
from .._inputs.matrices import Matrix
from .._rbase.arithmetic.rounding import r_round
from .._rbase.arithmetic.sums import r_mean
from .._rbase.generics import predict
from .._rbase.lazy_method import lazy_method
from .._rbase.names import numbered
from .._rbase.printing.number_format import format_number
from .._rbase.result import RList
from .._rbase.result_base import Result
from .._rbase.shapes import Layers, Nested, Numbers, Positions, Sizes, Text
from ..neighbors.winners import map_rows
from ..transform.summary import summary
from .grid import SomGrid
from .layers import as_fraction, as_layer, usable_rows
from .measures import MEASURES


class Kohonen(RList):
    """A trained self-organising map. As in R, `data` and `codes` are lists of one layer.

    Attributes
    ----------
    data, unit_classif, distances
        The rows that were used, each one's unit (from 1), and its distance from that unit's
        code. They are absent if ``keep_data=False``.
    codes
        One row a unit.
    changes
        Each epoch's mean distance between the rows and their winners, as a column.
    na_rows
        The numbers, from 1, of the rows that were left out for their NAs.
    grid, alpha, radius, maxNA_fraction, dist_fcts
        The settings of the fit.
    user_weights, distance_weights, whatmap
        Always 1, for there is one layer.
    """

    r_class = ("kohonen",)
    r_partial = True  # R also has maps of several layers
    r_storage = {"unit.classif": "double", "maxNA.fraction": "integer"}
    r_names = (
        *("data", "unit.classif", "distances", "grid", "codes", "changes", "alpha", "radius"),
        *("na.rows", "user.weights", "distance.weights", "whatmap", "maxNA.fraction", "dist.fcts"),
    )
    r_shapes = {
        "codes": Layers(Numbers("k", "p")),
        "grid": Nested("SomGrid", k="k"),
        "data": Layers(Numbers("n", "p"), optional=True),
        "unit.classif": Positions("n", of="k", optional=True),
        "distances": Numbers("n", optional=True),
        "changes": Numbers(None, 1),
        "maxNA.fraction": Numbers(),
        "dist.fcts": Text(*MEASURES),
    }

    data: list[pd.DataFrame | np.ndarray]
    unit_classif: np.ndarray
    distances: np.ndarray
    grid: SomGrid
    codes: list[pd.DataFrame]
    changes: np.ndarray
    alpha: np.ndarray
    radius: np.ndarray
    na_rows: np.ndarray
    user_weights: float
    distance_weights: float
    whatmap: int
    maxNA_fraction: float
    dist_fcts: str

    _summary: "KohonenSummary"
    _prediction: "KohonenPrediction"

    def _fitted(self, sizes: Sizes) -> Self:
        kept = {name: self.get(name) for name in ("data", "unit.classif", "distances")}
        for name, value in kept.items():
            if value is None and any(each in self for each in kept):
                raise self._invalid(name, "it is missing, though the map has kept its data")
        return super()._fitted(sizes)

    def to_text(self, digits: int = 7) -> str:
        heading = _heading(self.grid, " toroidal") + "."
        return f"{heading}\nTraining data included." if "data" in self else heading

    plot = lazy_method(lambda: plotting.plot_map)


class KohonenSummary(Result, str):
    """The text of a map's summary."""

    def to_text(self, digits: int = 7) -> str:
        return str(self)


class KohonenPrediction(RList):
    """Where new rows fall on a map.

    Attributes
    ----------
    predictions
        For each row, the mean of the training rows in its unit: a list of one layer.
    unit_classif
        Each row's unit, from 1. If some row has too many NAs, these are floats and it has NA.
    unit_predictions
        Each unit's mean of training rows, or NA if it has none: a list of one layer.
    whatmap
        Always 1.
    """

    r_names = ("predictions", "unit.classif", "unit.predictions", "whatmap")
    r_shapes = {
        "unit.classif": Numbers("n"),
        "predictions": Layers(Numbers("n", "p"), optional=True),
        "unit.predictions": Layers(Numbers(None, "p"), optional=True),
    }

    predictions: list[pd.DataFrame] | None
    unit_classif: np.ndarray
    unit_predictions: list[pd.DataFrame] | None
    whatmap: int


def _heading(grid: SomGrid, toroidal: str) -> str:
    shape = grid.topo + toroidal * grid.toroidal
    return f"SOM of size {grid.xdim}x{grid.ydim} with a {shape} topology"


@summary.register
def _summary(object: Kohonen) -> KohonenSummary:
    grid = object.grid
    lines = [
        f"{_heading(grid, 'toroidal')} and a {grid.neighbourhood_fct} neighbourhood function.",
        "The number of data layers is 1.",
        f"Distance measure(s) used: {object.dist_fcts}.",
    ]
    if "data" in object:
        mean = format_number(r_round(r_mean(object.distances), 3))
        lines.append(f"Training data included: {len(object.distances)} objects.")
        lines.append(f"Mean distance to the closest unit in the map: {mean}.")
    else:
        lines.append("No training data included in the object.")
    return KohonenSummary("\n".join(lines))


@predict.register
def _predict(
    object: Kohonen, newdata: Any = None, *, maxNA_fraction: float | None = None
) -> KohonenPrediction:
    """Map new rows, or else the training rows. Without `keep_data`, only the units are known."""
    if newdata is None and "data" not in object:
        raise TypeError("'newdata' is needed: the map was trained with keep_data=False")
    codes = as_layer(object.codes[0], "codes")
    given = object.data[0] if newdata is None else newdata
    new = as_layer(columns_by_name(given, codes.column_names, "newdata"), "newdata")
    if new.values.shape[1] != codes.values.shape[1]:
        raise ValueError(
            "Number of columns of newdata do not match codebook vectors: "
            f"they have {new.values.shape[1]} and {codes.values.shape[1]}"
        )
    values = new.values
    fraction = object.maxNA_fraction if maxNA_fraction is None else as_fraction(maxNA_fraction)
    if "data" not in object:
        units = _units_of(values, codes.values, object.dist_fcts, fraction)
        return _prediction(units, None, None)
    # R maps the training rows afresh, so ties among them take new draws.
    known = np.asarray(object.data[0], float)
    units = _units_of(known, codes.values, object.dist_fcts, fraction)
    means, names = _unit_means(known, units, len(codes.values)), codes.column_names
    if newdata is not None:
        units = _units_of(values, codes.values, object.dist_fcts, fraction)
    if names is None:
        names = np.array([f"V{column + 1}" for column in range(known.shape[1])], "O")
    rows = numbered(new.row_names, len(units))
    by_row, by_unit = Matrix(means[units], rows, names), Matrix(means[1:], None, names)
    return _prediction(units, [by_row.to_frame()], [by_unit.to_frame()])


def _units_of(x: np.ndarray, codes: np.ndarray, measure: str, fraction: float) -> np.ndarray:
    """Each row's unit, or 0 if it has too many NAs."""
    usable, units = usable_rows(x, fraction), np.zeros(len(x), int)
    units[usable] = map_rows(x[usable], codes, MEASURES[measure])[0]
    return units


def _unit_means(x: np.ndarray, units: np.ndarray, count: int) -> np.ndarray:
    """Row i is the mean of the rows in unit i; row 0 is NA."""
    means = np.full((count + 1, x.shape[1]), np.nan)
    for unit, rows in pd.Series(units).groupby(units).indices.items():
        if unit:
            means[unit] = [r_mean(column) for column in x[rows].T]
    return means


def _prediction(units: np.ndarray, by_row: Any, by_unit: Any) -> KohonenPrediction:
    return KohonenPrediction(
        predictions=by_row,
        unit_classif=units if units.all() else np.where(units, units, np.nan),
        unit_predictions=by_unit,
        whatmap=1,
    )
