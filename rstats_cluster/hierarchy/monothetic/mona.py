"""R's `mona`."""

from typing import ClassVar

import numpy as np
import pandas as pd

from ... import plotting
from ..._inputs.aliases import Data, Number
from ..._inputs.dask_collections import is_dask
from ..._inputs.matrices import Matrix
from ..._inputs.tables import as_table
from ..._inputs.variables import Variables, read_variables
from ..._rbase.arguments import LARGEST_INTEGER, as_number
from ..._rbase.conditions import warn
from ..._rbase.lazy_method import lazy_method
from ..._rbase.names import name_at, numbered
from ..._rbase.printing.layout import vector_text
from ..._rbase.printing.number_format import label_text
from ..._rbase.printing.print_r import to_text
from ..._rbase.result import RList
from ..._rbase.shapes import Labels, Numbers, Permutation, Text
from ...transform.summary import summary
from .splitting import divide

_NO_CLUSTERING = "No clustering performed,"


class Mona(RList):
    """A hierarchy of divisions, each by one variable.

    Attributes
    ----------
    data, hasNA
        The data as 0 and 1, with any NA filled in, and whether there was any.
    order, order_lab
        The objects from 1, and their labels, so ordered that every group is a run.
    step, variable
        For each two neighbours in `order`, the step from 1 that parted them and its variable.
        Equal rows have step 0, and the variable "NULL" or, among column numbers, 0.
    """

    r_class: ClassVar[tuple[str, ...]] = ("mona",)
    r_names = ("data", "hasNA", "order", "variable", "step", "order.lab", "call")
    r_shapes = {
        "data": Numbers("n", None),
        "hasNA": Numbers(),
        "order": Permutation("n"),
        "variable": Labels("n-1"),
        "step": Numbers("n-1"),
        "order.lab": Labels("n", optional=True),
        "call": Text(optional=True),
    }

    data: np.ndarray | pd.DataFrame
    hasNA: bool
    order: np.ndarray
    variable: np.ndarray
    step: np.ndarray
    order_lab: np.ndarray | None
    call: str

    _summary: "MonaSummary"

    plot = lazy_method(lambda: plotting.plot_mona)

    def to_text(self, digits: int = 7) -> str:
        size, columns = self.data.shape
        revised = ["Because of NA's, revised data:", to_text(self.data)] if self.hasNA else []
        labels = self.get("order.lab")
        return "\n".join([
            f"mona(x, ..) fit;  x of dimension {size}x{columns}",
            *revised,
            "Order of objects:",
            to_text(self.order) if labels is None else _bare(labels),
            "Variable used:",
            to_text(self.variable) if self.variable.dtype.kind == "i" else _bare(self.variable),
            "Separation step:",
            to_text(self.step),
            "\nAvailable components:",
            to_text(self.keys()),
        ])  # fmt: skip


class MonaSummary(Mona):
    """The same components, which R prints in the same way."""

    r_class = ("summary.mona",)


@summary.register
def _summarise(object: Mona) -> MonaSummary:
    return MonaSummary(**vars(object))


def _bare(labels: np.ndarray) -> str:
    return vector_text(list(map(label_text, labels)), quote=False)


def mona(x: Data, trace_lev: Number = 0) -> Mona:
    """Divide objects again and again, each time by the variable most associated with the rest.

    Parameters
    ----------
    x
        Two or more columns that each take exactly two values: numbers, logicals, text or
        categories. An NA is filled in from the complete column most associated with its own.
    trace_lev
        Above 0, the number of groups after each step is printed.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.mona(rs.data("animals"))
    >>> fit.variable[fit.step == 1]
    array(['war'], dtype=object)
    """
    trace = as_number(trace_lev, "invalid 'trace_lev' argument") > 0
    table = _read(x := as_table(x))
    ones, missing = _binary(table), np.isnan(table.values)
    if ones.shape[1] < 2:
        raise ValueError("mona() needs at least p >= 2 variables (in current implementation)")
    if has_na := bool(missing.any()):
        _require_fillable(table, missing)
        _fill(table, ones, missing)
    order, steps, variables, strengths = divide(ones)
    if strengths.max() > LARGEST_INTEGER:
        warn("R differs here: with so many rows, its sums of associations overflow")
    if trace:
        for step, splits in enumerate(np.bincount(steps)[1:].cumsum(), 1):
            print(f"Step {step}: {splits + 1} groups")
    if table.column_names is not None:
        variables = np.fromiter(["NULL", *table.column_names], object)[variables]
    names = numbered(table.row_names, len(ones)) if isinstance(x, pd.DataFrame) else None
    return Mona(
        data=Matrix(ones.astype(int), names, table.column_names).to_result(),
        hasNA=has_na,
        order=order + 1,
        variable=variables,
        step=steps,
        order_lab=None if names is None else names[order],
        call="mona(x = x)",
    )


def _read(x: Data) -> Variables:
    if not isinstance(x, pd.DataFrame) and not is_dask(x):
        array = np.asanyarray(x, None if isinstance(x, np.ndarray) else object)
        if array.ndim != 2:
            raise TypeError(f"x must be a matrix or data frame. Got the shape {array.shape}")
        x = array.astype(np.int8) if array.dtype == bool else array
    return read_variables(x)


def _binary(table: Variables) -> np.ndarray:
    """Mark where each column has the later of its two values. NA counts as the earlier."""
    values = table.values
    low = np.fmin.reduce(values, axis=0, initial=np.inf)
    high = np.fmax.reduce(values, axis=0, initial=-np.inf)
    binary = (low < high) & ~((values > low) & (values < high)).any(axis=0)
    if not binary.all():
        column = int(binary.argmin())
        count = pd.Series(values[:, column]).nunique()
        raise ValueError(
            "All variables must be binary (e.g., a factor with 2 levels, both present). "
            f"The count of values in {table.name([column])} is {count}"
        )
    return np.ascontiguousarray(values == high)


def _require_fillable(table: Variables, missing: np.ndarray) -> None:
    # R looks only at the first row with a gap. A later empty one leaves no column complete.
    if missing[row := int(missing.any(axis=1).argmax())].all():
        raise ValueError(
            f"{_NO_CLUSTERING} an object was found with all values missing. "
            f"It is row {name_at(row, table.row_names)}"
        )
    counts = missing.sum(axis=0)
    if 2 * counts.max() >= len(missing):
        raise ValueError(
            f"{_NO_CLUSTERING} found variable with more than half values missing. "
            f"There are {counts.max()} NAs among {len(missing)} in {table.name([counts.argmax()])}"
        )
    if counts.all():
        raise ValueError(f"{_NO_CLUSTERING} all variables have at least one missing value.")


def _fill(table: Variables, ones: np.ndarray, missing: np.ndarray) -> None:
    """Copy each NA, or its opposite, from the last of the most associated complete columns."""
    gappy = missing.any(axis=0)
    complete = ones[:, ~gappy].astype(float)
    counts, inverted_by_r = complete.sum(axis=0), []
    for column in np.flatnonzero(gappy).tolist():
        own, gaps = ones[:, column], missing[:, column]
        associations = len(ones) * (own @ complete) - own.sum() * counts
        contenders = np.flatnonzero(abs(associations) == np.maximum.accumulate(abs(associations)))
        opposed = associations[contenders] < 0
        ones[gaps, column] = complete[gaps, contenders[-1]] != opposed[-1]
        if opposed.any() and not opposed[-1]:
            inverted_by_r.append(column)
    if inverted_by_r:
        warn(
            f"R differs here: it fills the NAs of {table.name(inverted_by_r)} with the opposite "
            "values, keeping the sign of a weaker association"
        )
