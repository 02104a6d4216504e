import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.rng import stream
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.strategies import make, matrices
from tests.whole_numbers import with_integers


def compare(ours, theirs):
    """Put a result in R's types: a factor for one option, an integer for a default of 0."""
    ours = copy.deepcopy(ours)
    grid = ours.grid if isinstance(ours, rs.Kohonen) else ours
    if isinstance(grid, rs.SomGrid):
        grid.neighbourhood_fct = pd.Categorical([grid.neighbourhood_fct], ["bubble", "gaussian"])
    if isinstance(ours, rs.Kohonen) and ours.maxNA_fraction == 0:
        ours.maxNA_fraction = 0
    with_integers("xdim", "ydim", "unit.classif")(ours, theirs)


@stored_cases("som")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, compare)


@given(
    x=matrices(rows=(72, 100), columns=(1, 7)),
    xdim=st.integers(2, 9),
    ydim=st.integers(1, 8),
    topo=st.sampled_from(["rectangular", "hexagonal"]),
    shape=st.sampled_from(["bubble", "gaussian"]),
    toroidal=st.booleans(),
    mode=st.sampled_from(["online", "batch"]),
)
def test_matches_live_r(r, x, xdim, ydim, topo, shape, toroidal, mode):
    grid = f"kohonen::somgrid({xdim}, {ydim}, '{topo}', '{shape}', {str(toroidal).upper()})"
    fit = f"kohonen::som(x, {grid}, 3, mode = '{mode}')"
    r.check(fit, compare=compare, x=x)
    r.check(f"predict({fit}, x + 0.5)", printed=False, compare=compare, x=x)


@pytest.mark.parametrize("keep", [True, False])
def test_summary_prints_as_r_does(r, keep):
    x = make("normal", 30, 3)
    code = "summary(kohonen::som(x, kohonen::somgrid(3, 2, toroidal = keep), keep.data = keep))"
    printed = r.record(code, printed=False, x=x, keep=keep)[0]["printed"]
    rs.set_seed(0)
    fit = rs.som(x, rs.somgrid(3, 2, toroidal=keep), keep_data=keep)
    assert repr(rs.summary(fit)).splitlines() == printed


def trained(x, **arguments):
    rs.set_seed(1)
    return rs.som(x, rs.somgrid(3, 3, "hex", "gaussian"), 4, **arguments)


@pytest.mark.parametrize("mode", ["online", "batch"])
def test_cutting_the_work_changes_nothing(monkeypatch, mode):
    x = make("integers", 50, 3)
    whole = trained(x, mode=mode)
    monkeypatch.setattr(stream, "SLICE_WORK", 3000)
    cut = trained(x, mode=mode)
    for name in ("codes", "changes", "unit.classif"):
        np.testing.assert_array_equal(cut[name], whole[name])


def test_any_storage_gives_the_same_result():
    x = make("integers", 40, 3)
    frame = pd.DataFrame(x, index=np.arange(40)[::-1])
    for form in (x.astype("i1"), np.asfortranarray(x), x.tolist(), frame, frame.astype("Int64")):
        np.testing.assert_array_equal(trained(form).codes, trained(x).codes)


def test_the_result_shares_nothing_with_the_inputs():
    x, init = make("normal", 40, 3), make("normal", 9, 3, seed=1)
    fit = pickle.loads(pickle.dumps(trained(x, init=init)))
    np.testing.assert_array_equal(init, make("normal", 9, 3, seed=1))
    assert not np.shares_memory(trained(x).data[0], x)
    np.testing.assert_array_equal(
        trained(x, init=fit.codes).codes, trained(x, init=fit.codes[0]).codes
    )


def test_a_map_without_its_data_still_finds_units():
    x = make("normal", 40, 3)
    prediction = rs.predict(trained(x, keep_data=False), x)
    np.testing.assert_array_equal(prediction.unit_classif, trained(x).unit_classif)
    assert prediction.predictions is None
    with pytest.raises(TypeError, match="'newdata' is needed"):
        rs.predict(trained(x, keep_data=False))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"X": [[0, 1], [np.inf, 2]]}, "inf in row 2, column 1"),
        ({"X": [[np.nan, 1]]}, "no rows to train on"),
        ({"X": rs.data("iris")}, "column 5 .'Species'. is not"),
        ({"grid": (2, 2)}, "must come from somgrid"),
        ({"alpha": 0.1}, "'alpha' must be two finite numbers"),
        ({"alpha": (1e30, 1e30)}, "training diverged"),
        ({"radius": [3, 2, 1]}, "'radius' must be two finite numbers"),
        ({"rlen": -1}, "invalid 'rlen'"),
        ({"mode": "pbatch"}, 'choose from "online", "batch"'),
        ({"maxNA_fraction": 2}, "expected 0 to 1"),
        ({"whatmap": 1}, "whatmap"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rs.som(**{"X": [[0, 1], [1, 2]], "grid": rs.somgrid(2, 1)} | arguments)


def test_impossible_grids_are_refused():
    with pytest.raises(ValueError, match="invalid 'xdim'"):
        rs.somgrid(0, 2)
    with pytest.raises(MemoryError, match="between 1,000,000 units"):
        rs.som(np.zeros(10**6), rs.somgrid(1000, 1000))
