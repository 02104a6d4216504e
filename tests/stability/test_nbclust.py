import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import calinski_harabasz_score

import rstats_cluster as rs
from rstats_cluster.hierarchy.linkages import LINKAGES
from tests.exchange.plain_lists import assert_crosses
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

METHODS = ["kmeans", *LINKAGES]
ARRESTS = rs.scale(rs.data("USArrests"))


@stored_cases("NbClust")
def test_matches_stored_r(case, inputs):
    # Two of R's messages start with an empty line.
    trimmed = {**case, "error": case["error"].strip()} if "error" in case else case
    assert_replays(trimmed, inputs)


@settings(max_examples=settings().max_examples // 6)
@given(
    seed=st.integers(0, 2**32),
    columns=st.integers(2, 4),
    method=st.sampled_from(METHODS),
    distance=st.sampled_from(["euclidean", "manhattan", "maximum"]),
)
def test_matches_live_r(r, seed, columns, method, distance):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(24, columns)) + 3 * rng.integers(0, 2, (24, columns))
    code = "NbClust::NbClust(x, NULL, distance, 2, 4, method, 'alllong')"
    with r.device():
        case, inputs = r.record(code, x=x, method=method, distance=distance)
    assume("missing value where TRUE/FALSE" not in case.get("error", ""))  # we pass over NaN
    assert_replays(case, inputs)
    r.agreed()


def test_one_column_gets_the_right_indices_and_an_unshifted_vote():
    x = np.random.default_rng(1).gamma(2, size=(40, 1))
    with pytest.warns(rs.RWarning, match="R differs") as caught:
        fit = rs.NbClust(x, max_nc=6, method="ward.D2")
    assert ["KL, CH" in str(caught[0].message), "TrCovW" in str(caught[1].message)] == [True] * 2
    tree = rs.hclust(rs.dist(x), "ward.D2")
    scores = [calinski_harabasz_score(x, rs.cutree(tree, k)) for k in range(2, 7)]
    assert fit.All_index["CH"].tolist() == pytest.approx(scores, abs=1e-4)
    assert fit.Best_nc["TrCovW"].isna().all()
    assert fit.Best_nc["CH"].tolist() == [2 + np.argmax(scores), fit.All_index["CH"].max()]


def test_rows_with_na_are_dropped_and_the_partition_still_aligns():
    x = ARRESTS.reset_index(drop=True)
    x.iloc[[1, 7], 2] = np.nan
    with pytest.warns(rs.RWarning, match="2 of 50, starting with row 2"):
        fit = rs.NbClust(x, method="kmeans", index="ch")
    assert rs.all_equal(
        fit.All_index, rs.NbClust(x.dropna(), method="kmeans", index="ch").All_index
    )
    x["cluster"] = fit.Best_partition.to_pandas()
    assert x.index[x["cluster"].isna()].tolist() == [1, 7]


def test_an_index_that_accepts_nothing_has_no_partition():
    with pytest.warns(rs.RWarning, match="Beale accepts no number of clusters from 2 to 3"):
        fit = rs.NbClust(ARRESTS, max_nc=3, method="ward.D2", index="beale", alphaBeale=1)
    assert np.isnan(fit.Best_nc).all()
    assert "Best.partition" not in fit


def test_a_rule_passes_over_nan():
    x = [[0, 0], [50, 1], [0, 900], [1, 900], [0, 901], [2, 902], [3, 904]]
    with pytest.warns(rs.RWarning, match="NaNs produced"):
        fit = rs.NbClust(x, min_nc=2, max_nc=4, method="average", index="beale", alphaBeale=0)
    assert np.isnan(fit.All_CriticalValues[0])
    assert fit.Best_nc[0] == 3


def test_columns_far_from_zero_are_not_taken_for_collinear():
    near, far = (rs.NbClust(ARRESTS + shift, max_nc=4, method="ward.D2") for shift in (0, 1e8))
    shifting = ["CCC", "Scott", "Friedman", "Rubin"]
    assert np.isfinite(far.All_index[shifting]).all(axis=None)
    ours, expected = (each.All_index.drop(columns=shifting).to_numpy() for each in (far, near))
    assert ours == pytest.approx(expected, rel=1e-6, abs=1.1e-4)


