"""Chooses the plane in which data and their centres are drawn."""

import numbers
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._inputs.matrices import Matrix
from .._rbase.printing.number_format import label_text
from ..transform.principal_axes import singular_axes


class Plane(NamedTuple):
    points: np.ndarray
    centres: np.ndarray
    names: list[str]


def project(data: Matrix, centres: np.ndarray, cluster: np.ndarray, columns: Any) -> Plane:
    """Take the two `columns`; or the data as they are, or their first two principal components."""
    values, width = data.values, data.values.shape[1]
    names = [f"x[,{j + 1}]" for j in range(width)]
    if data.column_names is not None:
        names = list(map(label_text, data.column_names))
    if columns is not None or width == 2:
        chosen = [0, 1] if columns is None else column_positions(columns, names)
        return Plane(values[:, chosen], centres[:, chosen], [names[j] for j in chosen])
    if width == 1:  # as R plots a vector
        index = np.arange(1.0, len(values) + 1)
        sizes = np.bincount(cluster, minlength=len(centres))
        middles = np.bincount(cluster, index, len(centres)) / np.maximum(sizes, 1)
        return Plane(np.c_[index, values], np.c_[middles, centres], ["Index", names[0]])
    return _principal_plane(values, centres)


def column_positions(columns: Any, names: list[str]) -> list[int]:
    if not pd.api.types.is_list_like(columns) or len(columns) != 2:
        raise ValueError(f"'columns' must be two names or positions, not {columns!r}")
    positions = []
    for column in columns:
        if isinstance(column, numbers.Integral) and 1 <= int(column) <= len(names):
            positions.append(int(column) - 1)
        elif label_text(column) in names:
            positions.append(names.index(label_text(column)))
        else:
            raise ValueError(
                f"undefined columns selected: {column!r} is neither a column's name "
                f"nor a position from 1 to {len(names)}"
            )
    return positions


def _principal_plane(values: np.ndarray, centres: np.ndarray) -> Plane:
    mean = values.mean(axis=0)
    # A row of zeros changes nothing, and gives even one observation two components.
    centred = np.vstack([values - mean, np.zeros_like(mean)])
    spread, directions = singular_axes(centred)
    shares = (spread / (np.linalg.norm(spread) or 1)) ** 2
    names = [f"PC{j + 1} ({shares[j]:.1%})" for j in range(2)]
    return Plane(centred[:-1] @ directions[:, :2], (centres - mean) @ directions[:, :2], names)
