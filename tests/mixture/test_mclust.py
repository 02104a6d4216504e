import _thread
import copy
import pickle
import threading
import time

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal

import rstats_cluster as rs
from rstats_cluster._runtime import progress
from rstats_cluster.mixture.models import MULTIVARIATE


@pytest.fixture
def states():
    return rs.data("USArrests")


@pytest.mark.parametrize("model", MULTIVARIATE)
def test_predict_is_bayes_rule_on_the_reported_parameters(states, model):
    fit = rs.Mclust(states, 3, model)
    pro, mean, variance = (fit.parameters[key] for key in ("pro", "mean", "variance"))
    joint = [
        pro[k] * multivariate_normal(mean[k], variance.sigma[:, :, k]).pdf(states) for k in range(3)
    ]
    np.testing.assert_allclose(
        rs.predict(fit).z.T, joint / np.sum(joint, axis=0), rtol=1e-9, atol=1e-300
    )


def test_storage_and_threads_do_not_matter(states):
    whole = (states * 10).round().to_numpy()
    expected = rs.Mclust(whole, [2, 3])
    forms = [
        np.ascontiguousarray(whole, np.float32),
        np.repeat(whole.astype(np.int16), 2, axis=1)[:, ::2],
        whole.tolist(),
        pd.DataFrame(whole, index=[7] * 50).astype("Int64"),
        pd.DataFrame(whole).astype(object),
    ]
    for threads, form in enumerate(forms, 1):
        earlier = rs.options(threads=threads)
        fit = rs.Mclust(form, [2, 3])
        rs.options(**earlier)
        np.testing.assert_array_equal(fit.BIC, expected.BIC)
        np.testing.assert_array_equal(fit.z, expected.z)


@pytest.mark.parametrize("index", [range(50), range(100, 0, -2), ["same"] * 50])
def test_dropped_rows_are_reported_and_labels_fit_the_callers_rows(states, index):
    frame = states.set_axis(index)
    frame.iloc[[2, 30], 1] = np.nan
    before, complete = frame.copy(), frame.notna().all(axis=1).to_numpy()
    with pytest.warns(rs.RWarning, match=r"dropped for missing values: rows 3\b.*, 31\b"):
        fit = rs.Mclust(frame, 2)
    pd.testing.assert_frame_equal(frame, before)
    expected = rs.Mclust(states[complete], 2)
    assert (fit.n, fit.loglik) == (48, expected.loglik)
    np.testing.assert_array_equal(fit.labels[complete], expected.classification)
    assert fit.labels[~complete].tolist() == [0, 0]
    assert list(fit.classification.to_pandas().index) == list(frame.index[complete])


def test_constant_columns_are_reported_and_predict_takes_them(states):
    padded = states.assign(year=1973).iloc[:, [4, 0, 1, 2, 3]]
    with pytest.warns(rs.RWarning, match=r"dropped as constant: column 1 \('year'\)"):
        fit = rs.Mclust(padded, 2)
    expected = rs.predict(rs.Mclust(states, 2)).z
    for newdata in (padded, padded.to_numpy(), states):
        np.testing.assert_array_equal(rs.predict(fit, newdata).z, expected)


def test_predict_matches_columns_and_levels_by_name():
    flowers = rs.data("iris")
    fit = rs.Mclust(flowers, 3, "EII")
    expected = rs.predict(fit).z
    with pytest.warns(rs.RWarning, match="matched by name"):
        np.testing.assert_array_equal(rs.predict(fit, flowers.iloc[:, ::-1]).z, expected)
    last = flowers.tail(2).astype({"Species": str})
    with pytest.warns(rs.RWarning, match="numbered as in the fit"):
        np.testing.assert_array_equal(rs.predict(fit, last).z, expected.tail(2))
    with pytest.raises(ValueError, match="new level 'rose'"):
        rs.predict(fit, last.assign(Species="rose"))


def test_collinear_columns_leave_the_ellipsoids_na(states):
    with pytest.warns(rs.RWarning, match="collinear"):
        fit = rs.Mclust(states.assign(total=states.sum(axis=1)), [1, 2])
    assert fit.BIC.loc[:, "EEE":].isna().all(axis=None)
    assert fit.BIC.loc[:, :"VVI"].notna().all(axis=None)


