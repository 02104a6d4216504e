"""What reading and writing R's serialised stream share."""

from collections.abc import Iterator

import numpy as np

from .._runtime.progress import Progress

# Each item starts with an integer: its code in the low byte, and these flags above that.
IS_OBJECT, HAS_ATTRIBUTES, HAS_TAG = 1 << 8, 1 << 9, 1 << 10
LATIN1, UTF8, IS_S4, ASCII = 1 << 14, 1 << 15, 1 << 16, 1 << 18

TYPES = {
    1: "symbol",
    2: "pairlist",
    3: "closure",
    4: "environment",
    5: "promise",
    6: "language",
    7: "special",
    8: "builtin",
    10: "logical",
    13: "integer",
    14: "double",
    15: "complex",
    16: "character",
    17: "...",
    19: "list",
    20: "expression",
    21: "bytecode",
    22: "externalptr",
    23: "weakref",
    24: "raw",
    25: "S4",
}
CODES = {name: code for code, name in TYPES.items()}
PAIRS = ("pairlist", "language", "...")


class Code:
    """The codes that need a name. Most are no type of R's."""

    PAIRLIST, ENVIRONMENT, LANGUAGE, STRING = 2, 4, 6, 9
    COMPACT, PACKAGE, NAMESPACE, MISSING_ARGUMENT, NULL, REFERENCE = 238, 248, 249, 251, 254, 255
    # These occur only in compiled code.
    PAIRLIST_WITH_ATTRIBUTES, CALL_WITH_ATTRIBUTES, REPEATED, TO_BE_REPEATED = 239, 240, 243, 244


# What every R session has one of, such as the global environment.
SHARED = (241, 242, 250, 252, 253)

NA_INTEGER = -(2**31)
NA_BITS, NAN_BITS = 0x7FF0_0000_0000_07A2, 0x7FF8_0000_0000_0000
# R reads nested lists by recursion, so it may run out of stack on a file that is much deeper.
DEEPEST = 5_000
# Long vectors pass through the processor's cache in pieces, so that none is ever held twice.
_PIECE = 2**16


def pieces(array: np.ndarray, label: str | None = None) -> Iterator[np.ndarray]:
    if len(array) <= _PIECE:
        yield array
        return
    with Progress(label, len(array)) as progress:
        for start in range(0, len(array), _PIECE):
            yield array[start : start + _PIECE]
            progress.reach(start)
