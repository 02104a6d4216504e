import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import pyplot

import rstats_cluster as rs
from tests.hierarchy.trees import same_tree, tables
from tests.oracle.replay import assert_replays
from tests.oracle.stored import stored_cases
from tests.oracle.values import elements
from tests.plotting.drawn import segments
from tests.strategies import costly


@pytest.fixture(autouse=True)
def _generator_functions(monkeypatch):
    """The counterparts of the two functions in scripts/reference/plots.R."""

    def drawn(tree, *args, **kwargs):
        tree = rs.as_hclust(tree) if isinstance(tree, dict) else tree
        return segments(tree.plot(*args, **kwargs))

    def boxed(tree, *args, **kwargs):
        return rs.rect_hclust(tree, *args, **kwargs, ax=tree.plot())

    for function in (drawn, boxed):
        monkeypatch.setattr(rs, function.__name__, function, raising=False)


def farthest(lines, others):
    """How far a point on `lines` can be from all of `others`."""
    shares = np.linspace(0, 1, 9)[:, None, None]
    points = (lines[:, 0] * shares + lines[:, 1] * (1 - shares)).reshape(-1, 1, 2)
    start, step = others[:, 0], others[:, 1] - others[:, 0]
    along = ((points - start) * step).sum(-1) / np.maximum((step**2).sum(-1), 1e-30)
    nearest = start + along.clip(0, 1)[..., None] * step
    return np.linalg.norm(points - nearest, axis=-1).min(axis=1).max()


def same_picture(ours, theirs):
    if theirs["type"] == "list":
        same_tree(ours, theirs)
        return
    expected = elements(theirs).reshape(-1, 2, 2)
    extent = np.ptp(expected, axis=(0, 1))
    ours, expected = ours / extent, expected / extent
    # A PDF rounds to a hundredth of a point.
    assert max(farthest(ours, expected), farthest(expected, ours)) < 1e-4


@stored_cases("plots")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_picture)


OPTIONS = ["keep.dendro = TRUE", "keep.dendro = TRUE, revC = TRUE", "Rowv = TRUE, Colv = FALSE"]


@costly
@given(x=tables(), options=st.sampled_from(OPTIONS))
def test_heatmap_matches_live_r(r, x, options):
    r.record("pdf(NULL)")
    try:
        r.check(f"heatmap(as.matrix(x), {options})", compare=same_tree, x=x)
    finally:
        r.record("dev.off()")
        pyplot.close("all")
