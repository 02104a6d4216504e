"""R's `silhouette` class, its summary and its sorting."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .. import plotting
from .._rbase import notebook
from .._rbase.arithmetic.sums import r_mean
from .._rbase.arrays import NamedVector, RArray, label_array
from .._rbase.frames import labelled_frame, labelled_series
from .._rbase.lazy_method import lazy_method
from .._rbase.names import NamesInR, held, names_at, numbered
from .._rbase.numeric_summary import NumericSummary
from .._rbase.printing.layout import matrix_text, vector_text
from .._rbase.printing.number_format import label_text
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from .._rbase.shapes import Flags, Labels, Nested, Numbers, Text
from .._rbase.subscripts import names_in, positions_named
from .._rbase.tables import new_table
from ..transform.summary import summarise_numbers, summary

COLUMNS = ("cluster", "neighbor", "sil_width")


class Silhouette(RArray):
    """A matrix with a row for each object: its cluster, the nearest other cluster, and its width.

    Columns can be picked by name: ``widths[:, "sil_width"]`` is a vector with the rows' names, and
    ``widths[:, ["cluster", "sil_width"]]`` a DataFrame. Where the rows are sorted, as those of a
    `pam` fit are, the vector is a Series, so that pandas assigns it to the right rows.

    Attributes
    ----------
    row_names
        Which object each row stands for. It is None where R has no row names.
    Ordered
        Whether the rows are sorted by cluster and then by decreasing width.
    codes
        The clusters' numbers, or None if they are 1…k.
    iOrd
        After `sortSilhouette`, where each row came from, from 1.
    """

    r_class: ClassVar[tuple[str, ...]] = ("silhouette",)
    r_shapes = {
        "row_names": Labels("length", optional=True),
        "Ordered": Flags(optional=True),
        "codes": Numbers(None, optional=True),
        "iOrd": Numbers("length", optional=True),
        "call": Text(optional=True),
    }

    row_names = NamesInR()
    Ordered: bool | None = None
    codes: np.ndarray | None = None
    iOrd: np.ndarray | None = None
    call: str | None = None

    _summary: "SilhouetteSummary"

    def __getitem__(self, key: Any) -> Any:
        if names_in(key):
            key = slice(None), key
        if not (isinstance(key, tuple) and len(key) == 2 and names_in(key[1])):
            return super().__getitem__(key)
        rows, columns = key
        values = np.asarray(self)[:, positions_named(columns, COLUMNS, "column")][rows]
        names = held(self, "row_names")
        if np.ndim(positions := np.arange(len(self))[rows]) == 0:
            return (
                values
                if isinstance(columns, str)
                else NamedVector(values, names=label_array(columns))
            )
        if not isinstance(columns, str):
            return labelled_frame(values, names_at(names, positions), list(columns))
        if self.Ordered:
            return labelled_series(values.copy(), names_at(names, positions))
        return NamedVector(values, names=None if names is None else names[positions])

    def to_pandas(self) -> pd.DataFrame:
        """Return the three columns with the index of the data, and the clusters as integers."""
        columns = dict(zip(COLUMNS, np.array(self).T, strict=True))
        columns |= {name: columns[name].astype(int) for name in COLUMNS[:2]}
        return labelled_frame(columns, held(self, "row_names"))

    plot = lazy_method(lambda: plotting.plot_silhouette)

    def to_text(self, digits: int = 7) -> str:
        if self.Ordered is None:
            return repr(np.asarray(self))
        lines = [matrix_text(np.asarray(self), self.row_names, COLUMNS, digits)]
        # R lists attributes in the order in which they were last set.
        attributes = {**vars(self), "class": "silhouette"}
        for name, value in attributes.items():
            if name != "row_names" and value is not None:
                lines += [f'attr(,"{name}")', value if name == "call" else to_text(value, digits)]
        return "\n".join(lines)

    def _short_html(self) -> str:
        if self.Ordered is None:
            return super()._short_html()
        table = self.to_pandas()
        if self.row_names is None:
            table.index = pd.RangeIndex(1, len(table) + 1)
        mean = notebook.outline(r_mean(self[:, 2]))
        return notebook.table_html(table, f"{len(self):,} objects, with a mean width of {mean}")

    def _parts_in_r(self) -> dict[str, Any]:
        rows = self.row_names
        texts = None if rows is None else np.array([*map(label_text, rows)], object)
        return {"row_names": None, "dimnames": (texts, np.array(COLUMNS, object))}

    def _adopt_parts(self) -> None:
        rows, columns = vars(self).pop("dimnames", None) or (None, ())
        if list(np.ravel(columns)) != list(COLUMNS) or not isinstance(self.Ordered, bool):
            raise ValueError(f"a silhouette needs 'Ordered' and the columns {', '.join(COLUMNS)}")
        others = dict(vars(self))
        vars(self).clear()
        vars(self).update(row_names=None if rows is None else np.atleast_1d(rows), **others)


class SilhouetteSummary(RList):
    """The widths' quartiles, each cluster's average width and size, and the overall average."""

    r_class = ("summary.silhouette",)
    r_names = (
        *("si.summary", "clus.avg.widths", "clus.sizes", "avg.width"),
        *("call", "codes", "Ordered"),
    )
    r_shapes = {
        "si.summary": Nested("NumericSummary"),
        "clus.avg.widths": Numbers("k"),
        "clus.sizes": Numbers("k", named=True),
        "codes": Numbers("k", optional=True),
        "call": Text(optional=True),
    }

    si_summary: NumericSummary
    clus_avg_widths: NamedVector
    clus_sizes: NamedVector
    avg_width: float
    call: str | None
    codes: np.ndarray | None
    Ordered: bool

    def to_text(self, digits: int = 7) -> str:
        sizes = np.asarray(self.clus_sizes)
        origin = "" if self.call is None else f"from {self.call} "
        ids = "" if self.codes is None else f", ids = ({', '.join(map(str, self.codes))}),"
        lines = [
            f"Silhouette of {sizes.sum()} units in {len(sizes)} clusters {origin}:",
            f" Cluster sizes{ids} and average silhouette widths:",
            vector_text(np.asarray(self.clus_avg_widths), sizes, digits),
            "Individual silhouette widths:",
            self.si_summary.to_text(digits),
        ]
        return "\n".join(lines)

    def _parts_in_r(self) -> dict[str, Any]:
        codes = numbered(self.checked().clus_sizes.names, len(self.clus_sizes))
        names = np.array([*map(label_text, codes)], object)
        widths = NamedVector(self.clus_avg_widths, dim=len(names), dimnames=(names,))
        sizes = new_table(np.asarray(self.clus_sizes), [names], ["cl"])
        return {"clus.avg.widths": widths, "clus.sizes": sizes}

    def _adopt_parts(self) -> None:
        if isinstance(sizes := self.get("clus.sizes"), pd.Series):
            names = sizes.index.to_numpy(object)
            self.clus_sizes = NamedVector(sizes.to_numpy(), names=names)
            self.clus_avg_widths = NamedVector(self.get("clus.avg.widths"), names=names)


@summary.register
def _summarise(object: Silhouette, FUN: Callable[[np.ndarray], Any] = r_mean) -> SilhouetteSummary:
    clusters, _, widths = _checked(object).T
    codes, sizes = np.unique(clusters.astype(int), return_counts=True)
    groups = np.split(widths[clusters.argsort(kind="stable")], sizes.cumsum()[:-1])
    return SilhouetteSummary(
        si_summary=summarise_numbers(widths),
        clus_avg_widths=NamedVector([float(FUN(group)) for group in groups], names=codes),
        clus_sizes=NamedVector(sizes, names=codes),
        avg_width=float(FUN(widths.copy())),
        call=object.call,
        codes=object.codes,
        Ordered=object.Ordered,
    )


def sortSilhouette(object: Silhouette) -> Silhouette:
    """Sort the rows by cluster and then by decreasing width, as the plot shows them.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.sortSilhouette(rs.silhouette([2, 2, 1, 1], rs.dist([0, 1, 5, 7]))).iOrd
    array([4, 3, 1, 2])
    """
    values, object = _checked(object), object.checked()
    attributes = dict(vars(object))
    if object.Ordered:
        attributes |= {"class": None, "iOrd": attributes.get("iOrd", np.arange(len(values)) + 1)}
        return Silhouette(values.copy(), **attributes)
    order = plotting_order(values[:, 0], values[:, 2])
    del attributes["Ordered"]
    attributes["row_names"] = numbered(held(object, "row_names"), len(order))[order]
    attributes |= {"class": None, "iOrd": order + 1, "Ordered": True}
    return Silhouette(values[order], **attributes)


def plotting_order(clusters: np.ndarray, widths: np.ndarray) -> np.ndarray:
    return np.lexsort((-widths, clusters))


def _checked(object: Any) -> np.ndarray:
    if not isinstance(object, Silhouette) or object.Ordered is None:
        raise TypeError(
            f"invalid silhouette structure: expected the result of silhouette(), got {object!r:.60}"
        )
    return np.asarray(object.checked())
