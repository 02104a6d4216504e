"""The methods of `decostand`. Each works on the columns of a `Margin`."""

import math
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._inputs.matrices import Matrix
from .._rbase.arguments import ALL_EQUAL_TOLERANCE
from .._rbase.arithmetic.sums import column_means, column_sums, r_sum
from .._rbase.column_values import ColumnValues
from .._rbase.conditions import warn
from .._rbase.missing import NAN, is_nan_proper
from .._rbase.names import name_at
from .._runtime.kernel import kernel
from .._runtime.threads import run_slices
from .scale import scale

# The new values, and R's names for the numbers that served.
Standardised = tuple[np.ndarray, dict[str, Any]]


class Margin(NamedTuple):
    """The rows (1) or columns (2) of some data, as columns, and the methods' options."""

    data: Matrix
    number: float
    na_rm: bool = False
    reference: np.ndarray | None = None  # other columns, whose extremes serve
    logbase: float = 2.0
    pseudocount: float = 0.0

    @property
    def values(self) -> np.ndarray:
        return self.turned(self.data.values)

    @property
    def names(self) -> np.ndarray | None:
        return self.data.row_names if self.number == 1 else self.data.column_names

    def turned(self, values: np.ndarray) -> np.ndarray:
        return values.T if self.number == 1 else values

    def first(self, marked: np.ndarray) -> str:
        """Name the first column that has a marked cell."""
        noun = "row" if self.number == 1 else "column"
        return f"{noun} {name_at(int(marked.any(axis=0).argmax()), self.names)}"

    def used(self, **numbers: np.ndarray) -> dict[str, Any]:
        named = {name: ColumnValues(each, names=self.names) for name, each in numbers.items()}
        return {**named, "margin": self.number}


def _total(x: Margin) -> Standardised:
    totals = column_sums(x.values, x.na_rm)
    return np.asarray(scale(x.values, False, totals)), x.used(total=totals)


def _max(x: Margin) -> Standardised:
    _, highest = _extremes(x, both=False)
    return np.asarray(scale(x.values, False, highest)), x.used(max=highest)


def _range(x: Margin) -> Standardised:
    lowest, highest = _extremes(x, both=True)
    spans = highest - lowest
    return np.asarray(scale(x.values, lowest, spans)), x.used(min=lowest, range=spans)


def _standardize(x: Margin) -> Standardised:
    scaled = scale(x.values)
    used = {name.removeprefix("scaled:"): numbers for name, numbers in scaled.attrs.items()}
    return np.asarray(scaled), x.used(**used)


def _frequency(x: Margin) -> Standardised:
    totals = column_sums(x.values, x.na_rm)
    factors = _computed(np.divide, np.count_nonzero(x.values > 0, axis=0), totals)
    return _computed(np.multiply, x.values, factors), x.used(scale=factors)


def _normalize(x: Margin) -> Standardised:
    norms = np.maximum(np.sqrt(column_sums(x.values**2, x.na_rm)), sys.float_info.epsilon)
    return np.asarray(scale(x.values, False, norms)), {**x.used(), "norm": ColumnValues(norms)}


def _presence(x: Margin) -> Standardised:
    return np.where(np.isnan(x.values), x.values, x.values > 0), {}


def _hellinger(x: Margin) -> Standardised:
    shares, used = _total(x)
    if (negative := shares < 0).any():
        _warn_of_nan(shares, x)
        warn(f"NaNs produced: {x.first(negative)} has a negative share, which has no root")
    return _computed(np.sqrt, shares), used


def _chi_square(x: Margin) -> Standardised:
    cells = x.values.ravel()
    total = r_sum(cells[~np.isnan(cells)] if x.na_rm else cells)
    own, across = column_sums(x.values, x.na_rm), column_sums(x.values.T, x.na_rm)
    if total < 0 or (across < 0).any():
        warn("NaNs produced: a negative sum has no root")
    divisors = own * _computed(np.sqrt, across)[:, None]
    other_names = x.data.column_names if x.number == 1 else x.data.row_names
    used = {"tot": total, **x.used(rsum=own), "csum": ColumnValues(across, names=other_names)}
    return _computed(np.divide, (NAN if total < 0 else math.sqrt(total)) * x.values, divisors), used


def _log(x: Margin) -> Standardised:
    values, smallest = x.values, 1.0
    if not is_whole(values, np.trunc):
        smallest = float(values.min(initial=np.inf, where=values > 0))
        if smallest == np.inf:
            raise ValueError('method "log" needs whole numbers or a positive value: there is none')
        warn(f"non-integer data: divided by smallest positive value, {smallest:g}")
        values = values / smallest
    logs = _logarithms(values, x.logbase) + 1
    return np.where(values > 0, logs, values), {"logbase": x.logbase, "minpos": smallest}


