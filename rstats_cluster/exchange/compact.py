"""Spells out the vectors that R saves in a compact form."""

import math

import numpy as np

from .._rbase.missing import is_nan_proper
from .._rbase.printing.digit_count import decimal_shape
from .._runtime.memory import require_memory
from .streams import Unsupported
from .values import NUMERIC, VECTORS, RValue, character

_BYTES_A_STRING = 80


class Compact:
    """Counts what one file asks for, since a few bytes can stand for any amount of memory."""

    def __init__(self) -> None:
        self._size = 0

    def expand(self, description: RValue, state: RValue) -> RValue:
        form = description.values[0].values
        if form in ("compact_intseq", "compact_realseq"):
            length, first, step = map(int, state.values)
            is_integer = form == "compact_intseq"
            ends = abs(first), abs(first + step * (length - 1))
            if length < 0 or abs(step) != 1 or max(ends) >= 2 ** (31 if is_integer else 53):
                raise ValueError("an impossible sequence")
            self._require(8 * length)
            values = np.arange(
                first, first + length * step, step, dtype=int if is_integer else float
            )
            return RValue("integer" if is_integer else "double", values)
        if form.startswith("wrap_") and (wrapped := state.values[0]).type in VECTORS:
            return RValue(wrapped.type, wrapped.values)
        if form == "deferred_string" and (numbers := state.values[0]).type in NUMERIC:
            self._require(_BYTES_A_STRING * len(numbers.values))
            return _as_character(numbers, int(state.values[1].values[0]))
        raise Unsupported(f'it holds a vector in the private form "{form:.40}" of an R package')

    def _require(self, size: int) -> None:
        # What is spelt out is then copied, as into a frame.
        require_memory(2 * (self._size + size), "a sequence in the file", "save a smaller object")
        self._size += size


def _as_character(numbers: RValue, scipen: int) -> RValue:
    """R's `as.character`, under the option that was in force when it was called."""
    values = numbers.values.tolist()
    if numbers.type == "integer":
        return character([None if x is None else str(x) for x in values])
    texts = character([None if x != x else _double_text(x, scipen) for x in values])
    texts.values[is_nan_proper(numbers.values)] = "NaN"
    return texts


def _double_text(x: float, scipen: int) -> str:
    if math.isinf(x):
        return "Inf" if x > 0 else "-Inf"
    exponent, digits = decimal_shape(abs(x), 15) if x else (0, 1)
    fixed, scientific = f"{x + 0.0:.{max(digits - exponent - 1, 0)}f}", f"{x + 0.0:.{digits - 1}e}"
    return fixed if len(fixed) <= len(scientific) + scipen else scientific
