"""Generated data. Hypothesis picks the shape, the kind and a seed; NumPy fills in the values."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st


def _blobs(rng, shape):
    centers = 4 * rng.normal(size=(5, shape[1]))
    return centers[rng.integers(5, size=shape[0])] + rng.normal(size=shape)


def _duplicates(rng, shape):
    return rng.normal(size=shape)[rng.integers(0, 1 + shape[0] // 3, shape[0])]


def _chain(rng, shape):
    """Every point is nearest to the last ones."""
    directions = rng.normal(size=shape)
    lengths = np.arange(shape[0], 0, -1) / np.linalg.norm(directions, axis=1)
    return directions * lengths[:, None]


KINDS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "blobs": _blobs,
    "chain": _chain,
    "integers": lambda rng, shape: rng.integers(-2, 3, shape).astype(float),
    "binary": lambda rng, shape: rng.integers(0, 2, shape).astype(float),
    "tenths": lambda rng, shape: rng.integers(0, 8, shape) / 10,
    "duplicates": _duplicates,
    "offset": lambda rng, shape: 1e9 + _blobs(rng, shape),
    "scales": lambda rng, shape: rng.normal(size=shape) * 10.0 ** rng.integers(-6, 6, shape[1]),
    "outliers": lambda rng, shape: rng.standard_cauchy(shape),
}

seeds = st.integers(0, 2**31 - 1)

# For tests whose cases take tens of milliseconds each. A quick run is below the cap.
costly = settings(max_examples=min(settings().max_examples, 300))


def make(kind, rows, columns, seed=0):
    return KINDS[kind](np.random.default_rng(seed), (rows, columns))


@st.composite
def matrices(draw, rows=(2, 70), columns=(1, 12), special=()):
    """Matrices within these inclusive bounds, some cells of which may be `special` values."""
    seed = draw(seeds)
    shape = draw(st.integers(*rows)), draw(st.integers(*columns))
    x = make(draw(st.sampled_from(list(KINDS))), *shape, seed)
    if special:
        rng = np.random.default_rng(seed)
        replaced = rng.random(shape) < draw(st.sampled_from([0, 0.05, 0.5]))
        x[replaced] = rng.choice(special, replaced.sum())
    return x
