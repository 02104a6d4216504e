"""R's layout of a `table`: one format for all cells, under the names of its variables."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .cells import Cells, as_atomic, format_cells
from .layout import part_shown, table_text, vector_text
from .number_format import check_digits, label_text
from .text_width import width_of


def contingency_text(
    cells: np.ndarray, labels: Sequence[pd.Index], titles: Sequence[str] | None, digits: int
) -> str:
    """An array with `labels` along each axis. Beyond two axes, it is printed slice by slice."""
    if not cells.size:
        return f"< table of extent {' x '.join(map(str, cells.shape))} >"
    flat, mode = as_atomic(cells.ravel())
    formatted = format_cells(flat, mode, len(flat), check_digits(digits), quote=False)
    is_text = mode == "character"
    texts = np.array(formatted.texts, object)
    if not is_text:
        texts[:] = [text.rjust(formatted.width) for text in formatted.texts]
    texts[pd.isna(flat)] = ""
    texts = texts.reshape(cells.shape)
    if cells.ndim == 1:
        return "\n".join([*(titles or ()), vector_text(texts, labels[0], quote=False)])

    def slice_text(matrix: np.ndarray) -> str:
        rows, columns = part_shown(*matrix.shape)
        shown = [
            Cells(column[:rows], max(map(width_of, column)))
            for column in matrix.T[:columns].tolist()
        ]
        return table_text(shown, matrix.shape, labels[0], labels[1], not is_text, True, titles)

    if cells.ndim == 2:
        return slice_text(texts)
    lines = []
    for backwards in itertools.product(*map(range, cells.shape[:1:-1])):
        place = backwards[::-1]
        names = [
            ("" if titles is None else f"{titles[axis]} = ")
            + ("NA" if pd.isna(labels[axis][i]) is True else label_text(labels[axis][i]))
            for axis, i in enumerate(place, 2)
        ]
        lines += [", ".join([", ", *names]), "", slice_text(texts.T[backwards].T), ""]
    return "\n".join(lines)
