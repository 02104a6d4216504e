"""The short views that IPython and Jupyter show. All text is escaped on its way into HTML."""

import html
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .printing.layout import showing_at_most
from .printing.number_format import format_number

_MOST_LINES = 50
_MOST_CHARACTERS = 400  # in one line
_ENTRY_LIMITS = (200, 60, 20)
_MOST_COMPONENTS = 40
_DEEPEST = 3
_SIDE = 10  # the most rows or columns that a table shows


def shortened(printout: Callable[[], str]) -> str:
    """Show fewer entries of each vector and matrix until the text fits a screen."""
    for limit in _ENTRY_LIMITS:
        with showing_at_most(limit):
            lines = printout().split("\n")
        if len(lines) <= _MOST_LINES:
            break
    else:
        lines[_MOST_LINES:] = [" [ print() shows the rest ]"]
    return "\n".join(_clipped(line, _MOST_CHARACTERS) for line in lines)


def _clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 4] + " ..."


def page(content: str) -> str:
    # Without these classes, notebooks typeset what stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


def text_html(text: str) -> str:
    return f'<pre style="font-family: monospace; white-space: pre">{html.escape(text)}</pre>'


def table_html(table: pd.DataFrame, caption: str = "") -> str:
    cells = table.to_html(max_rows=_SIDE, max_cols=_SIDE, border=0, na_rep="NA", escape=True)
    return cells + (f"<p>{html.escape(caption)}</p>" if caption else "")


def array_html(values: np.ndarray, rows: Any = None, columns: Any = None) -> str:
    """Lay out a vector across the page, or a matrix. What has no names is numbered from 1."""
    if values.ndim not in (1, 2) or not values.size:
        return text_html(_clipped(repr(values), _MOST_CHARACTERS))
    if values.ndim == 2:
        table = pd.DataFrame(values, axis_of(rows, len(values)), copy=False)
        table.columns = axis_of(columns, values.shape[1])
        return table_html(table, outline(values))
    # pandas needs only the ends to show that it leaves out the middle.
    ends = np.r_[:_SIDE, -_SIDE:0] if len(values) > 2 * _SIDE else slice(None)
    table = pd.DataFrame([values[ends]], [""], axis_of(rows, len(values))[ends])
    return table_html(table, outline(values) if len(values) > _SIDE else "")


def axis_of(names: Any, length: int) -> pd.Index:
    return pd.RangeIndex(1, length + 1) if names is None else pd.Index(names, tupleize_cols=False)


def folded(summary: str, body: str, is_open: bool = False) -> str:
    """Both parts are HTML already."""
    body = f'<div style="margin-left: 1.5em; overflow-x: auto">{body}</div>'
    return f"<details{' open' * is_open}><summary>{summary}</summary>{body}</details>"


def components_html(components: Mapping[Any, Any], depth: int = 0) -> str:
    """Give each component a line, which unfolds if there is more to see. The first is open."""
    lines: list[str] = []
    for name, value in list(components.items())[:_MOST_COMPONENTS]:
        line = f"<b>{html.escape(str(name))}</b>: {html.escape(outline(value))}"
        if body := _unfolded(value, depth + 1):
            lines.append(folded(line, body, is_open=not depth and not lines))
        else:
            lines.append(f'<div style="margin-left: 1.05em">{line}</div>')
    if (hidden := len(components) - len(lines)) > 0:
        lines.append(f"<div>and {hidden:,} more</div>")
    return "".join(lines)


def _unfolded(value: Any, depth: int) -> str:
    if isinstance(value, list | tuple):
        value = {f"[{position}]": item for position, item in enumerate(value)}
    if isinstance(value, Mapping):
        return components_html(value, depth) if depth < _DEEPEST else ""
    if isinstance(value, pd.DataFrame):
        return table_html(value)
    if isinstance(value, pd.Series):
        return array_html(value.to_numpy(), value.index)
    if hasattr(type(value), "_short_html"):
        return value._short_html()
    return array_html(value) if isinstance(value, np.ndarray) and value.size else ""


def outline(value: Any) -> str:
    """Give a single value, or the size of anything else."""
    if isinstance(value, float | np.floating):
        return format_number(float(value))
    if value is None or pd.api.types.is_scalar(value):
        return _clipped(str(value), 100)
    if isinstance(value, np.ndarray | pd.DataFrame | pd.Series | pd.Categorical):
        size = " × ".join(f"{length:,}" for length in value.shape)
        return size if value.ndim > 1 else f"{size} value{'s' * (value.size != 1)}"
    if isinstance(value, Mapping | list | tuple):
        return f"{type(value).__name__} of {len(value):,}"
    return getattr(value, "__name__", type(value).__name__)
