"""R's layouts of vectors, matrices and `dist` objects, 80 columns wide."""

import contextlib
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import Any

import numpy as np
import pandas as pd

from ..names import r_names
from .cells import Cells, as_atomic, format_cells, widest_candidates
from .number_format import check_digits, common_style, label_text
from .text_width import escape, pad, width_of

LINE_WIDTH = 80
MAX_PRINT = 99_999

Labels = Sequence[Any] | np.ndarray | None


_short_limit: ContextVar[int | None] = ContextVar("short_limit", default=None)


@contextlib.contextmanager
def showing_at_most(entries: int) -> Iterator[None]:
    """Lower R's limit on the entries of a vector or matrix, in this thread alone."""
    token = _short_limit.set(entries)
    try:
        yield
    finally:
        _short_limit.reset(token)


def most_entries() -> int:
    return _short_limit.get() or MAX_PRINT


def omission_notice(omitted: str) -> str:
    if _short_limit.get():
        return f" [ omitted {omitted}; print() shows more ]"
    return f""" [ reached 'max' / getOption("max.print") -- omitted {omitted} ]"""


def entries_shown(length: int) -> int:
    """R prints one entry past its limit rather than a notice about that one."""
    return length if length <= most_entries() + 1 else most_entries()


def vector_text(values: Any, names: Labels = None, digits: int = 7, quote: bool = True) -> str:
    """A vector as R prints it.

    >>> print(vector_text([1.5, 2, None]))
    [1] 1.5 2.0  NA
    """
    digits = check_digits(digits)
    length, names = len(values), r_names(names)
    shown = entries_shown(length)
    vector, mode = as_atomic(values[:shown])
    if not length:
        return f"{'' if names is None else 'named '}{mode}(0)"
    cells = format_cells(vector, mode, shown, digits, quote)
    if names is None:
        lines = list(_indexed_lines(cells, right=mode != "character"))
    else:
        lines = list(_named_lines(cells, _label_texts(names[:shown])))
    if shown < length:
        lines.append(omission_notice(f"{length - shown} entries"))
    return "\n".join(lines)


