"""Functions that need their data in memory say so, and compute nothing."""

from functools import partial

import dask
import pytest

import rstats_cluster as rs
from tests.distributed.forms import FORMS, blobs, never_compute

CALLS = {
    **{name: getattr(rs, name) for name in ("agnes", "dist", "hclust_vector", "scale", "som")},
    "clusGap": lambda x: rs.clusGap(x, rs.kmeans, 3),
    "cor": lambda x: rs.cor(x, x),
    **{name: getattr(rs, name) for name in ("adist", "daisy", "matrix", "stringdistmatrix")},
    "silhouette": lambda x: rs.silhouette(x, data=blobs()),
    "adjustedRandIndex": lambda x: rs.adjustedRandIndex(x, x),
    "dbscan": partial(rs.dbscan, eps=1),
    "pam": partial(rs.pam, k=2),
    "predict for dbscan": lambda x: rs.predict(rs.dbscan(blobs(), 1), x, blobs()),
}


@pytest.mark.parametrize("form", ["array", "frame", "series"])
@pytest.mark.parametrize("name", CALLS)
def test_a_collection_is_not_gathered(name, form):
    x = FORMS[form](blobs())
    with dask.config.set(scheduler=never_compute), pytest.raises(TypeError, match=r"\.compute\(\)"):
        CALLS[name](x)
