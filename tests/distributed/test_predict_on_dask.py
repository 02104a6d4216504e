import dask
import dask.array as da
import numpy as np
import pytest

import rstats_cluster as rs
from tests.distributed.forms import FORMS, blobs, frame, never_compute, partitioned

FITS = {
    "kmeans": lambda x: rs.kmeans(x, x[:3], iter_max=50),
    "pam": lambda x: rs.pam(x, 3, metric="manhattan"),
    "clara": lambda x: rs.clara(x, 3, stand=True),
}


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("form", sorted(FORMS.keys() - {"unknown columns"}))
def test_any_form_gives_the_local_labels_lazily(form, fit):
    new = FORMS[form](blobs(seed=5))
    model = FITS[fit](blobs(60, 3 if new.ndim == 2 else 1))
    with dask.config.set(scheduler=never_compute):
        labels = rs.predict(model, new)
    assert np.array_equal(labels.compute(), rs.predict(model, new.compute()))


@pytest.mark.parametrize("fit", FITS)
def test_columns_are_matched_by_name_and_checked_at_once(fit):
    model, new = FITS[fit](frame(blobs(60))), frame(blobs(seed=5))
    lazy = partitioned(new.assign(note="text")[["v2", "note", "v0", "v1"]], 100)
    assert np.array_equal(rs.predict(model, lazy).compute(), rs.predict(model, new))
    with pytest.raises(ValueError, match="lacks columns that the fit uses: 'v1'"):
        rs.predict(model, lazy.drop(columns="v1"))
    with pytest.raises(ValueError, match="has 2 columns, but the fit has 3"):
        rs.predict(model, da.ones((9, 2)))


def test_a_bad_cell_is_named_when_its_block_is_computed():
    new = blobs()
    new[72, 1] = np.nan
    labels = rs.predict(FITS["kmeans"](blobs()), FORMS["array"](new))
    with pytest.raises(ValueError, match=r"row 3, column 2 is NA \(counting from .* Dask block"):
        labels.compute()
