"""A disk cache for compiled kernels that can miss, but cannot be stale or mixed up.

Numba's own cache misses edits to helpers in other files, and its shared index lets two processes
cross their entries. Here each entry is one file, named by everything that its code depends on.
"""

import contextlib
import hashlib
import os
import pickle
import sys
import uuid
from pathlib import Path
from typing import NamedTuple

import llvmlite.binding as llvm
import numba
from numba.misc.appdirs import user_cache_dir

from .cpus import HOST, usable_levels
from .machine_code import Cpu, Program

SHIPPED = Path(__file__).with_name("shipped")

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class Entry(NamedTuple):
    """One kernel, compiled for one signature and one CPU."""

    kernel: str
    program: Program
    code: bytes


class KernelCache:
    """The compiled forms of one kernel. Any failure to read or write one is a miss."""

    def __init__(self, name: str) -> None:
        self.name = name

    def load(self, signature: tuple[object, ...]) -> Entry | None:
        own = self._path(signature)
        for path in (*(folder / own.name for folder in _SHIPPED_FOLDERS), own):
            with contextlib.suppress(Exception):
                return read_entry(path)
        return None

    def save(self, signature: tuple[object, ...], entry: Entry) -> None:
        with contextlib.suppress(Exception):
            write_entry(self._path(signature), entry)

    def _path(self, signature: tuple[object, ...]) -> Path:
        return USER_FOLDER / _digest(self.name, signature)


def read_entry(path: Path) -> Entry:
    stored = path.read_bytes()
    checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if hashlib.sha256(payload).digest() != checksum:
        raise ValueError(f"{path} is damaged")
    return pickle.loads(payload)


def write_entry(path: Path, entry: Entry) -> None:
    payload = pickle.dumps(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    draft.write_bytes(hashlib.sha256(payload).digest() + payload)
    os.replace(draft, path)


def folder_name(cpu: Cpu) -> str:
    """Name the folder of the kernels that this source, Python and Numba give for a CPU."""
    return f"{cpu.name}-{_digest(_BUILD, cpu)[:16]}"


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _describe_build() -> tuple[object, ...]:
    source = hashlib.sha256()
    for file in sorted(Path(__file__).parents[1].rglob("*.py")):
        source.update(file.read_bytes())
    python = sys.implementation.cache_tag, getattr(sys, "abiflags", "")
    platform = sys.platform, llvm.get_process_triple().partition("-")[0]
    return source.digest(), python, platform, numba.__version__, bool(numba.config.BOUNDSCHECK)


# Named at import: after an upgrade, the files no longer describe the code that is running.
_BUILD = _describe_build()
_SHIPPED_FOLDERS = [SHIPPED / folder_name(level) for level in usable_levels(HOST)]
USER_FOLDER = Path(
    numba.config.CACHE_DIR or user_cache_dir("rstats_cluster", appauthor=False), folder_name(HOST)
)
