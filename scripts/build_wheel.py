"""Builds a release wheel for this Python and platform into dist/, with every kernel.

    python scripts/build_wheel.py [pytest's arguments]

It runs the tests with an empty kernel cache, and assembles what they compiled for each level of
CPU: on x86-64, AVX2 and AVX-512, whichever this machine has. It needs the `test` extra.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rstats_cluster._runtime.cache import USER_FOLDER
from rstats_cluster._runtime.cpus import LEVELS
from rstats_cluster._runtime.shipping import ship

ROOT = Path(__file__).parents[1]


def _run(*arguments: str, **variables: str) -> None:
    subprocess.run(
        [sys.executable, "-m", *arguments], cwd=ROOT, env=os.environ | variables, check=True
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as kernels:
        _run("pytest", *sys.argv[1:], NUMBA_CACHE_DIR=cache)
        ship(Path(cache, USER_FOLDER.name), LEVELS, Path(kernels))
        _run("pip", "wheel", "-q", "--no-deps", "-w", "dist", ".", RSTATS_CLUSTER_KERNELS=kernels)
    print(*(ROOT / "dist").glob("*.whl"), sep="\n")


if __name__ == "__main__":
    main()
