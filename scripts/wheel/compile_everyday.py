"""Compiles the kernels of everyday calls into a folder, for the best level that this CPU has."""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from rstats_cluster._runtime.cache import folder_name
from rstats_cluster._runtime.cpus import HOST, usable_levels
from rstats_cluster._runtime.options import settings
from rstats_cluster._runtime.shipping import ship

from .everyday import GROUPS


def main(target: Path) -> None:
    for level in usable_levels(HOST)[:1]:
        with tempfile.TemporaryDirectory() as cache:
            os.environ.update(
                NUMBA_CACHE_DIR=cache, NUMBA_CPU_NAME=level.name, NUMBA_CPU_FEATURES=level.features
            )
            workers = min(settings.threads, len(GROUPS))
            with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
                for running in [pool.submit(group) for group in GROUPS]:
                    running.result()
            ship(Path(cache, folder_name(level)), [level], target)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
