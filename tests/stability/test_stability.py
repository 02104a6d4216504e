import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rstats_cluster as rs
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import ROOT, stored_cases
from tests.oracle.values import attribute, strings
from tests.strategies import make, matrices, seeds

ARRESTS = rs.data("USArrests")
COUNTS = {"B", "M", "Gmax", "nc", "nccl", "bestk"}


def with_whole_counts(value):
    """R echoes a count as the double that it was given."""
    if value is None or value["type"] != "list":
        return value
    names = strings(attribute(value, "names")) or [""] * len(value["data"])
    items = [
        {**item, "type": "integer"} if name in COUNTS else with_whole_counts(item)
        for name, item in zip(names, value["data"], strict=True)
    ]
    return {**value, "data": items}


def compare(ours, theirs):
    assert_same(ours, with_whole_counts(theirs))


@pytest.fixture(scope="module")
def fpc(r):
    from rpy2 import robjects

    robjects.r["source"](str(ROOT / "scripts" / "load_fpc.R"))
    return r


def varied(x):
    """R retries forever when k-means finds too few distinct rows, so many repeats are parted."""
    repeats = np.sort(np.unique(x, axis=0, return_counts=True)[1])
    if repeats[-3:].sum() > 9:
        x[:, 0] += np.arange(len(x)) // 2
    return x


@stored_cases("stability")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, compare)


@given(
    x=matrices(rows=(24, 60), columns=(2, 5)),
    method=st.sampled_from(["kmeansCBI", "claraCBI", "hclustCBI"]),
    rule=st.sampled_from(["centroid", "averagedist", "fn", "knn"]),
    seed=seeds,
)
def test_prediction_strength_matches_live_r(fpc, x, method, rule, seed):
    x = varied(x) if method == "kmeansCBI" else x
    assume((method, rule) != ("hclustCBI", "centroid"))  # see the test of a cluster of one row
    extra = ', method = "average", scaling = FALSE' * (method == "hclustCBI")
    call = f'fpc::prediction.strength(x, 2, 3, 2, {method}, "{rule}"{extra})'
    fpc.check(f"set.seed({seed}); {call}", compare=compare, x=x)


@given(
    x=matrices(rows=(24, 60), columns=(2, 5)),
    method=st.sampled_from(["kmeansCBI", "claraCBI", "hclustCBI"]),
    multiple=st.sampled_from(["TRUE", "FALSE"]),
    seed=seeds,
)
def test_clusterboot_matches_live_r(fpc, x, method, multiple, seed):
    x = varied(x) if method == "kmeansCBI" else x
    extra = ', method = "complete", scaling = FALSE' * (method == "hclustCBI")
    options = f'bootmethod = c("boot", "subset"), multipleboot = {multiple}, seed = {seed}'
    call = f"fpc::clusterboot(x, 2, {options}, clustermethod = {method}, k = 3{extra})"
    fpc.check(call, compare=compare, x=x)


