import inspect
import pickle
import subprocess
import sys

import pytest

import rstats_cluster as rs
from rstats_cluster._rbase.short_names import with_short_names
from rstats_cluster.validation.gap import clusterers
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases

RUSPINI = rs.data("ruspini")


@stored_cases("short_names")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs)


@pytest.mark.parametrize("name", ["c", "ce", "center", "centre", "s", "scal", "scales"])
def test_matches_live_r(r, name):
    r.check(f"scale(cbind(c(1, 2, 6)), {name} = FALSE)")


def test_every_function_keeps_its_signature_help_and_pickle():
    for name in dir(rs):
        if inspect.isfunction(function := getattr(rs, name)):
            defined = inspect.unwrap(function)
            assert function is not defined
            assert str(inspect.signature(function)) == str(inspect.signature(defined))
            assert (function.__name__, function.__doc__) == (name, defined.__doc__)
            assert pickle.loads(pickle.dumps(function)) is function


def test_a_function_sent_to_a_new_process_takes_short_names():
    code = "import pickle, sys; assert pickle.load(sys.stdin.buffer)([[1, 2]], nr=2).shape[0] == 2"
    subprocess.run([sys.executable, "-c", code], input=pickle.dumps(rs.matrix), check=True)


def test_an_ambiguous_name_lists_its_matches():
    with pytest.raises(TypeError, match="'me' matches multiple formal arguments: method, members"):
        rs.hclust(rs.dist(RUSPINI), me="average")


def test_names_after_further_values_are_spelt_in_full():
    function = with_short_names(lambda *values, na_rm=False: na_rm)
    assert function(1, na_rm=True)
    with pytest.raises(TypeError, match="unused argument"):
        function(1, na=True)


def test_generics_and_plots_take_their_methods_names():
    fit = rs.pam(RUSPINI, 4)
    assert (rs.predict(fit, new=RUSPINI) == fit.clustering).all()
    assert rs.summary(rs.silhouette(fit), F=max).avg_width == max(rs.silhouette(fit)[:, 2])
    assert rs.hclust(rs.dist(RUSPINI)).plot(yl="Distance").get_ylabel() == "Distance"


def test_clusgap_still_knows_kmeans(monkeypatch):
    monkeypatch.setattr(clusterers, "_labels_in", None)  # the route for any other function
    assert rs.clusGap(RUSPINI, FUN=rs.kmeans, K=2, B=2, iter=20, verb=False).FUNcluster is rs.kmeans


def test_keywords_that_are_handed_on_may_be_short():
    def stability(**keywords):
        return list(rs.clusterboot(RUSPINI, 2, k=5, seed=1, count=False, **keywords).bootmean)

    assert stability(clusterm=rs.kmeansCBI, scal=True, nst=3, iter=20) == stability(
        clustermethod=rs.kmeansCBI, scaling=True, nstart=3, iter_max=20
    )
    assert stability(clusterm=rs.claraCBI, use=False, samples=2, met="man") == stability(
        clustermethod=rs.claraCBI, usepam=False, samples=2, metric="man"
    )
    with pytest.warns(rs.RWarning, match="scaled centres"):
        rs.prediction_strength(RUSPINI, 2, 3, M=1, scal=True)


def test_diss_does_not_pass_for_a_dissolution():
    with pytest.raises(TypeError, match="pass distances=True"):
        rs.clusterboot(rs.dist(RUSPINI), 2, clustermethod=rs.claraCBI, k=2, diss=True)


def test_importing_everything_leaves_the_builtins_alone():
    names = {}
    exec("from rstats_cluster import *", names)
    assert names["kmeans"] is rs.kmeans
    assert not {"sum", "round"} & names.keys()


def test_a_short_name_that_r_would_ignore_counts():
    """In R, `digits` follows the dots of `summary`, which swallow `dig`."""
    assert rs.summary([1, 3.14159], dig=2)["Max."] == 3.1
