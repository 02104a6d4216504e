"""Settings that change how work is done, never its result."""

import dataclasses
import numbers
from typing import Any

import numba


@dataclasses.dataclass
class Settings:
    threads: int
    progress: bool


settings = Settings(threads=numba.config.NUMBA_NUM_THREADS, progress=True)


def options(*, threads: int | None = None, progress: bool | None = None) -> dict[str, Any]:
    """Set options for the whole process and, like R, return their earlier values.

    Parameters
    ----------
    threads
        How many threads a call may use. The default is the cores available to the process, or
        ``NUMBA_NUM_THREADS`` if that is set. Results do not depend on it.
    progress
        Whether work that passes two seconds shows a bar, in terminals and notebooks.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> old = rs.options(threads=1)
    >>> rs.options(**old)["threads"]
    1
    """
    if threads is not None and (not isinstance(threads, numbers.Integral) or threads < 1):
        raise ValueError(f"'threads' must be a whole number of at least 1, not {threads!r}")
    if progress not in (None, True, False):
        raise ValueError(f"'progress' must be True or False, not {progress!r}")
    earlier = dataclasses.asdict(settings)
    if threads is not None:
        settings.threads = int(threads)
    if progress is not None:
        settings.progress = bool(progress)
    return earlier