def test_what_r_refuses_for_no_reason():
    from_two = rs.NbClust(ARRESTS, max_nc=4, method="kmeans").All_index
    from_one = rs.NbClust(ARRESTS, min_nc=1, max_nc=4, method="kmeans").All_index
    assert from_one.loc[2:].equals(from_two)
    alone = rs.NbClust(None, rs.dist(ARRESTS), None, 2, 4, "single", "gamma")
    assert rs.all_equal(alone, rs.NbClust(ARRESTS, max_nc=4, method="single", index="gamma"))
    doubled = ARRESTS.iloc[:, [0, 0]]
    assert (rs.NbClust(doubled, max_nc=4, method="single", index="tracew").All_index > 0).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": ARRESTS.assign(total=ARRESTS.sum(axis=1))}, "collinear or constant"),
        ({"data": ARRESTS.assign(level=0.1)}, "collinear or constant within 2 clusters"),
        ({"data": ARRESTS.assign(far=np.inf)}, "inf in row 1"),
        ({"data": ARRESTS.iloc[:, :0]}, "no columns"),
        ({"data": np.eye(20, 2), "distance": "canberra"}, "objects 3 and 4 is NA"),
        ({"data": np.eye(30, 20), "distance": "canberra", "method": "kmeans"}, "21 and 22 is NA"),
        ({"diss": rs.dist(ARRESTS[:20]), "distance": None}, "20 objects, but 'data' has 50"),
        ({"min_nc": 5, "max_nc": 4}, "at least 'min.nc'"),
        ({"method": "ward"}, "ambiguous clustering method"),
        ({"alphaBeale": 2}, "from 0 to 1"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        rs.NbClust(**{"data": ARRESTS, "method": "average", **arguments})


def test_plot_draws_unrounded_curves_also_after_pickling():
    fit = rs.NbClust(ARRESTS * 1000, max_nc=6, method="ward.D2")
    assert not fit.All_index["Hubert"].any()
    axes = pickle.loads(pickle.dumps(fit)).plot()
    hubert, steps, dindex, bends = (ax.lines[0].get_xydata() for ax in axes)
    assert hubert[:, 0].tolist() == [2, 3, 4, 5, 6]
    assert hubert[:, 1].min() > 0
    assert dindex[:, 1] == pytest.approx(fit.All_index["Dindex"].to_numpy(), abs=1e-4)
    assert steps[:, 0].tolist() == bends[:, 0].tolist() == [3, 4, 5]
    assert np.array_equal(steps[:, 1], abs(np.diff(hubert[:-1, 1])))
    assert np.array_equal(bends[:, 1], np.diff(dindex[:, 1], 2))
    with pytest.raises(ValueError, match="nothing to plot"):
        rs.NbClust(ARRESTS, method="ward.D2", index="ch").plot()


@pytest.mark.parametrize(
    ("method", "index", "copies"), [("kmeans", "all", 0), ("ave", "alllong", 1)]
)
def test_memory_is_the_distances_at_most(method, index, copies):
    x = np.random.default_rng(1).normal(size=(2000, 2))
    rs.NbClust(x[:50], max_nc=4, method=method, index=index)
    tracemalloc.start()
    rs.NbClust(x, max_nc=4, method=method, index=index)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < copies * 4 * 2000**2 + 2000 * 300 * (rs.options()["threads"] + 4)


@pytest.mark.parametrize("index", ["all", "duda"])
def test_files_cross_in_both_directions(r, tmp_path, index):
    code = f"NbClust::NbClust(x, max.nc = 4, method = 'ave', index = '{index}')"
    x = ARRESTS[:20]
    assert_crosses(r, tmp_path, rs.NbClust(x, max_nc=4, method="ave", index=index), code, x=x)
