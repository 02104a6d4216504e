"""som."""

from functools import partial

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import describe, points
from .r_session import in_r

# The rows and columns, the grid, the epochs and the mode.
_SHAPES = [
    (150, 4, (5, 5, "hexagonal", "bubble"), 100, "online"),
    (10_000, 10, (10, 10, "rectangular", "bubble"), 20, "online"),
    (10_000, 10, (10, 10, "hexagonal", "gaussian"), 20, "online"),
    (10_000, 10, (10, 10, "rectangular", "bubble"), 20, "batch"),
    (5000, 100, (20, 20, "hexagonal", "bubble"), 3, "online"),
]


def _som(rows, columns, grid, rlen, mode):
    x = points("clustered", rows, columns)
    code = f'set.seed(1); kohonen::som(x, kohonen::somgrid{grid}, {rlen}, mode = "{mode}")'
    return Contest(
        in_python(
            lambda: rs.set_seed(1) or rs.som(x, rs.somgrid(*grid), rlen, mode=mode),
            lambda fit: fit.distances,
        ),
        {"R": in_r(code, "value$distances", x=x)},
    )


@family
def maps():
    for shape in _SHAPES:
        rows, columns, (xdim, ydim, _, neighbourhood), _, mode = shape
        name = (
            f"som, {describe('clustered', rows, columns)}, {xdim} × {ydim} {neighbourhood} {mode}"
        )
        yield Row(name, 2, partial(_som, *shape))
