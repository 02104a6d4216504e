import numpy as np
import pytest

from rstats_cluster._runtime.row_order import by_rows


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    "shape", [(3, 2), (9000, 7), (8, 2049), (2049, 8), (1001, 17), (20_003, 43)]
)
def test_rows_hold_the_same_values(shape, order):
    x = np.asarray(np.random.default_rng(0).random(shape), order=order)
    rows = by_rows(x)
    assert np.array_equal(rows, x)
    assert rows.flags.c_contiguous
    assert x.flags.writeable > rows.flags.writeable
