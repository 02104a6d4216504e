# Tests the package and builds release wheels. The comparisons with a live R are in .ci/run.
name: Wheels

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      MPLBACKEND: Agg
      PYTHONUTF8: "1"
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false # stored outputs are compared byte for byte
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[test]"
      - name: Run the tests, and ship the kernels that they compile
        run: python scripts/build_wheel.py
      - name: The installed wheel compiles nothing
        env:
          NUMBA_CACHE_DIR: ${{ runner.temp }}/kernels
        run: |
          python -m pip install --force-reinstall --no-deps dist/*.whl
          python scripts/wheel/everyday.py
          [ ! -e "$NUMBA_CACHE_DIR" ]
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.python }}
          path: dist/*.whl
