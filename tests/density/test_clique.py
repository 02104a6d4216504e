import itertools
import pickle
from collections import defaultdict
from fractions import Fraction

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster.density import clique
from tests.strategies import make, matrices


def by_definition(x, xi, percent):
    """Count every cell of every subspace, and merge any groups that share a face."""
    low, span = x.min(axis=0), np.ptp(x, axis=0)
    intervals = 1 + sum(x >= low + span * j / xi for j in range(1, xi)) + np.zeros(x.shape, int)
    for size in range(1, x.shape[1] + 1):
        for columns in itertools.combinations(range(x.shape[1]), size):
            rows = defaultdict(list)
            for row, cell in enumerate(intervals[:, columns].tolist(), 1):
                rows[tuple(cell)].append(row)
            groups = []
            for cell in rows:
                if Fraction(len(rows[cell]), len(x)) >= Fraction(percent, 100):
                    near = [g for g in groups if (abs(np.subtract(g, cell)).sum(axis=1) == 1).any()]
                    groups = [g for g in groups if g not in near]
                    groups.append(sorted([cell, *itertools.chain(*near)]))
            for group in sorted(groups):
                yield columns, group, sorted(row for cell in group for row in rows[cell])


def listed(fit):
    return [
        (tuple(np.flatnonzero(c.subspace)), list(map(tuple, c.cells)), c.objects.tolist())
        for c in fit
    ]


@given(x=matrices((1, 100), (1, 5)), xi=st.integers(1, 8), percent=st.integers(1, 30))
def test_matches_the_definition(x, xi, percent):
    assert listed(rs.CLIQUE(x, xi, percent / 100)) == list(by_definition(x, xi, percent))


def test_a_cell_with_exactly_tau_is_dense():
    fit = rs.CLIQUE([[0]] * 7 + [[9]] * 93, 3, 0.07)
    assert [len(cluster.objects) for cluster in fit] == [7, 93]


def test_cells_that_meet_at_a_corner_are_apart():
    fit = rs.CLIQUE([[0, 0], [1, 1]], 2, 0.5)
    assert [cluster.objects.tolist() for cluster in fit] == [[1, 2], [1, 2], [1], [2]]


def test_a_frame_gives_the_same_result_and_pickles():
    frame = rs.data("ruspini")
    fit = pickle.loads(pickle.dumps(rs.CLIQUE(frame.astype("Int16"), 5, 0.1)))
    assert listed(fit) == list(by_definition(frame.to_numpy(float), 5, 10))
    assert list(fit.variables) == ["x", "y"]


def test_printouts_are_bounded():
    assert repr(rs.CLIQUE([[0], [1]], 2, 1)) == (
        "Subspace clustering with 0 cluster(s) in 0 subspace(s)."
    )
    assert repr(rs.CLIQUE(np.ones((2, 6)))).endswith("... and 43 more")


def test_exploding_subspaces_are_refused(monkeypatch):
    with pytest.raises(ValueError, match=r"too many subspaces.*16, 17; raise 'tau'"):
        rs.CLIQUE(np.tile(make("normal", 10_000, 1), 60))
    monkeypatch.setattr(clique, "_MOST_SUBSPACES", 30)
    with pytest.raises(ValueError, match="too many subspaces"):
        rs.CLIQUE(np.ones((2, 5)))


def test_a_result_that_cannot_fit_is_refused(monkeypatch):
    scarce = psutil.virtual_memory()._replace(available=10**8)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: scarce)
    with pytest.raises(MemoryError, match="every subspace's clusters"):
        rs.CLIQUE(np.ones((50_000, 15)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": [[0, None]]}, "NAs for CLIQUE.*row 1, column 2"),
        ({"data": np.empty((0, 2))}, "0 rows"),
        ({"data": [[-1e308], [1e308]]}, "column 1 overflows"),
        ({"xi": 0}, "invalid 'xi'"),
        ({"xi": 10_001}, "the limit is 10,000"),
        ({"tau": 0}, "invalid 'tau'"),
        ({"tau": 20}, "invalid 'tau'"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        rs.CLIQUE(**{"data": [[0, 1], [1, 2]]} | arguments)


def test_distances_are_not_taken_for_data():
    with pytest.raises(TypeError, match="A dist will not do"):
        rs.CLIQUE(rs.dist([1, 2, 4]))
