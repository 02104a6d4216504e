"""The numbers and strings of a serialised stream, in binary or as text."""

import io
import re
import struct
from collections.abc import Callable
from typing import BinaryIO, Literal

import numpy as np

from .._runtime.memory import require_memory
from .stream_format import ASCII, NA_BITS, NA_INTEGER, Code, pieces

_LONGEST_READ = 2**22
_FEW_STRINGS = 100
_PLAIN = Code.STRING | ASCII
_HEAD = re.compile("\\0..\\t....", re.DOTALL)  # flags that end in `Code.STRING`, and a length
_ASCII = ("ANSI_X3.4-1968", "ASCII", "US-ASCII")

Decoder = Callable[[int, bytes | None], str | None]


class Unsupported(ValueError):
    """The stream is sound, but holds something that we cannot take."""


class Source:
    """A binary stream. A length beyond the `most` bytes that it can hold is never allocated."""

    encoding = "utf-8"

    def __init__(self, stream: BinaryIO, most: float, order: Literal["<", ">"] = ">") -> None:
        self._stream, self._most, self._order = stream, most, order
        self._one = struct.Struct(f"{order}i")

    def integer(self) -> int:
        return self._one.unpack(self.text(4))[0]

    def length(self, item_size: int = 1) -> int:
        length = self.integer()
        if length == -1 and self.integer() + (self.integer() < 0) > 0:
            raise Unsupported("it holds a vector of more than 2147483647 values")
        if length < 0:
            raise ValueError("a negative length")
        if length * self._room(item_size) > self._most:
            raise EOFError
        return length

    def text(self, length: int) -> bytes:
        if length > _LONGEST_READ:  # in steps, as `read` allocates all that it is asked for
            steps = range(length, 0, -_LONGEST_READ)
            return b"".join([self.text(min(left, _LONGEST_READ)) for left in steps])
        if length < 0 or len(data := self._stream.read(length)) != length:
            raise EOFError
        return data

    def string(self) -> tuple[int, bytes | None]:
        """Return a string's flags and bytes."""
        flags, length = self.integer(), self.integer()
        return flags, None if length == -1 else self.text(length)

    def strings(self, count: int, decode: Decoder) -> list[str | None]:
        """A table may hold millions, so take at once those that the stream has at hand."""
        texts: list[str | None] = []
        while (left := count - len(texts)) > 0:
            many = self._strings_at_hand(left, decode) if left > _FEW_STRINGS else []
            texts += many or [decode(*self.string())]
        return texts

    def _strings_at_hand(self, most: int, decode: Decoder) -> list[str | None]:
        """Split at the heads, which hold the only zero bytes, and stop where a length disagrees."""
        if self._order != ">" or not isinstance(self._stream, io.BufferedReader):
            return []
        data = self._stream.peek()[: 64 * most]
        before, *texts = _HEAD.split(data.decode("latin-1"), most)
        if before or not texts:
            return []
        lengths = np.fromiter(map(len, texts), int, len(texts))
        starts = np.append(0, (lengths + 8).cumsum())
        heads = np.frombuffer(data, np.uint8)[starts[:-1, None] + np.arange(8)]
        flags, stated = heads.view(">i4").T
        missing = (stated == -1) & (lengths == 0)
        count = int(np.append((stated == lengths) | missing, False).argmin())
        self._stream.read(starts[count])
        del texts[count:]
        unusual = (flags != _PLAIN) | missing | (not "".join(texts).isascii())
        for i in np.flatnonzero(unusual[:count]).tolist():
            texts[i] = decode(int(flags[i]), None if missing[i] else texts[i].encode("latin-1"))
        return texts

    def numbers(self, dtype: np.dtype) -> np.ndarray:
        length = self.length(dtype.itemsize)
        require_memory(length * dtype.itemsize, "a vector in the file", "save a smaller object")
        array = np.empty(length, dtype)
        for piece in pieces(array, "read_rds"):
            self._fill(piece)
        return array

    def finish(self) -> None:
        if self._stream.read(1):  # this also makes a compressed stream verify its checksum
            raise ValueError("more data follows the object")

    def _room(self, item_size: int) -> int:
        return item_size

    def _fill(self, piece: np.ndarray) -> None:
        piece[:] = np.frombuffer(self.text(piece.nbytes), piece.dtype.newbyteorder(self._order))


class _TextSource(Source):
    """A line for each number or string."""

    def integer(self) -> int:
        return NA_INTEGER if (line := self._line()) == b"NA" else int(line)

    def text(self, length: int) -> bytes:
        # R escapes as C does, which Python does too but for the question mark.
        parts = [part.replace(b"\\?", b"?") for part in self._line().split(b"\\\\")]
        data = b"\\\\".join(parts).decode("unicode_escape").encode("latin-1")
        if len(data) != length:
            raise ValueError("a string of the wrong length")
        return data

    def _strings_at_hand(self, most: int, decode: Decoder) -> list[str | None]:
        return []

    def _room(self, item_size: int) -> int:
        return 2

    def _fill(self, piece: np.ndarray) -> None:
        if piece.dtype.kind == "i":
            piece[:] = [self.integer() for _ in piece]
        elif piece.dtype.kind == "u":
            piece[:] = [int(self._line(), 16) for _ in piece]
        else:
            parts = piece.view(float)
            parts[:] = [_double(self._line()) for _ in parts]

    def _line(self) -> bytes:
        if not (line := self._stream.readline()).endswith(b"\n"):
            raise EOFError
        return line.rstrip(b"\r\n")


def _double(line: bytes) -> float:
    if line == b"NA":
        return np.uint64(NA_BITS).view(float)
    return float.fromhex(line.decode()) if b"x" in line else float(line)


def open_source(stream: BinaryIO, most: float) -> tuple[Source, bool]:
    """Read the header, and say whether it is that of a workspace."""
    start = stream.readline(7).rstrip(b"\r\n")
    if is_workspace := start[:2] == b"RD" and start[3:] in (b"2", b"3"):
        start = stream.readline(3).rstrip(b"\r\n")
        if not start:
            raise EOFError
    elif start[:2] == b"RD" and start[3:] == b"1":
        raise Unsupported("its format is that of R before 1.4; load and save it again in R")
    if start not in (b"X", b"B", b"A"):
        raise Unsupported(
            "unknown input format: it is not an RDS file or workspace, as saveRDS() and save() "
            "write them"
        )
    kind = _TextSource if start == b"A" else Source
    source = kind(stream, most, "<" if start == b"B" else ">")
    version, _, _ = source.integer(), source.integer(), source.integer()
    if version not in (2, 3):
        raise ValueError(f"format version {version}")
    # An R session in the C locale calls its text ASCII, whatever the bytes are.
    if version == 3 and (name := source.text(source.length()).decode("ascii")) not in _ASCII:
        source.encoding = name
    return source, is_workspace
