"""`predict` for a mixture."""

from typing import Any

import numpy as np
import pandas as pd

from .._inputs.magnitudes import refuse_unsummable
from .._inputs.matching import columns_by_name
from .._inputs.matrices import Matrix, as_numeric_matrix
from .._inputs.observations import read_coded
from .._inputs.tables import as_table
from .._rbase.conditions import warn
from .._rbase.generics import predict
from .._rbase.names import name_at, unnamed
from .._rbase.result import RList
from .._runtime.memory import allocate
from .._runtime.threads import run_slices
from .em import e_step
from .inputs import NOT_NUMERIC
from .parameters import component_numbers, mixture_of
from .result import MclustFit
from .state import by_lanes, new_block, whole_lanes


@predict.register
def _predict(object: MclustFit, newdata: Any = None) -> RList:
    fitted = as_numeric_matrix(object.data)
    data = fitted if newdata is None else _matching_columns(object, fitted, newdata)
    refuse_unsummable(data, "newdata")
    mixture, never = mixture_of(object.parameters), np.zeros(1, np.int64)
    (count, columns), groups = data.values.shape, len(mixture.means)
    z = allocate((count, groups), "the memberships", "predict fewer rows at a time")

    def assign(start: int, stop: int) -> None:
        part = np.empty((groups, whole_lanes(stop - start)))
        x = by_lanes(data.values[start:stop])
        e_step(x, stop - start, part, mixture, new_block(columns), never)
        z[start:stop] = part[:, : stop - start].T

    run_slices(assign, count, count * groups * (10 + columns**2 / 8), "predict")
    if len(lost := np.flatnonzero(np.isnan(z[:, 0]))):
        row = name_at(lost[0], data.row_names)
        raise ValueError(f"row {row} of 'newdata' is too far from every component to classify")
    return RList(
        classification=z.argmax(axis=1) + 1,
        z=Matrix(z, unnamed(data.row_names), component_numbers(groups)).to_frame(),
    )


def _matching_columns(fit: MclustFit, fitted: Matrix, newdata: Any) -> Matrix:
    """Return the fitted variables of `newdata`, which may still hold the dropped columns."""
    newdata, kept = as_table(newdata), np.flatnonzero(fit.kept.columns)
    newdata = columns_by_name(newdata, fitted.column_names, "newdata")
    data, levels, _ = read_coded(_with_factors(newdata, fit), NOT_NUMERIC)
    width = data.values.shape[1]
    if width not in (len(kept), len(fit.kept.columns)):
        hint = "; pass one row as a matrix" if width == 1 else ""
        raise ValueError(
            f"newdata must match ncol of object data: got {width} for {len(kept)} columns{hint}"
        )
    chosen = np.arange(width) if width == len(kept) else kept
    values = data.values[:, chosen]
    part = Matrix(values, data.row_names, fitted.column_names)
    for column, (new, old) in enumerate(zip(chosen.tolist(), kept.tolist(), strict=True)):
        known = fit.kept.levels.get(old)
        if new in levels and (known is None or not levels[new].equals(known)):
            _recode(part, column, levels[new], pd.Index([]) if known is None else known)
    return part


def _with_factors(newdata: Any, fit: MclustFit) -> Any:
    """New rows may spell out the levels of what the fit had as a factor."""
    if not isinstance(newdata, pd.DataFrame) or not fit.kept.levels:
        return newdata
    kept = fit.kept.columns
    originals = range(len(kept)) if newdata.shape[1] == len(kept) else np.flatnonzero(kept)
    frame = newdata.copy(deep=False)
    for position, (original, dtype) in enumerate(zip(originals, frame.dtypes, strict=False)):
        if original in fit.kept.levels and dtype.kind == "O":
            frame.isetitem(position, frame.iloc[:, position].astype("category"))
    return frame


def _recode(data: Matrix, column: int, levels: pd.Index, known: pd.Index) -> None:
    """Give a factor's levels the numbers that they had in the fit."""
    codes = data.values[:, column]
    present = ~np.isnan(codes)
    held = levels[codes[present].astype(int) - 1]
    numbers = known.get_indexer(held) + 1
    name = name_at(column, data.column_names)
    if not numbers.all():
        raise ValueError(f"column {name} of 'newdata' has the new level {held[numbers == 0][0]!r}")
    if not np.array_equal(numbers, codes[present]):
        warn(f"the levels of column {name} were numbered as in the fit; R would number them anew")
    codes[present] = numbers
