"""R's `clara` class, its summary and its silhouette."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from .._inputs.matrices import as_numeric_matrix
from .._inputs.positions import row_positions
from .._rbase.arguments import as_number
from .._rbase.conditions import warn
from .._rbase.names import held, names_at
from .._rbase.printing.layout import vector_text
from .._rbase.printing.number_format import format_number, label_text
from .._rbase.printing.print_r import to_text
from .._rbase.printing.text_width import escape
from .._rbase.shapes import Labels, Misfit, Nested, Numbers, Positions, Sizes
from ..distance.daisy.scaling import two_valued
from ..distance.daisy.variable_types import numbered
from ..distance.strips import data_strips
from ..rng.sampling import draw_rows
from ..transform.summary import summary
from ..validation.silhouette import silhouette_from, silhouette_of_fit
from .clara_metrics import CLARA_METRICS, compared_values
from .partition import MedoidPartition

_LABELS_SHOWN = 18


class _SampleDistances(Nested):
    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        diss = super().read(value, name, sizes)
        if diss.Metric not in CLARA_METRICS:
            raise Misfit(f"its 'Metric' is {diss.Metric!r}, which clara does not use")
        return diss


class Clara(MedoidPartition):
    """A partition around the k medoids of the best of several samples.

    Attributes
    ----------
    sample
        The best sample's labels, or its positions from 1.
    medoids, i_med
        The medoids' rows of the data, and their positions from 1.
    clustering
        Each row's cluster, from 1.
    objective
        The mean dissimilarity of all rows to their medoids.
    clusinfo
        Each cluster's size, its largest and mean dissimilarity to its medoid, and its isolation:
        the largest over the dissimilarity to the nearest other medoid.
    diss, silinfo
        The dissimilarities and the silhouette of the best sample.
    data
        The data, standardised if asked, where it was kept.
    """

    r_class: ClassVar[tuple[str, ...]] = ("clara", "partition")
    r_names = (
        *("sample", "medoids", "i.med", "clustering", "objective", "clusinfo", "diss", "call"),
        *("silinfo", "data"),
    )
    r_shapes = {
        "medoids": Numbers("k", "p", optional=True),
        "i.med": Positions("k", of="n"),
        "objective": Numbers(),
        "sample": Labels("sampled"),
        "silinfo": Nested("SilhouetteInfo", k="k", optional=True),  # eclust's covers every row
        "diss": _SampleDistances("Dist", n="sampled"),
    }

    sample: np.ndarray
    i_med: np.ndarray
    objective: float

    _summary: "ClaraSummary"

    def to_text(self, digits: int = 7) -> str:
        sizes = " ".join(format_number(size, digits) for size in self.clusinfo["size"])
        lines = [
            f"Call:\t {self.call} ",
            "Medoids:",
            to_text(self.medoids, digits),
            f"Objective function:\t {format_number(self.objective, digits)}",
            f"Clustering vector: \t {self._clustering_outline()}",
            f"Cluster sizes:\t    \t {sizes} ",
            "Best sample:",
            self._sample_text(),
        ]
        return "\n".join(lines + self._closing_lines(digits, with_diss=False))

    def _clustering_outline(self) -> str:
        """The first labels and names, as R's `str` shows them."""
        count, names = len(self.clustering), self.clustering.names
        labels = [str(label) for label in self.clustering[:_LABELS_SHOWN].tolist()]
        text = f"int [1:{count}] {_first_of(labels, count)}"
        if names is None:
            return text
        quoted = [f'"{escape(label_text(name))}"' for name in names[:7]]
        return f'Named {text}\n - attr(*, "names")= chr [1:{count}] {_first_of(quoted, count)}'

    def _sample_text(self) -> str:
        named = self.clustering.names is not None
        return vector_text(
            list(map(label_text, self.sample)) if named else self.sample, quote=False
        )


class ClaraSummary(Clara):
    """The same components, printed in full."""

    r_class = ("summary.clara",)

    def to_text(self, digits: int = 7) -> str:
        lines = [
            f"Object of class 'clara' from call:\n {self.call} ",
            "Medoids:",
            to_text(self.medoids, digits),
            f"Objective function:\t  {format_number(self.objective, digits)} ",
            "Numerical information per cluster:",
            to_text(self.clusinfo, digits),
        ]
        if silinfo := self.get("silinfo"):
            average = format_number(silinfo.avg_width, digits)
            lines += [
                "Average silhouette width per cluster:",
                to_text(silinfo.clus_avg_widths, digits),
                f"Average silhouette width of best sample: {average} ",
            ]
        lines += ["\nBest sample:", self._sample_text()]
        lines += ["Clustering vector:", to_text(self.clustering, digits)]
        if silinfo:
            lines.append("\nSilhouette plot information for best sample:")
            lines.append(to_text(silinfo.widths, digits))
        return "\n".join(lines + self._closing_lines(digits, with_diss=True))


def _first_of(texts: Sequence[str], count: int) -> str:
    return " ".join(texts) + " ..." * (len(texts) < count)


@summary.register
def _summarise(object: Clara) -> ClaraSummary:
    return ClaraSummary(**vars(object))


@silhouette_of_fit.register
def _silhouette(x: Clara, full: float, subset: Any) -> Any:
    phrase = "'full' must be FALSE, TRUE, or a number in [0, 1]"
    share, size = as_number(full, phrase), len(x.clustering)
    if not 0 <= share <= 1 or (share and subset is not None):
        raise ValueError(f"{phrase}: got {full!r}{'' if subset is None else ' beside a subset'}")
    if subset is None and share < 1 and int(share * size) < len(x.sample):
        return x._stored_silhouette()
    if x.get("data") is None:
        raise ValueError(
            "full silhouette is only available for results of 'clara(*, keep.data = TRUE)'"
        )
    rows, names = np.arange(size), held(x.clustering, "names")
    if subset is not None:
        rows = row_positions(subset, size, names, "invalid 'subset'")
    elif share < 1:
        rows = draw_rows(size, int(share * size))[0]
    metric = x["diss"].Metric
    if metric != "euclidean":
        warn(f'R differs: it measures these rows by "euclidean", not by the fit\'s "{metric}"')
    values = as_numeric_matrix(x.data).values[rows]
    if binary := two_valued(values, list(range(values.shape[1]))):
        warn(f"binary variable(s) {numbered(binary)} treated as interval scaled")
    values = compared_values(metric, values)
    strips = data_strips(values, CLARA_METRICS[metric].sampling)
    call = f"silhouette.clara({x.call}, full = {label_text(full)})"
    labels = np.asarray(x.checked("clustering").clustering, int)[rows]
    return silhouette_from(labels, strips, call, names_at(names, rows))