@given(size=st.integers(2, 3000), first=st.integers(1, 200), second=st.integers(1, 9), seed=seeds)
def test_rand_index_matches_live_r(r, size, first, second, seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(first, size=size)
    y = np.where(rng.random(size) < 0.5, x, rng.integers(second, size=size))
    r.check("mclust::adjustedRandIndex(x, y)", x=x, y=np.where(rng.random(size) < 0.02, np.nan, y))


def test_rand_index_takes_labels_in_any_form():
    fit, region = rs.pam(ARRESTS, 3), np.arange(50) % 4
    expected = rs.adjustedRandIndex(fit.clustering, region)
    for form in (
        region.astype(np.uint8),
        region.astype(">f8"),
        region - 2**40,
        region.astype(str),
        region.tolist(),
        pd.Series(region, index=np.arange(50)[::-1], dtype="Int64"),
        pd.Categorical(region, categories=[9, 3, 2, 1, 0]),
        pd.DataFrame({"region": region}),
    ):
        assert rs.adjustedRandIndex(fit, form) == expected
    gaps = [["a", "a", None, "b", "b"], ["a", "a", np.nan, "b", "b"]]
    for form in (*gaps, np.ma.masked_equal([1, 1, 0, 2, 2], 0)):
        assert rs.adjustedRandIndex(form, [1, 1, 1, 2, 2]) == 1


def test_rand_index_of_many_clusters_needs_no_table():
    labels = np.arange(400_000) // 2
    assert rs.adjustedRandIndex(labels, labels[::-1]) == 1


def strength(x, *arguments, **options):
    rs.set_seed(1)
    return rs.prediction_strength(x, 2, 4, 5, *arguments, **options).mean_pred.tolist()


def stability(x, method=rs.kmeansCBI, /, **options):
    boot = rs.clusterboot(x, 5, clustermethod=method, seed=1, count=False, **options)
    return pickle.loads(pickle.dumps(boot)).bootresult.tolist()


def test_any_form_of_the_data_gives_the_same():
    for form in (ARRESTS.convert_dtypes(), ARRESTS.to_dict("list"), np.asfortranarray(ARRESTS)):
        assert strength(form) == strength(ARRESTS)
        assert stability(form, k=3) == stability(ARRESTS, k=3)


def test_any_function_serves_as_the_method():
    def ward(rows, k):
        assert list(rows.columns) == list(ARRESTS.columns)
        labels = rs.cutree(rs.hclust(rs.dist(rows), "ward.D2"), k)
        rows.iloc[:] = 0
        return [f"group {label}" for label in labels]

    options = {"method": "ward.D2", "scaling": False}
    assert strength(ARRESTS, ward, "fn") == strength(ARRESTS, rs.hclustCBI, "fn", **options)
    assert strength(ARRESTS, rs.pam, centroidname="medoids") == strength(ARRESTS, rs.claraCBI)
    assert stability(ARRESTS, rs.kmeans, centers=3, iter_max=100) == stability(ARRESTS, k=3)
    boot = rs.clusterboot(ARRESTS, 5, clustermethod=ward, k=3, seed=1, count=False)
    assert boot.bootresult.tolist() == stability(ARRESTS, rs.hclustCBI, k=3, **options)


def test_a_method_may_give_overlapping_clusters():
    def overlapping(rows):
        return {"partition": rows[:, 0] > 4, "clusterlist": [rows[:, 0] < 7, rows[:, 0] > 2]}

    boot = rs.clusterboot(np.arange(10), 3, clustermethod=overlapping, seed=1, count=False)
    assert boot.bootmean.tolist() == [1, 1]
    assert [each.sum() for each in boot.result.clusterlist] == [7, 7]


def test_mixed_columns_reach_the_method_as_they_are():
    def gower(rows):
        assert rows.dtypes.equals(flower.dtypes)
        return rs.pam(rs.daisy(rows), 2)

    flower = rs.data("flower")
    assert np.shape(stability(flower, gower, datatomatrix=False)) == (2, 5)


def test_a_dist_is_not_taken_for_data():
    with pytest.warns(rs.RWarning, match="R differs"):
        from_dist = strength(rs.dist(ARRESTS), rs.claraCBI)
    assert from_dist == strength(rs.dist(ARRESTS), rs.claraCBI, distances=True)


def test_a_cluster_of_one_row_is_its_own_centre(fpc):
    from rpy2 import robjects

    expected = robjects.r("""local({
      with_means <- function(x, k) {
        fit <- hclustCBI(x, k, method = "average")
        fit$result$means <- rowsum(x, fit$partition) / tabulate(fit$partition)
        fit
      }
      set.seed(1, sample.kind = "default")
      fpc::prediction.strength(USArrests, 2, 4, 5, with_means, centroidname = "means")$mean.pred
    })""")
    with pytest.warns(rs.RWarning, match="R differs: it centres a cluster of one row") as caught:
        assert strength(ARRESTS, rs.hclustCBI, method="average") == list(expected)
    assert len(caught) == 1


def test_repeated_rows_can_count_once():
    def split(rows):
        return rows[:, 0] > (4 if len(np.unique(rows)) == 12 else 6)

    x = np.arange(1, 13)
    with pytest.warns(rs.RWarning, match="R differs"):
        once = stability(x, split, multipleboot=True, bscompare=False)
    assert once == stability(x, split) != stability(x, split, multipleboot=True)


def test_scaled_centres_do_not_classify_unscaled_rows():
    def with_means(x, k):
        labels = rs.kmeans(rs.scale(x), k, 100).cluster
        return {"cluster": labels, "means": x.groupby(labels).mean()}

    with pytest.warns(rs.RWarning, match="R differs"):
        scaled = strength(ARRESTS, scaling=True)
    assert scaled == strength(ARRESTS, with_means, centroidname="means")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"Gmin": 1}, "'Gmin' must be at least 2"),
        ({"Gmin": 4, "Gmax": 3}, "'Gmax' must be at least 'Gmin'"),
        ({"Gmax": 26}, "more than half of the 50 rows"),
        ({"M": 0}, "'M' must be positive"),
        ({"nnk": 3}, "'nnk' other than 1"),
        ({"classification": "lda"}, "unsupported 'classification'"),
        ({"centroidname": "means"}, "needs 'means'"),
        ({"centroidname": "size"}, "centres of 4 columns"),
        ({"clustermethod": "kmeans"}, "must be a function"),
        ({"clustermethod": lambda x, k: [1, 2]}, "2 labels for 25 rows"),
        ({"nstarts": 2}, "nstarts"),
        ({"xdata": ARRESTS.mask(ARRESTS == 236)}, r"no missing values.*'Alabama'.*'Assault'"),
        ({"xdata": make("binary", 50, 1), "Gmin": 3}, "more cluster centers than distinct"),
        ({"xdata": rs.data("iris")}, "'Species'"),
    ],
)
def test_prediction_strength_refuses(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        rs.prediction_strength(**{"xdata": ARRESTS, **options})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"B": 0}, "'B' must be positive"),
        ({"bootmethod": ["boot", "jitter"]}, "unsupported 'bootmethod'"),
        ({"noisemethod": True}, "'noisemethod' is not supported"),
        ({"showplots": True}, "'showplots' is not supported"),
        ({"jittertuning": 0.1}, "'jittertuning' is not supported"),
        ({"subtuning": 51}, "more than the 50 rows"),
        ({"k": [1, 2]}, "numbers of clusters from 2"),
        ({"clustermethod": rs.hclustCBI, "method": "single", "noisecut": 2}, "'noisecut'"),
    ],
)
def test_clusterboot_refuses(options, message):
    with pytest.raises(ValueError, match=message):
        rs.clusterboot(ARRESTS, **{"clustermethod": rs.kmeansCBI, "k": 2, **options})


def test_one_column_serves():
    x = ARRESTS["Murder"].to_numpy()
    assert strength(x) == strength(np.column_stack([x, np.zeros(50)]))
