"""Matrices on which the last bit of a sum is hard to get right."""

import numpy as np
from hypothesis import strategies as st

_KINDS = {
    "centred": lambda rng, shape: rng.normal(size=shape),
    "offset": lambda rng, shape: rng.normal(1e6, 1, shape),
    "decimals": lambda rng, shape: rng.integers(0, 100, shape) / 10,
    "tied": lambda rng, shape: rng.integers(0, 2, shape) * 1.0,
    "skewed": lambda rng, shape: rng.normal(size=shape) * 10.0 ** rng.integers(-12, 12, shape),
    "extreme": lambda rng, shape: (
        rng.normal(size=shape) * 10.0 ** rng.integers(-320, 307, shape[1])
    ),
    "wild": lambda rng, shape: rng.normal(size=shape) * 10.0 ** rng.choice([-300, 0, 300], shape),
}


@st.composite
def awkward_matrices(draw, rows, columns):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    x = _KINDS[draw(st.sampled_from(list(_KINDS)))](rng, (draw(rows), draw(columns)))
    x[rng.random(x.shape) < draw(st.sampled_from([0, 0, 0.02, 0.3]))] = np.nan
    x[rng.random(x.shape) < draw(st.sampled_from([0, 0, 0, 0.03]))] = np.inf
    return np.asarray(x * rng.choice([-1, 1], x.shape[1]), order=draw(st.sampled_from("CF")))
