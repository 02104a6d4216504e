"""R's rules for option strings and scalar arguments."""

import math
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from .conditions import with_cause

LARGEST_INTEGER = 2**31 - 1  # of R's
ALL_EQUAL_TOLERANCE = 1.5e-8  # the default of R's `all.equal`

# Written in place, `int | float` would be built anew in every call.
PLAIN_NUMBER = int, float


def match_option(
    value: Any, choices: Sequence[str], phrase: str, *, in_full: Sequence[str] = ()
) -> str:
    """Match `value` as R does, exactly or by a unique prefix. `in_full` takes no prefixes.

    Otherwise the error starts with R's `phrase`, in which "{problem}" stands for "invalid" or
    "ambiguous".
    """
    matches = []
    if isinstance(value, str):
        if value in choices or value in in_full:
            return str(value)
        matches = [choice for choice in choices if value and choice.startswith(value)]
        if len(matches) == 1:
            return matches[0]
    problem = "ambiguous" if matches else "invalid"
    listed = ", ".join(f'"{choice}"' for choice in matches or (*choices, *in_full))
    phrase = phrase.replace("{problem}", problem)  # it may quote the caller's own braces
    raise ValueError(with_cause(phrase, f"got {value!r}; choose from {listed}"))


def match_arg(value: Any, choices: Sequence[str], *, in_full: Sequence[str] = ()) -> str:
    """Match an option where R uses `match.arg`, for which None is the first choice."""
    if value is None:
        return choices[0]
    return match_option(value, choices, "'arg' should be one of", in_full=in_full)


def as_number(value: Any, phrase: str) -> float:
    """Return one number, which may come in a length-one vector. Errors start with `phrase`."""
    if not isinstance(value, PLAIN_NUMBER):
        single = np.asarray(value, dtype=object)
        if single.size != 1 or not isinstance(single.item(), numbers.Real | np.bool_):
            raise TypeError(with_cause(phrase, f"expected one number, got {value!r}"))
        value = single.item()
    return float(value)


def as_count(value: Any, phrase: str, minimum: int = 1) -> int:
    """Truncate a number as R's `as.integer` does, and require at least `minimum`."""
    number = as_number(value, phrase)
    if not math.isfinite(number) or not minimum <= int(number) <= LARGEST_INTEGER:
        cause = f"expected a number from {minimum} to {LARGEST_INTEGER}, got {value!r}"
        raise ValueError(with_cause(phrase, cause))
    return int(number)


def as_flag(value: Any, name: str) -> bool:
    """Return a logical argument, for which numbers will do."""
    if isinstance(value, bool):
        return value
    number = as_number(value, f"invalid '{name}' argument")
    if math.isnan(number):
        raise ValueError(f"invalid '{name}' argument: expected True or False, got NA")
    return number != 0