def _centred_log_ratio(x: Margin) -> Standardised:
    shifted = x.values + x.pseudocount
    if cell := x.data.first(x.turned(shifted <= 0)):
        raise ValueError(
            f"'method = \"clr\"' cannot be used with non-positive data:\n{cell}; "
            "give a 'pseudocount' that makes every value positive"
        )
    logs = _logarithms(shifted, math.e)
    means = column_means(logs, na_rm=True)
    ratios = np.where(np.isnan(logs), logs, _computed(np.subtract, logs, means))
    if x.na_rm and (missing := np.isnan(ratios)).any():
        warn('replacing missing values with zero for `method = "clr"`: na_rm=False keeps them')
        ratios[missing] = 0
    return ratios, {**x.used(means=means), "pseudocount": x.pseudocount}


class Method(NamedTuple):
    apply: Callable[[Margin], Standardised]
    margin: float  # by default
    for_abundances: bool = False  # so negative values get a warning


METHODS = {
    "total": Method(_total, 1.0, True),
    "max": Method(_max, 2.0),
    "range": Method(_range, 2.0),
    "standardize": Method(_standardize, 2.0),
    "frequency": Method(_frequency, 2.0, True),
    "normalize": Method(_normalize, 1.0),
    "pa": Method(_presence, 2.0, True),
    "hellinger": Method(_hellinger, 1.0, True),
    "chi.square": Method(_chi_square, 1.0, True),
    "log": Method(_log, 2.0),
    "clr": Method(_centred_log_ratio, 1.0),
}


def standardise(x: Margin, method: str) -> Standardised:
    """Apply a method, with R's warnings. The values come back in the shape of the data."""
    if METHODS[method].for_abundances and (cell := x.data.first(x.data.values < 0)):
        warn(f"input data contains negative entries: the first is in {cell.place}")
    with np.errstate(all="ignore"):
        values, used = METHODS[method].apply(x)
    _warn_of_nan(values, x)
    return x.turned(values), dict(sorted(used.items(), key=lambda item: item[0] == "margin"))


def is_whole(values: np.ndarray, rounding: np.ufunc) -> bool:
    """Whether R's `all.equal` finds no difference from the rounded values."""
    whole = rounding(values)
    differing = (whole != values) & ~np.isnan(values)
    if not differing.any():
        return True
    size = abs(whole[differing]).mean()
    allowed = ALL_EQUAL_TOLERANCE * (size if size > ALL_EQUAL_TOLERANCE else 1)
    return bool(abs(values - whole)[differing].mean() < allowed)


def _warn_of_nan(values: np.ndarray, x: Margin) -> None:
    if np.isnan(values).any() and (undefined := is_nan_proper(values)).any():
        warn(
            "result contains NaN, perhaps due to impossible mathematical operation: the first is "
            f"in {x.first(undefined)}"
        )


def _computed(operation: np.ufunc, *operands: np.ndarray) -> np.ndarray:
    """Mark what the operation makes of numbers, such as 0/0, as R's NaN and not its NA."""
    result = operation(*operands)
    if (made := np.isnan(result)).any():
        result[made] = NAN
        for operand in reversed(operands):  # of two that are missing, R keeps the first
            np.copyto(result, operand, where=np.isnan(operand))
    return result


def _extremes(x: Margin, both: bool) -> tuple[np.ndarray, np.ndarray]:
    values = x.values if x.reference is None else x.reference
    if x.na_rm and (empty := np.isnan(values).all(axis=0)[None]).any():
        if both:
            warn(f"no non-missing arguments to min; returning Inf: {x.first(empty)} is all NA")
        warn(f"no non-missing arguments to max; returning -Inf: {x.first(empty)} is all NA")
    lower, higher = (np.fmin, np.fmax) if x.na_rm else (np.minimum, np.maximum)
    return lower.reduce(values, initial=np.inf), higher.reduce(values, initial=-np.inf)


def _logarithms(values: np.ndarray, base: float) -> np.ndarray:
    """Take those of the positive values, by the C library: NumPy's differ in the last bit."""
    logs = values.copy(order="K")
    cells = logs.ravel(order="K")
    run_slices(lambda a, b: _take_logarithms(cells[a:b], base), len(cells), 5 * len(cells), None)
    return logs


@kernel
def _take_logarithms(cells: np.ndarray, base: float) -> None:
    divisor = math.log(base)
    for i, value in enumerate(cells):
        if not value > 0:
            continue
        if base == 2:
            cells[i] = math.log2(value)
        elif base == 10:
            cells[i] = math.log10(value)
        else:
            cells[i] = math.log(value) / divisor
