"""Compressed files, and writing that never damages the old file."""

import bz2
import contextlib
import gzip
import io
import lzma
import math
import os
import secrets
import shutil
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from .._runtime.options import settings
from .._runtime.threads import run_slices

_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
# A byte of deflated data stands for at most this many.
_GZIP_RATIO = 1032
_ZSTD = b"\x28\xb5\x2f\xfd"
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_BUFFER = 2**17
_BLOCK = 2**20
_PROBE = 2**15


@contextlib.contextmanager
def reading(path: Path) -> Iterator[tuple[BinaryIO, float]]:
    """Open a file, decompressed if its first bytes say so, with the most bytes that it can give."""
    with io.BufferedReader(path.open("rb", buffering=0), _BUFFER) as file:
        start = file.peek(5)
        if start.startswith(_ZSTD):
            raise ValueError(f"cannot read '{path}': it uses zstd; save it with compress = TRUE")
        openers = [opener for magic, opener in _OPENERS.items() if start.startswith(magic)]
        ratio = 1 if not openers else _GZIP_RATIO if openers[0] is gzip.open else math.inf
        most = ratio * path.stat().st_size if path.is_file() else math.inf
        with io.BufferedReader(openers[0](file), _BUFFER) if openers else file as stream:
            yield stream, most


@contextlib.contextmanager
def writing(path: Path, compression: str | None) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once all is written."""
    path = path.resolve()  # a link stays a link
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot open file '{path}': its directory does not exist")
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError(f"cannot open file '{path}': it is not a file that may be written")
    compressors: dict[str | None, Any] = {
        None: contextlib.nullcontext,
        "gzip": _ThreadedGzip,
        "bzip2": lambda file: bz2.open(file, "wb"),  # noqa: SIM115
        "xz": lambda file: lzma.open(file, "wb"),  # noqa: SIM115
    }
    draft = path.with_name(f".{secrets.token_hex(8)}.rds")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            with compressors[compression](file) as stream:
                yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class _ThreadedGzip:
    """Writes one gzip stream, whose blocks are deflated apart so that threads can share them."""

    def __init__(self, file: io.BufferedWriter) -> None:
        self._file = file
        self._waiting = bytearray()
        self._checksum = self._length = 0

    def __enter__(self) -> "_ThreadedGzip":
        self._file.write(_GZIP_HEADER)
        return self

    def write(self, data: bytes) -> None:
        self._waiting += data
        if len(self._waiting) >= 4 * settings.threads * _BLOCK:
            self._deflate(len(self._waiting) // _BLOCK)

    def __exit__(self, error: object, *details: object) -> None:
        if error is None:
            self._deflate(-(-len(self._waiting) // _BLOCK))
            self._file.write(zlib.compress(b"", wbits=-15))  # an empty last block
            self._file.write(struct.pack("<II", self._checksum, self._length % 2**32))

    def _deflate(self, count: int) -> None:
        data = memoryview(self._waiting)[: count * _BLOCK]
        self._waiting = self._waiting[len(data) :]
        blocks = [b""] * count

        def deflate(start: int, stop: int) -> None:
            for i in range(start, stop):
                blocks[i] = _deflated(data[i * _BLOCK : (i + 1) * _BLOCK])

        run_slices(deflate, count, 20 * len(data), None)
        self._file.writelines(blocks)
        self._checksum = zlib.crc32(data, self._checksum)
        self._length += len(data)


def _deflated(block: memoryview) -> bytes:
    # Most distances shrink by a few percent, at great cost to both the writer and the reader.
    probe = block[-_PROBE:]
    worthwhile = len(block) < _BLOCK or len(zlib.compress(probe, 1)) < 0.9 * len(probe)
    compressor = zlib.compressobj(3 if worthwhile else 0, wbits=-15)
    return compressor.compress(block) + compressor.flush(zlib.Z_SYNC_FLUSH)
