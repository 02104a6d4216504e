"""Compares two vectors or matrices, and measures how they differ."""

from typing import Any, NamedTuple

import numpy as np

from .._rbase.condensed import pair_at
from .._rbase.dist_object import pair_count
from .._rbase.printing.number_format import format_number
from .._rbase.public import public
from .values import NUMERIC, RValue, as_floats

# Rounding errors: a few hundred units in the last place on average, and more in values near 0.
_MEAN_ROUNDING, _WORST_ROUNDING = 1e-13, 1e-9
_PIECE = 2**18


@public
class Difference(NamedTuple):
    """One part in which two objects differ. The figures are None unless its values do."""

    component: str
    text: str
    count: int | None = None  # type: ignore[assignment]
    first: tuple[int, ...] | None = None
    largest: float | None = None
    last_bits: bool = False


def compare_values(
    target: RValue, current: RValue, path: str, tolerance: float
) -> list[Difference]:
    if target.shape != current.shape:
        shapes = [" x ".join(map(str, each.shape)) for each in (target, current)]
        return [Difference(path, f"target has {shapes[0]} values, current has {shapes[1]}")]
    count, first, largest, relative, total, scale = 0, 0, 0.0, 0.0, 0.0, 0.0
    # In pieces, so that comparing two large dists takes little more memory than they do.
    for start in range(0, len(target.values), _PIECE):
        a, b = (plain(each, slice(start, start + _PIECE)) for each in (target, current))
        places = np.flatnonzero(a != b)
        if a.dtype == float:
            places = places[~(np.isnan(a[places]) & np.isnan(b[places]))]
        if not len(places):
            continue
        first = first if count else start + int(places[0])
        count += len(places)
        if target.type in NUMERIC:
            with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
                gaps, sizes = np.abs(a[places] - b[places]), np.abs(a[places])
                total, scale = total + gaps.sum(), scale + sizes.sum()
                largest = float(np.fmax.reduce(gaps, initial=largest))
                relative = np.maximum(relative, (gaps / sizes).max())
    if not count:
        return []
    if "double" in (target.type, current.type) and tolerance:
        # As in R, the difference is absolute when the target's values are themselves this small.
        is_relative = np.isfinite(scale) and scale / count > tolerance
        if total / (scale if is_relative else count) <= tolerance:
            return []
    place, where = _place(target, first)
    a, b = (plain(each, slice(first, first + 1))[0] for each in (target, current))
    text = f"{count:,} of {len(target.values):,} values differ, first at {where} "
    text += f"({contrast(a, b) if target.type != 'logical' else _logicals(a, b)})"
    if not largest:
        return [Difference(path, text, count, place)]
    text += f"; largest difference {format_number(largest, 4)}"
    last_bits = bool(total < _MEAN_ROUNDING * scale and relative < _WORST_ROUNDING)
    return [Difference(path, text, count, place, largest, last_bits)]


def plain(x: RValue, part: slice = slice(None)) -> np.ndarray:
    """Return text as it is, and everything else as floats."""
    values = x.values[part]
    return values if x.type == "character" else as_floats(values)


def contrast(a: Any, b: Any) -> str:
    """Show two values with as many digits as it takes to tell them apart."""
    if not isinstance(a, float):
        return " vs ".join("NA" if text is None else f'"{text}"' for text in (a, b))
    digits = next((n for n in (7, 15) if format_number(a, n) != format_number(b, n)), 17)
    return f"{format_number(a, digits)} vs {format_number(b, digits)}"


def _logicals(*values: float) -> str:
    return " vs ".join({0.0: "FALSE", 1.0: "TRUE"}.get(value, "NA") for value in values)


def _place(x: RValue, position: int) -> tuple[tuple[int, ...], str]:
    size = int((x.listed("Size") or [0])[0])
    if "dist" in x.classes and pair_count(size) == len(x.values):
        place = tuple(each + 1 for each in pair_at(size, position))
        return place, f"objects {place[0]} and {place[1]}"
    place = tuple(int(each) + 1 for each in np.unravel_index(position, x.shape, order="F"))
    names = x.listed("names")
    return place, f"[{', '.join(map(str, place))}]" + (f' "{names[position]}"' if names else "")
