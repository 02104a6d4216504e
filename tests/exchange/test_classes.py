"""Every result that has an R class crosses in both directions."""

import functools
import pickle

import numpy as np
import pytest

import rstats_cluster as rs
from rstats_cluster._rbase.result import RList
from rstats_cluster.exchange.classes import result_classes
from rstats_cluster.exchange.to_r import to_r
from tests.exchange import samples
from tests.exchange.objects import X
from tests.exchange.samples import CLOSE, EXACT, SAMPLES, theirs

ours = functools.cache(samples.ours)


def types_of(x, path=""):
    """R's type for each component of an `RValue`."""
    found = {} if x.type in ("language", "symbol", "closure") else {path: x.type}
    for name, part in x.components.items():
        found |= types_of(part, f"{path}${name}")
    return found


def test_every_class_has_a_sample():
    sampled = {type(ours(name)) for name in SAMPLES}
    missing = [kind for kind in result_classes() if kind not in sampled]
    assert missing == [], "add one to tests/exchange/samples.py"


@pytest.mark.parametrize("name", SAMPLES)
def test_ours_comes_back(name, tmp_path):
    rs.write_rds(ours(name), tmp_path / "x.rds")
    back = rs.read_rds(tmp_path / "x.rds")
    assert type(back) is type(ours(name))
    assert rs.all_equal(ours(name), back, tolerance=0)
    if hasattr(back, "r_class"):  # R spells a call in its own way
        printed = [
            [line for line in repr(x).split("\n") if "(" not in line] for x in (back, ours(name))
        ]
        assert printed[0] == printed[1]


@pytest.mark.parametrize("name", EXACT | CLOSE)
def test_ours_is_that_of_r(name):
    from_r = pickle.loads(pickle.dumps(theirs(name)))
    assert type(from_r) is type(ours(name))
    assert rs.all_equal(from_r, ours(name), tolerance=0 if name in EXACT else 1.5e-8)
    expected = types_of(to_r(from_r))
    if isinstance(from_r, rs.Pvclust):
        del expected["$version"]  # of R's package
    assert expected == types_of(to_r(ours(name)))


@pytest.mark.parametrize("name", ["Mclust", "som", "pam_scaled", "hkmeans"])
def test_a_fit_of_r_predicts_as_ours(name):
    new = {"Mclust": samples.FAITHFUL, "pam_scaled": rs.scale(X)}.get(name, X) * 1.2
    predicted = []
    for fit in theirs(name), ours(name):
        rs.set_seed(1)
        predicted.append(rs.predict(fit, new))
    assert rs.all_equal(*predicted)


def test_scaling_is_compared_where_both_have_it():
    assert not rs.all_equal(rs.scale(X), rs.scale(X).to_numpy())
    first, second = rs.pam(X, 3, stand=True), rs.pam(X, 3, stand=True)
    second.data.attrs["scaled:center"] = rs.scale(X + 1).attrs["scaled:center"]
    found = rs.all_equal(first, second).differences[0]
    assert found.component == 'attr($data, "scaled:center")'


def test_a_new_class_needs_only_its_declarations(tmp_path):
    class Novel(RList):
        __module__ = "rstats_cluster.novel"
        r_class = ("novel",)
        r_names = ("n.groups", "sizes")
        r_storage = {"n.groups": "double"}
        sizes: np.ndarray

    try:
        rs.write_rds(Novel(n_groups=1, sizes=np.array([5])), tmp_path / "x.rds")
        back = rs.read_rds(tmp_path / "x.rds")
    finally:
        Novel.__module__ = __name__  # so that no other test takes it for one of ours
    assert (type(back), type(back.n_groups), back.sizes.shape) == (Novel, int, (1,))
    assert types_of(to_r(back)) == {"": "list", "$n.groups": "double", "$sizes": "integer"}
