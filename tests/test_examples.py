"""Each Python script in docs/examples/ prints what the R script of the same name printed."""

import runpy
import warnings

import pytest
from matplotlib import pyplot

import rstats_cluster as rs
from tests.oracle.stored import ROOT

EXAMPLES = ROOT / "docs" / "examples"
NAMES = sorted({script.stem for kind in ("*.R", "*.py") for script in EXAMPLES.glob(kind)})


@pytest.fixture(autouse=True)
def _fresh_session():
    pyplot.switch_backend("agg")
    pyplot.close("all")
    rs.set_seed(0, sample_kind="default")
    yield
    rs.set_seed(0, sample_kind="default")
    pyplot.close("all")


@pytest.mark.parametrize("name", NAMES)
def test_port_prints_what_r_prints(name, capsys):
    expected = (ROOT / "reference_outputs" / "examples" / f"{name}.txt").read_text("utf-8")
    with warnings.catch_warnings(action="always", category=rs.RWarning):
        warnings.showwarning = lambda message, *_: print(f"Warning: {message}")
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    printed = capsys.readouterr().out
    for ours, theirs in zip(printed.splitlines(), expected.splitlines(), strict=True):
        # Our warnings start with R's words, and may go on to name the cause.
        assert ours.startswith(theirs) if theirs.startswith("Warning: ") else ours == theirs
    for number in pyplot.get_fignums():
        pyplot.figure(number).canvas.draw()
