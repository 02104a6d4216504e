"""Settings that change how work is done, never its result."""

import dataclasses
import numbers
import os
import threading
from typing import Any

from .limits import usable_cores


@dataclasses.dataclass
class Settings:
    cores: int
    default_threads: int
    chosen_threads: int | None
    progress: bool = True

    @property
    def threads(self) -> int:
        """How many this call may use. More than there are cores would only wait on each other."""
        if self.chosen_threads:
            return min(self.chosen_threads, self.cores)
        if "Dask-Default-Threads" in threading.current_thread().name:
            return 1  # a worker has a task for each of its cores
        return self.default_threads

    @threads.setter
    def threads(self, count: int) -> None:
        self.chosen_threads = count


def _initial_settings() -> Settings:
    def count(variable: str) -> int | None:
        outermost = os.environ.get(variable, "").partition(",")[0].strip()
        return int(outermost) if outermost.isdecimal() else None

    cores = usable_cores()
    return Settings(
        cores, min(cores, count("OMP_NUM_THREADS") or cores), count("NUMBA_NUM_THREADS")
    )


settings = _initial_settings()


def options(*, threads: int | None = None, progress: bool | None = None) -> dict[str, Any]:
    """Set options for the whole process and, like R, return their earlier values.

    Parameters
    ----------
    threads
        The most threads that a call may use. The default is ``NUMBA_NUM_THREADS``, else one in a
        Dask worker, else ``OMP_NUM_THREADS``. A call never uses more than the cores available to
        the process, and results do not depend on the count.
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
    earlier = {
        "threads": settings.chosen_threads or settings.threads,
        "progress": settings.progress,
    }
    if threads is not None:
        settings.threads = int(threads)
    if progress is not None:
        settings.progress = bool(progress)
    return earlier
