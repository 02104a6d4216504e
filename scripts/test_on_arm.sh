#!/usr/bin/env bash
# Replays the stored core cases with Python and wheels for Arm, under emulation on x86-64 Linux.
# Needs qemu-aarch64-static, micromamba and Python 3.11 or later. Arguments replace the default tests.
set -euo pipefail
cd "$(dirname "$0")/.."
arm="${ARM_PREFIX:-$PWD/.venv/arm}"

if [ ! -d "$arm/site" ]; then
  CONDA_OVERRIDE_GLIBC=2.28 micromamba create -y -q -p "$arm" -c conda-forge \
    --platform linux-aarch64 --no-pyc python=3.11 sysroot_linux-aarch64=2.28
  python3 -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" \
    >"$arm/requirements.txt"
  python3 -m pip install -q --no-compile --target "$arm/site" --python-version 3.11 --only-binary :all: \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    -r "$arm/requirements.txt" hypothesis pytest pytest-xdist
fi

[ $# -gt 0 ] || set -- -k stored tests/rng tests/transform/test_{cor,scale}.py \
  tests/distance/test_{daisy,dist}.py tests/hierarchy/test_{cutree,hclust}.py \
  tests/centroids/test_kmeans.py tests/medoids/test_pam.py tests/validation/test_silhouette.py

# Under emulation, LLVM would read the host's /proc/cpuinfo.
export NUMBA_CPU_NAME=generic PYTHONPATH="$arm/site" LD_LIBRARY_PATH="$arm/lib"
unset REQUIRE_R
exec qemu-aarch64-static -cpu neoverse-n1 -L "$arm/aarch64-conda-linux-gnu/sysroot" \
  "$arm/bin/python" -m pytest -q "$@"