def _indexed_lines(cells: Cells, right: bool) -> Iterator[str]:
    texts = [pad(text, cells.width, right) for text in cells.texts]
    index_width = len(f"[{len(texts)}]")
    per_line = max(1, (LINE_WIDTH - index_width) // (cells.width + 1))
    for start in range(0, len(texts), per_line):
        yield " ".join([f"[{start + 1}]".rjust(index_width), *texts[start : start + per_line]])


def _named_lines(cells: Cells, names: list[str]) -> Iterator[str]:
    width = max(cells.width, *map(width_of, names))
    per_line = max(1, LINE_WIDTH // (width + 1))
    for start in range(0, len(names), per_line):
        for texts in (names, cells.texts):
            yield "".join(pad(text, width, True) + " " for text in texts[start : start + per_line])


def matrix_text(
    values: Any,
    row_names: Labels = None,
    column_names: Labels = None,
    digits: int = 7,
    quote: bool = True,
    right: bool = False,
) -> str:
    """A matrix as R prints it, each column in its own format. `right` aligns text to the right.

    >>> print(matrix_text([[1, 0.5], [2, 10]], column_names=["a", "b"]))
         a    b
    [1,] 1  0.5
    [2,] 2 10.0
    """
    digits = check_digits(digits)
    matrix, mode = as_atomic(values)
    if matrix.shape == (0, 0):
        return "<0 x 0 matrix>"
    rows, columns = part_shown(*matrix.shape)
    cells = [format_cells(matrix[:, j], mode, rows, digits, quote) for j in range(columns)]
    return table_text(cells, matrix.shape, row_names, column_names, right, mode == "character")


def lower_triangle_text(
    condensed: np.ndarray,
    size: int,
    labels: Labels,
    diag: bool,
    upper: bool,
    digits: int = 7,
    diagonal: float = 0,
) -> str:
    """A `dist` object as R prints it, from distances in SciPy's condensed order.

    >>> print(lower_triangle_text(np.array([1, 2.5, 3]), 3, ["a", "b", "c"], False, False))
        a   b
    b 1.0
    c 2.5 3.0
    """
    distances = np.asarray(condensed, dtype=np.float64)
    if not distances.size:
        return "dist(0)"
    # The diagonal shapes the format even where it is not shown. A 0 needs no copy.
    styled = np.append(distances, diagonal) if diagonal else distances
    style = common_style(styled, check_digits(digits), with_zero=not diagonal)
    names = range(1, size + 1) if (labels := r_names(labels)) is None else labels
    # With neither diagonal nor upper triangle, the first row and the last column would be blank.
    first_row = 0 if diag or upper else 1
    side = size - first_row
    rows, columns = part_shown(side, side)
    column, row = np.indices((columns, rows))
    row += first_row
    early, late = np.minimum(row, column), np.maximum(row, column)
    positions = early * (2 * size - early - 1) // 2 + late - early - 1
    grid = np.full((columns, rows), "", dtype=object)
    filled = row != column if upper else row > column
    grid[filled] = style.apply(distances[positions[filled]])
    if diag:
        grid[row == column] = style.apply(np.full(1, diagonal, float))[0]
    cells = [Cells(texts, style.width) for texts in grid.tolist()]
    return table_text(cells, (side, side), names[first_row:], names[:side], True, True)


def part_shown(rows: int, columns: int) -> tuple[int, int]:
    if not columns:
        return rows, 0
    most = most_entries()
    return min(rows, max(1, most // columns)), min(columns, most)


def table_text(
    columns: list[Cells],
    shape: tuple[int, ...],
    row_names: Labels,
    column_names: Labels,
    right: bool,
    is_text: bool,
    titles: Sequence[str] | None = None,
) -> str:
    """Lay out the visible columns of a matrix of the given shape, in blocks that fit a line.

    `titles` are the names of its two axes.
    """
    rows = len(columns[0].texts) if columns else shape[0]
    row_names, column_names = r_names(row_names), r_names(column_names)
    margin = _row_margin(row_names, shape[0], rows)
    above = []
    if titles is not None:
        width = max(width_of(titles[0]), width_of(margin[0]) + 2)
        margin = [pad(titles[0], width, False), *(pad(text, width, True) for text in margin[1:])]
        above = [" " * width + titles[1]]
    if column_names is None:
        headings = [f"[,{j + 1}]" for j in range(len(columns))]
    else:
        headings = _label_texts(column_names[: len(columns)])
    cells_right = right or not is_text
    headings_right = not is_text or (right and column_names is not None)
    margin_width = used = width_of(margin[0])
    blocks = [[margin]]
    for heading, cells in zip(headings, columns, strict=True):
        width = max(cells.width, width_of(heading))
        if used + width + 1 >= LINE_WIDTH and len(blocks[-1]) > 1:
            blocks.append([margin])
            used = margin_width
        used += width + 1
        texts = [pad(text, width, cells_right) for text in cells.texts]
        blocks[-1].append([pad(heading, width, headings_right), *texts])
    lines = [
        line for block in blocks for line in (*above, *map(" ".join, zip(*block, strict=True)))
    ]
    hidden = {"row": shape[0] - rows, "column": shape[1] - len(columns)}
    if omitted := [f"{n} {noun}{'s' * (n > 1)}" for noun, n in hidden.items() if n]:
        lines.append(omission_notice(" and ".join(omitted)))
    return "\n".join(lines)


def _row_margin(names: Labels, rows: int, shown: int) -> list[str]:
    """The row labels in one width, under a blank corner."""
    if names is None:
        # R leaves room for one row more than there is.
        width = len(f"[{rows + 1},]")
        return [" " * width, *(f"[{i + 1},]".rjust(width) for i in range(shown))]
    texts = _label_texts(names[:shown])
    hidden = widest_candidates(np.asarray(pd.Index(names[shown:], tupleize_cols=False)))
    width = max(map(width_of, texts + _label_texts(hidden)), default=0)
    return [pad(text, width, False) for text in ["", *texts]]


def _label_texts(labels: Sequence[Any] | np.ndarray) -> list[str]:
    return [escape(label_text(label)) for label in labels]
