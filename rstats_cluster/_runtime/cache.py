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
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, serialize
from numba.misc.appdirs import user_cache_dir

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(caching.NullCache):
    """The compiled forms of one kernel. Any failure to read or write one is a miss."""

    def __init__(self, name: str) -> None:
        self._name = name

    def load_overload(self, signature: Any, context: Any) -> Any:
        with contextlib.suppress(Exception):
            stored = self._path(signature, context.codegen()).read_bytes()
            checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(payload).digest() == checksum:
                return compiler.CompileResult._rebuild(context, *pickle.loads(payload))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(Exception):
            payload = serialize.dumps(compiled._reduce())
            path = self._path(signature, compiled.codegen)
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{uuid.uuid4().hex}")
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            os.replace(draft, path)

    def _path(self, signature: Any, codegen: Any) -> Path:
        key = repr((self._name, signature, codegen.magic_tuple()))
        return _DIRECTORY / hashlib.sha256(key.encode()).hexdigest()[:32]


def _directory() -> Path:
    digest = hashlib.sha256(repr((sys.version, numba.__version__, np.__version__)).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    root = numba.config.CACHE_DIR or user_cache_dir("rstats_cluster", appauthor=False)
    return Path(root) / digest.hexdigest()[:32]


# Named at import: after an upgrade, the files no longer describe the code that is running.
_DIRECTORY = _directory()
