"""The ways in which the same rows can be held in Dask, and what a call did with them."""

import warnings

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd

import rstats_cluster as rs
from rstats_cluster._rbase.printing.print_r import to_text


def blobs(rows=300, columns=3, seed=0):
    rng = np.random.default_rng(seed)
    return 4 * rng.integers(4, size=(rows, 1)) + rng.normal(size=(rows, columns))


def tied(rows=300):
    return np.random.default_rng(1).integers(0, 3, (rows, 3)).astype(float)


def frame(x, index=None):
    return pd.DataFrame(x, index, [f"v{i}" for i in range(x.shape[1])])


def partitioned(table, *cuts):
    """Keep the order, dtypes and index, which `from_pandas` would sort and convert."""
    edges = [0, *cuts, len(table)]
    return dd.from_map(lambda a, b: table.iloc[a:b], edges[:-1], edges[1:], meta=table.iloc[:0])


def _unknown_sizes(x):
    lazy = da.from_array(np.vstack([np.full_like(x, 99), x]), (110, 2))
    return lazy[lazy[:, 0] < 99]


def _unknown_columns(x):
    lazy = da.from_array(np.column_stack([x, np.full(len(x), 99)]), (110, 2))
    return lazy[:, lazy[0] < 99]


def _mixed_dtypes(x):
    return partitioned(frame(x).astype({"v0": "Float64", "v1": "float64[pyarrow]"}), 100)


FORMS = {
    "array": lambda x: da.from_array(x, (70, -1)),
    "column chunks": lambda x: da.from_array(x, (130, 1)),
    "empty blocks": lambda x: da.from_array(x, ((0, 1, 0, len(x) - 1, 0), -1)),
    "unknown sizes": _unknown_sizes,
    "unknown columns": _unknown_columns,
    "float32": lambda x: da.from_array(np.asfortranarray(x, np.float32), (70, -1)),
    "frame": lambda x: dd.from_pandas(frame(x), 3),
    "empty partitions": lambda x: partitioned(frame(x), 0, 1, 1, 200, len(x)),
    "repeated labels": lambda x: partitioned(frame(x, [f"r{i % 7}" for i in range(len(x))]), 99),
    "mixed dtypes": _mixed_dtypes,
    "vector": lambda x: da.from_array(x[:, 0], 70),
    "series": lambda x: dd.from_pandas(frame(x), 3).v0,
}


def observed(function, *args, seed=1, **kwargs):
    """Return the result, and the warnings and next random number that it left."""
    rs.set_seed(seed)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = function(*args, **kwargs)
    return result, ([str(each.message) for each in caught], rs.runif(1).tolist())


def never_compute(*args, **kwargs):
    raise AssertionError("a Dask collection was computed")


def assert_same_kmeans(lazy, local):
    """Only sums of floats may differ, by rounding."""
    assert lazy.keys() == local.keys()
    assert np.array_equal(lazy.cluster.compute(), local.cluster)
    assert np.array_equal(lazy.size, local.size)
    assert (lazy.iter, lazy.ifault) == (local.iter, local.ifault)
    pd.testing.assert_frame_equal(lazy.centers, local.centers, rtol=1e-12, atol=1e-13)
    for name in ("totss", "withinss", "tot_withinss"):
        np.testing.assert_allclose(lazy[name], local[name], rtol=1e-12)
    assert abs(lazy.betweenss - local.betweenss) <= 1e-12 * local.totss


def assert_same_clara(lazy, local):
    assert lazy.keys() == local.keys()
    assert np.array_equal(lazy.clustering.compute(), local.clustering)
    for name in set(local) - {"clustering", "data"}:
        assert to_text(lazy[name], digits=17) == to_text(local[name], digits=17), name
