"""R's `summary` of a data frame: a table of text, with a column for each variable."""

import math
from collections.abc import Sequence

import numpy as np

from .._rbase.arrays import NamedVector
from .._rbase.numeric_summary import NumericSummary
from .._rbase.printing.number_format import format_numbers, label_text
from .._rbase.printing.text_width import pad, width_of
from .._rbase.tables import Table, new_table


def summary_table(names: Sequence[str], summaries: Sequence[NamedVector], digits: int) -> Table:
    cells = np.full((max(map(len, summaries), default=0), len(names)), None, object)
    headings = []
    for position, (name, summary) in enumerate(zip(names, summaries, strict=True)):
        labels = _padded(_labels(summary))
        cells[: len(labels), position] = [
            f"{label}:{text}  " for label, text in zip(labels, _texts(summary, digits), strict=True)
        ]
        # The name is centred on the colons.
        colon = width_of(labels[0]) if labels else 0
        headings.append(" " * math.floor(colon - width_of(name) / 2) + name)
    return new_table(cells, [[""] * len(cells), headings])


def _labels(summary: NamedVector) -> list[str]:
    return [] if summary.names is None else list(map(label_text, summary.names))


def _texts(summary: NamedVector, digits: int) -> list[str]:
    if isinstance(summary, NumericSummary):
        return summary.formatted(digits)
    if summary.dtype.kind == "i":
        return format_numbers(np.asarray(summary))
    texts = np.asarray(summary).tolist()
    is_of_times = "Median" in _labels(summary)
    return texts if is_of_times else _padded(texts)


def _padded(texts: list[str]) -> list[str]:
    width = max(map(width_of, texts), default=0)
    return [pad(text, width, right=False) for text in texts]
