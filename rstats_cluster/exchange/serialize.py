"""Writes an `RValue` as R's serialised stream, without recursion."""

import struct
from typing import BinaryIO

import numpy as np

from .._rbase.missing import is_nan_proper
from .dendrograms import nested
from .stream_format import (
    ASCII,
    CODES,
    DEEPEST,
    HAS_ATTRIBUTES,
    HAS_TAG,
    IS_OBJECT,
    IS_S4,
    NA_BITS,
    NA_INTEGER,
    NAN_BITS,
    PAIRS,
    UTF8,
    Code,
    pieces,
)
from .values import NULL, RValue

_INT, _TWO_INTS = struct.Struct(">i"), struct.Struct(">ii")
# Format 3, from R 4.5.3, for R 3.5.0 and later.
_HEADER = b"X\n" + struct.pack(">4i", 3, 0x040503, 0x030500, 5) + b"UTF-8"
_STORED = {"logical": ">i4", "integer": ">i4", "double": ">f8", "complex": ">f8", "raw": "u1"}
_BATCH = 2**14

# What is still to be written: bytes as they are, or an object.
_Parts = list[bytes | RValue]


def dump(value: RValue, stream: BinaryIO) -> None:
    stream.write(_HEADER)
    writer, waiting = _Writer(stream), [iter(_Parts([value]))]
    while waiting:
        for part in waiting[-1]:
            if isinstance(part, bytes):
                stream.write(part)
            elif rest := writer.start(part):
                if len(waiting) > DEEPEST:
                    raise RecursionError
                waiting.append(iter(rest))
                break
        else:
            waiting.pop()


class _Writer:
    def __init__(self, stream: BinaryIO) -> None:
        self._write = stream.write
        # R numbers symbols and environments as it meets them, for later mentions to refer to.
        self._numbers: dict[str | RValue, int] = {}

    def start(self, x: RValue) -> _Parts:
        """Write what can be written of `x` at once, and return the rest."""
        if x.type == "dendrogram":
            x = nested(x.values)
        elif x.type == "closure" and isinstance(x.values, str):  # one of Python's
            x = RValue("symbol", x.values)
        if x.type == "NULL" or (x.type == "symbol" and not x.values):
            return [_INT.pack(Code.NULL if x.type == "NULL" else Code.MISSING_ARGUMENT)]
        if x.type == "bytecode":  # R compiles the source anew
            return x.values
        if x.type == "environment" and isinstance(x.values, int):
            return [_INT.pack(x.values)]
        if x.type in ("symbol", "environment", "externalptr", "weakref"):
            key = x.values if x.type == "symbol" else x
            if key in self._numbers:
                return [_INT.pack(self._numbers[key] << 8 | Code.REFERENCE)]
            self._numbers[key] = len(self._numbers) + 1
        if x.type == "environment":
            return self._environment(x)
        if x.type in PAIRS:
            own = x.having({"names": None})
            return _pairs(list(zip(x.attributes["names"].values, x.values, strict=True)), own)
        attributes = _pairs(list(x.attributes.items())) if x.attributes else []
        if x.type in ("closure", "promise"):
            scope = [] if x.values[0].type == "NULL" else x.values[:1]
            return [_INT.pack(_flags(x) | HAS_TAG * len(scope)), *attributes, *scope, *x.values[1:]]
        self._write(_INT.pack(_flags(x)))
        return [*self._contents(x), *attributes]

    def _environment(self, x: RValue) -> _Parts:
        if x.values[0] == Code.ENVIRONMENT:
            code, is_locked, parts = x.values
            return [_TWO_INTS.pack(code, is_locked), *parts, *_pairs(list(x.attributes.items()))]
        self._write(_TWO_INTS.pack(x.values[0], 0))
        return self._contents(x.values[1])

    def _contents(self, x: RValue) -> _Parts:
        if x.type in ("S4", "externalptr", "weakref"):
            return list(x.values)
        if x.type == "symbol":
            return [_string(x.values)]
        if (length := len(x.values)) >= 2**31:
            raise ValueError(f"cannot write a vector of {length:,} values: the most is 2147483647")
        self._write(_INT.pack(length))
        if x.type in ("list", "expression"):
            return x.values
        if x.type in ("builtin", "special"):
            return [x.values.encode()]
        if x.type == "character":
            for start in range(0, length, _BATCH):
                self._write(b"".join(map(_string, x.values[start : start + _BATCH])))
        else:
            for piece in pieces(x.values, "write_rds"):
                self._write(_stored(piece, x))
        return []


def _flags(x: RValue) -> int:
    flags = CODES[x.type] | HAS_ATTRIBUTES * bool(x.attributes)
    if (classes := x.attributes.get("class")) is None:
        return flags
    return flags | IS_OBJECT | IS_S4 * ("package" in classes.attributes)


def _pairs(pairs: list[tuple[str, RValue]], head: RValue | None = None) -> _Parts:
    """Chain named values. The first cell has the type and attributes of the `head`."""
    parts: _Parts = []
    for name, value in pairs:
        flags = Code.PAIRLIST if head is None else _flags(head)
        parts.append(_INT.pack(flags | HAS_TAG * bool(name)))
        if head is not None and head.attributes:
            parts += _pairs(list(head.attributes.items()))
        parts += [RValue("symbol", name), value] if name else [value]
        head = None
    return [*parts, NULL]


def _string(text: str | None) -> bytes:
    if text is None:
        return _TWO_INTS.pack(Code.STRING, -1)
    if "\0" in text:
        raise ValueError(f"embedded nul in string: R cannot hold {text!r:.60}")
    data = text.encode()
    return _TWO_INTS.pack(Code.STRING | (ASCII if text.isascii() else UTF8), len(data)) + data


def _stored(piece: np.ndarray, x: RValue) -> bytes:
    """Return the values with R's bits for NA."""
    if x.type == "complex":
        piece = np.ascontiguousarray(piece).view(float)
    stored = np.asarray(piece).astype(_STORED[x.type])
    if np.ma.is_masked(piece):
        stored[np.ma.getmaskarray(piece)] = NA_INTEGER
    holds_doubles = piece.dtype == float and "integer64" not in x.classes
    if holds_doubles and (missing := np.isnan(piece)).any():
        proper = is_nan_proper(piece[missing])
        stored.view(">u8")[missing] = np.where(proper, NAN_BITS, NA_BITS)
    return stored.tobytes()