def test_only_degenerate_fits_give_none(states):
    with pytest.warns(rs.RWarning, match=r"no model\(s\) could be fitted"):
        assert rs.Mclust(states, 40, "VVV") is None


def test_equal_proportions_stay_equal(states):
    with pytest.warns(rs.RWarning, match="'pro' stays equal"):
        fit = rs.Mclust(states, 3, "VVV", control=rs.emControl(equalPro=True))
    assert fit.parameters.pro.tolist() == [1 / 3] * 3


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda fit: pickle.loads(pickle.dumps(fit))])
def test_copies_are_complete(states, duplicate):
    fit = rs.Mclust(states, [2, 30], "VVV")
    twin = duplicate(fit)
    assert (repr(twin), repr(twin.BIC)) == (repr(fit), repr(fit.BIC))
    assert twin.BIC.returnCodes["VVV"].tolist() == [0, -1]
    np.testing.assert_array_equal(twin.labels, fit.classification)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"prior": {}}, "'prior' of Mclust is not supported"),
        ({"x": 1}, "'x' of Mclust is not supported"),
        ({"initialization": {"noise": [1]}}, "'noise' is not supported"),
        ({"initialization": [1]}, "must be a dict"),
        ({"initialization": {"subset": range(20)}}, "'subset' has 0"),
        ({"initialization": {"subset": [1, 2]}}, "too few or too alike"),
        ({"initialization": {"subset": [True]}}, "all 50 complete rows"),
        ({"G": 0}, "invalid 'G'"),
        ({"G": 51}, "from 1 to the 50 rows"),
        ({"modelNames": "E"}, "invalid model name for several variables"),
        ({"modelNames": []}, "empty"),
        ({"control": 1}, "emControl"),
        ({"control": {"tolerance": 1}}, "tolerance"),
        ({"data": [[1, 2], [3, 1e200]]}, "overflow.*row 2, column 2"),
        ({"data": np.empty((0, 2))}, "no available data"),
        ({"data": ["a", "b"]}, "must be numeric"),
        ({"data": {"day": pd.date_range("2020", periods=5)}}, "'day'.*dates"),
    ],
)
def test_bad_arguments_are_named(states, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rs.Mclust(**{"data": states} | arguments)


def test_predict_names_bad_rows(states):
    fit = rs.Mclust(states, 2, "EII")
    with pytest.raises(ValueError, match=r"NA in row 2, column 3 \('UrbanPop'\)"):
        rs.predict(fit, [[1, 2, 3, 4], [1, 2, None, 4]])
    with pytest.raises(ValueError, match="pass one row as a matrix"):
        rs.predict(fit, [1, 2, 3, 4])
    assert rs.predict(fit, states.head(0)).z.shape == (0, 2)


def test_a_search_that_cannot_fit_is_refused():
    with pytest.raises(MemoryError, match="1,000,000 components"):
        rs.Mclust(np.arange(1e6), 10**6, initialization={"subset": np.arange(1, 10**6 + 1)})


def test_a_long_search_reports_progress_and_stops_at_ctrl_c(states, monkeypatch):
    rs.Mclust(states, 2)
    reached = threading.Event()
    times = []

    def interrupt(bar, done):
        if bar._label == "Mclust" and done and not reached.is_set():
            reached.set()
            times.append(time.monotonic())
            _thread.interrupt_main()

    monkeypatch.setattr(progress.Progress, "reach", interrupt)
    x = np.random.default_rng(0).random((200_000, 6))
    with pytest.raises(KeyboardInterrupt):
        rs.Mclust(x, initialization={"subset": range(1, 300)})
    assert time.monotonic() - times[0] < 2


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([[1, 1], [2, 3]], "must be 2 × 3, a column for each merge of the 4 rows"),
        ([[1, 2, 1], [2, 3, 4]], "column 2 of 'hcPairs' has 2 and 3"),
        ([[1, 1, 1], [2, 3, 5]], "column 3 of 'hcPairs' has 1 and 5"),
        ([[1, 1, 1], [1, 3, 4]], "column 1 of 'hcPairs' has 1 and 1"),
        ([[1, 1, 1], [2.5, None, 4]], "column 1 of 'hcPairs' has 1 and 2.5"),
    ],
)
def test_a_start_that_is_no_tree_is_refused(states, pairs, message):
    with pytest.raises(ValueError, match=message):
        rs.Mclust(states[:4], 2, initialization={"hcPairs": pairs})
