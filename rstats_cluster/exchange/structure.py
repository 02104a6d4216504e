"""R's `str`: an outline of what R would hold for an object."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._inputs.tables import as_pandas
from .._rbase.arguments import as_count, as_flag, as_number
from .._rbase.arithmetic.rounding import signif
from .._rbase.printing.layout import LINE_WIDTH
from .._rbase.printing.number_format import check_digits, format_numbers
from .._rbase.printing.text_width import pad, quoted, width_of
from ..hierarchy.dendrogram import Dendrogram
from ..hierarchy.dendrogram.outline import print_outline
from .calls import Call
from .times import times_from_r
from .to_r import to_r
from .values import ATOMIC, RValue

_ABBREVIATIONS = {"logical": "logi", "integer": "int", "double": "num", "character": "chr"}
_FIRST_OF_DIST = "Size", "Labels", "Diag", "Upper"
_MOST_ITEMS = 99
_LEVELS_WIDTH = 13
_LONGEST_TEXT = 128


class _Style(NamedTuple):
    max_level: float
    digits: int
    give_attr: bool
    vec_len: float | None


@functools.singledispatch
def str_r(
    object: Any,
    max_level: int | None = None,
    digits_d: int = 3,
    give_attr: bool = True,
    *,
    vec_len: float | None = None,
) -> None:
    """Print the structure of a result, frame, vector or dendrogram, as R's ``str`` does.

    Parameters
    ----------
    max_level
        The deepest level of lists or branches to show.
    digits_d
        The significant digits of numbers.
    give_attr
        Whether to show attributes. For a dendrogram the default is False.
    vec_len
        Roughly how many values of each vector to show: 4 by default. A dendrogram takes instead
        `nest_lev`, the level of its root, and `indent_str`, `last_str` and `stem`, which start
        each line, mark a last branch, and lead to each node.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.str_r(rs.kmeans([0, 1, 5], [[0], [5]])[["cluster", "size"]])
    List of 2
     $ cluster: int [1:3] 1 1 2
     $ size   : int [1:2] 2 1
    >>> rs.str_r(rs.as_dendrogram(rs.hclust(rs.dist([0, 1, 5]))))
    --[dendrogram w/ 2 branches and 3 members at h = 5]
      |--leaf 3
      `--[dendrogram w/ 2 branches and 2 members at h = 1]
         |--leaf 1
         `--leaf 2
    """
    style = _Style(
        math.inf if max_level is None else as_number(max_level, "invalid 'max_level'"),
        check_digits(digits_d),
        as_flag(give_attr, "give_attr"),
        None if vec_len is None else as_count(vec_len, "invalid 'vec_len'"),
    )
    _show(to_r(as_pandas(object)), style, level=0)


str_r.register(Dendrogram, print_outline)


def _show(x: RValue, style: _Style, level: int, in_frame: bool = False) -> None:
    """Finish the current line with what `x` is, then list its items and attributes."""
    indent, told = " " + " .." * level, {"dim", "class"}
    inner = style._replace(vec_len=style.vec_len or 4)
    if x.type == "dendrogram":
        print_outline(x.values, give_attr=style.give_attr, nest_lev=level, indent_str=indent)
    elif x.type == "list":
        is_frame = "data.frame" in x.classes
        told = {"dim", "names", *(("row.names", "class") if is_frame else ())}
        print(_list_heading(x, is_frame))
        if level < style.max_level:
            _show_items(x, inner, level, indent, is_frame)
    elif "factor" in x.classes:
        told.add("levels")
        print(_factor_text(x, inner))
    elif x.classes[:1] in (("Date",), ("POSIXct",)):
        print(_times_text(x, style, in_frame))
        return
    elif x.type in ATOMIC:
        print(_vector_text(x, style, in_frame))
    else:
        print(_other_text(x))
        return
    leading = _FIRST_OF_DIST if x.classes == ("dist",) else ("dimnames",)
    for name in dict.fromkeys([*leading, *x.attributes]) if style.give_attr else ():
        if name in x.attributes and name not in told:
            print(f'{indent}- attr(*, "{name}")=', end="")
            _show(x.attributes[name], inner, level + 1)


def _other_text(x: RValue) -> str:
    if x.type in ("language", "symbol"):
        return f" {x.type} {Call.of(x)}"
    return "function (...)  " if x.type == "closure" else f" {x.type}"


def _list_heading(x: RValue, is_frame: bool) -> str:
    count = len(x.values)
    if is_frame:
        variables = f"{count} variable{'s' * (count != 1)}{':' * (count > 0)}"
        return f"'data.frame':\t{len(x.row_names or ())} obs. of  {variables}"
    if not count:
        return " Named list()" if "names" in x.attributes else " list()"
    return f"List of {count}"


def _show_items(x: RValue, style: _Style, level: int, indent: str, is_frame: bool) -> None:
    names = [name or "" for name in x.listed("names") or [""] * len(x.values)]
    width = max(map(width_of, names), default=0)
    for name, item in zip(names[:_MOST_ITEMS], x.values, strict=False):
        print(f"{indent}$ {pad(name, width, right=False)}:", end="")
        _show(item, style, level + 1, is_frame)
    if len(names) > _MOST_ITEMS:
        print(f"{indent} [list output truncated]")


def _factor_text(x: RValue, style: _Style) -> str:
    levels = [_quoted(level) for level in x.listed("levels") or []]
    ends = np.cumsum([width_of(level) + 1 for level in levels])
    shown = levels[: np.count_nonzero(ends <= _LEVELS_WIDTH) + 1]
    kind, joint = ("Ord.factor", "<") if "ordered" in x.classes else ("Factor", ",")
    listed = joint.join(shown + [".."] * (len(shown) < len(levels)))
    count = f"{len(levels)} level{'s' * (len(levels) != 1)}"
    return f" {kind} w/ {count}{listed and ' '}{listed}: {_first_values(x, style, 0)}"


def _times_text(x: RValue, style: _Style, in_frame: bool) -> str:
    kind, size = x.classes[0], len(x.values)
    count = 2 if style.vec_len else 5 if kind == "Date" else 3
    times = pd.Index(times_from_r(RValue(x.type, x.values[:count], x.attributes)))
    texts = times.strftime('"%Y-%m-%d"' if kind == "Date" else '"%Y-%m-%d %H:%M:%S"').fillna("NA")
    extent = "" if in_frame else f"[1:{size}]"
    return f" {kind}{extent}, format: {' '.join([*texts, *['...'] * (size > count)])}"


def _vector_text(x: RValue, style: _Style, in_frame: bool) -> str:
    kind = _ABBREVIATIONS[x.type]
    if "names" in x.attributes and "dim" not in x.attributes:
        kind = f"Named {kind}"
    if x.classes:
        kind = f"'{x.classes[0]}' {kind}"
    if "dim" in x.attributes:
        ranges = ", ".join(f"1:{extent}" if extent else "0 " for extent in x.shape)
        extent = f"{' ' * bool(len(x.values))}[{ranges}{'(1d)' * (len(x.shape) == 1)}]"
    elif len(x.values) == 1:
        extent = ""
    else:
        extent = " " if in_frame else f" [1:{len(x.values)}]" if len(x.values) else "(0)"
    start = f" {kind}{extent} "
    return start + _first_values(x, style, len(start))


def _first_values(x: RValue, style: _Style, used: int) -> str:
    """Write as many values as R does, on a line of which `used` columns are taken."""
    base = style.vec_len or 4
    values = x.values[: max(LINE_WIDTH, 4 * int(base))]
    if "difftime" in x.classes:
        share = 1.0
    elif x.type == "double":
        share = 2.5 if _are_round(values[: round(2.5 * base)], style.digits) else 1.25
    else:
        share = {"integer": 2.5, "logical": 1.5, "character": 1}[x.type]
    count = round(share * base)
    if x.type == "character" and style.vec_len is None:
        ends = np.cumsum([3 + (2 if text is None else width_of(text)) for text in values])
        count = max(1, int(np.count_nonzero(ends < LINE_WIDTH - used - 3)))
    texts = _texts(values[:count], x.type, style.digits)
    return " ".join([*texts, "..."] if len(x.values) > count else texts)


def _are_round(values: np.ndarray, digits: int) -> bool:
    sizes = np.abs(values[~np.isnan(values) & (values != 0)])
    ordinary = (sizes > 1e-10) & (sizes < 1e10)
    return bool(ordinary.all() and (np.abs(sizes - signif(sizes, digits)) <= 9e-16 * sizes).all())


def _texts(values: np.ndarray, kind: str, digits: int) -> list[str]:
    if kind == "double":
        texts = [text.lstrip() for text in format_numbers(values, digits)]
        return [t.rstrip("0").rstrip(".") if "." in t and "e" not in t else t for t in texts]
    if kind == "character":
        return [_quoted(text) for text in values]
    return ["NA" if pd.isna(value) else str(value).upper() for value in values.tolist()]


def _quoted(text: str | None) -> str:
    if text is None:
        return "NA"
    whole, mark = quoted(text), '"| __truncated__'
    return whole if len(whole) <= _LONGEST_TEXT else whole[: _LONGEST_TEXT - len(mark)] + mark
