"""Refuses a job that cannot fit, before the system starts to swap or kills the process."""

import math

import numpy as np

from .limits import available_memory

_ALWAYS_FITS = 2**26
_CACHE_LINE = 64
_WORTH_ALIGNING = 2**11


def require_memory(size: int, purpose: str, way_out: str) -> None:
    """Raise a MemoryError that names `purpose` and the `way_out` unless `size` bytes are free."""
    if size <= _ALWAYS_FITS:
        return
    available = available_memory()
    if size > available:
        raise MemoryError(
            f"cannot allocate {size / 1e9:,.1f} GB for {purpose}: "
            f"{available / 1e9:,.1f} GB is available; {way_out}"
        )


def allocate(shape: tuple[int, ...], purpose: str, way_out: str) -> np.ndarray:
    """Return an uninitialised float64 array, if it fits."""
    require_memory(8 * math.prod(shape), purpose, way_out)
    return np.empty(shape)


def aligned_empty(shape: tuple[int, ...], dtype: type = np.float64) -> np.ndarray:
    """Start an array on a cache line: a vector load that straddles two lines costs double."""
    count = math.prod(shape)
    if count < _WORTH_ALIGNING:
        return np.empty(shape, dtype)
    spare: np.ndarray = np.empty(count + _CACHE_LINE, dtype)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[start : start + count].reshape(shape)
