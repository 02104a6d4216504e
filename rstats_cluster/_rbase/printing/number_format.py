"""R's formats for numbers: as few digits as will do, in fixed notation unless that is wider."""

import dataclasses
import datetime
import math
import numbers
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arithmetic.rounding import r_round as r_round
from ..arithmetic.rounding import signif as signif
from ..missing import is_nan_proper
from .digit_count import DigitCount, decimal_shape

# Long vectors are read in pieces that stay in the processor's cache.
_PIECE = 1 << 15


@dataclasses.dataclass(frozen=True)
class NumberStyle:
    """The notation and width that the numbers of a vector share."""

    width: int
    decimals: int
    scientific: bool = False

    def apply(self, values: np.ndarray) -> list[str]:
        """Write float64 values in this style."""
        pattern = f"%{self.width}.{self.decimals}{'e' if self.scientific else 'f'}"
        # Adding zero turns -0.0 into 0.0.
        texts = [pattern % (value + 0.0) for value in values.tolist()]
        for word, marks in _special_words(values).items():
            for position in np.flatnonzero(marks).tolist():
                texts[position] = word.rjust(self.width)
        return texts


def common_style(
    values: np.ndarray, digits: int, nsmall: int = 0, *, with_zero: bool = False
) -> NumberStyle:
    """Choose the style of a float64 vector; `with_zero` counts one more element, 0."""
    count = DigitCount(digits)
    extremes = [0.0] if with_zero else []
    word_width = 0
    for start in range(0, values.size, _PIECE):
        piece = values[start : start + _PIECE]
        low, high = float(piece.min()), float(piece.max())
        if not (math.isfinite(low) and math.isfinite(high)):
            word_width = max(word_width, *map(len, _special_words(piece)))
            piece = piece[np.isfinite(piece)]
            if not piece.size:
                continue
            low, high = float(piece.min()), float(piece.max())
        extremes += [low, high]
        if low <= 0:
            piece = np.abs(piece[piece != 0])
            if not piece.size:
                continue
            low = float(piece.min())
            extremes.append(low)
        count.include(piece, low)
    if not extremes:
        return NumberStyle(word_width, 0)
    style = _narrower_notation(extremes, count, nsmall)
    return dataclasses.replace(style, width=max(style.width, word_width))


def _narrower_notation(extremes: list[float], count: DigitCount, nsmall: int) -> NumberStyle:
    low, high = min(extremes), max(extremes)
    smallest = min((abs(value) for value in extremes if value), default=0.0)
    whole_width = max(_whole_width(low, count.digits), _whole_width(high, count.digits))
    exponents = [decimal_shape(size, count.digits)[0] for size in (smallest, max(high, -low))]
    exponent_width = len("e+100" if max(map(abs, exponents)) >= 100 else "e+10")
    scientific_width = (low < 0) + 1 + _fraction_width(count.significant - 1) + exponent_width
    if whole_width + _fraction_width(count.decimals) > scientific_width:
        return NumberStyle(scientific_width, count.significant - 1, scientific=True)
    decimals = max(count.decimals, nsmall)
    return NumberStyle(whole_width + _fraction_width(decimals), decimals)


def _whole_width(value: float, digits: int) -> int:
    """The room for the sign and the digits before the point."""
    exponent, _ = decimal_shape(abs(value), digits)
    # 9996 is 1e+04 to three digits, but fixed notation keeps all four.
    if exponent > digits and abs(value) < 10**exponent - 0.5:
        exponent -= 1
    return (value < 0) + max(exponent + 1, 1)


def _fraction_width(decimals: int) -> int:
    return decimals + 1 if decimals else 0


def _special_words(values: np.ndarray) -> dict[str, np.ndarray]:
    """The words that stand for values that are not finite, and where each occurs."""
    if np.isfinite(values).all():
        return {}
    proper = is_nan_proper(values)
    marks = {
        "NA": np.isnan(values) & ~proper,
        "NaN": proper,
        "Inf": values == np.inf,
        "-Inf": values == -np.inf,
    }
    return {word: where for word, where in marks.items() if where.any()}


def check_digits(digits: Any) -> int:
    """Return a number of significant digits as an int, if R can print with it."""
    if not isinstance(digits, numbers.Real) or not 1 <= float(digits) < 23:
        raise ValueError(f"invalid digits argument: {digits!r} is not a number from 1 to 22")
    return int(float(digits))


def format_numbers(values: ArrayLike, digits: int = 7, nsmall: int = 0) -> list[str]:
    """R's ``format``: one notation and one width for all values.

    Integer arrays are R's integers, which ignore `digits` and `nsmall`.

    >>> format_numbers([1, 10.5, float("nan")], nsmall=2)
    [' 1.00', '10.50', '   NA']
    """
    array = np.asarray(values).ravel()
    if array.dtype.kind in "iu":
        texts = [str(value) for value in array.tolist()]
        width = max(map(len, texts), default=0)
        return [text.rjust(width) for text in texts]
    array = array.astype(np.float64, copy=False)
    return common_style(array, check_digits(digits), nsmall).apply(array)


def format_number(value: float, digits: int = 7) -> str:
    """One number as R's ``cat`` writes it.

    >>> format_number(100000.0), format_number(100000), format_number(2 / 3, 3)
    ('1e+05', '100000', '0.667')
    """
    return format_numbers([value], digits)[0].lstrip()


def label_text(label: Any) -> str:
    """A row or column label of any type as text. The levels of a tuple are joined by dots.

    >>> [label_text(label) for label in ("a", 2.0, True, None, ("x", 1))]
    ['a', '2', 'TRUE', '<NA>', 'x.1']
    """
    if isinstance(label, str):
        return str(label)
    if isinstance(label, tuple):
        return ".".join(map(label_text, label))
    if isinstance(label, bool | np.bool_):
        return "TRUE" if label else "FALSE"
    if isinstance(label, bytes):
        return label.decode(errors="backslashreplace")
    if pd.isna(label) is True:
        return "<NA>"
    if isinstance(label, float | np.floating):
        # Through text, so that a float32 0.1 stays 0.1.
        return format_number(float(str(label)), 15)
    if isinstance(label, datetime.datetime | np.datetime64):
        return str(pd.Timestamp(label)).removesuffix(" 00:00:00")
    return str(label)
