"""R's `data`, reading the tables that `scripts/export_datasets.R` writes."""

import functools
import json
from importlib import resources
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.dist_object import Dist

_TABLES = resources.files(__package__) / "tables"


def data(name: str) -> pd.DataFrame | Any:  # a few are a Dist
    """Return a fresh copy of one of R's data sets, with R's values, types and row names.

    Parameters
    ----------
    name
        ``"eurodist"`` and ``"UScitiesD"`` give a `Dist`. These give a DataFrame: ``"USArrests"``,
        ``"iris"``, ``"mtcars"``, ``"faithful"``, ``"flower"``, ``"agriculture"``, ``"animals"``,
        ``"ruspini"``, ``"votes.repub"`` (or ``"votes_repub"``), ``"xclara"``, ``"swiss"``,
        ``"USJudgeRatings"`` and ``"state.x77"``.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.print_r(rs.data("USArrests").head(2))
            Murder Assault UrbanPop Rape
    Alabama   13.2     236       58 21.2
    Alaska    10.0     263       48 44.5
    """
    if not isinstance(name, str):
        raise TypeError(f"'name' must be the name of a data set, not a {type(name).__name__}")
    r_name = name.replace("_", ".")
    if r_name not in _catalogue():
        raise ValueError(f"data set {name!r} not found: choose from {', '.join(_catalogue())}")
    entry = _catalogue()[r_name]
    table = _read_table(r_name, entry["columns"])
    if entry["class"] != "dist":
        return table
    distances = table.to_numpy()[np.triu_indices(len(table), 1)]
    return Dist(distances, Labels=np.array(table.index, dtype=object), **entry["attributes"])


@functools.cache
def _catalogue() -> dict[str, Any]:
    return json.loads((_TABLES / "catalogue.json").read_text("utf-8"))


def _read_table(name: str, columns: dict[str, Any]) -> pd.DataFrame:
    dtypes = {
        column: kind if isinstance(kind, str) else pd.CategoricalDtype(**kind)
        for column, kind in columns.items()
    }
    with (_TABLES / f"{name}.csv").open("rb") as file:
        # Read as text, because some versions of pandas parse numbers one bit out.
        table = pd.read_csv(file, dtype=object).astype(dtypes)
    return table.set_index("row.names").rename_axis(None) if "row.names" in table else table
