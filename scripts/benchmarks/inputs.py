"""Seeded data for the benchmark."""

import numpy as np


def points(kind: str, rows: int, columns: int, clusters: int = 20) -> np.ndarray:
    rng = np.random.default_rng([rows, columns])
    shape = rows, columns
    match kind:
        case "clustered":
            centers = rng.uniform(-10, 10, (clusters, columns))
            return centers[rng.integers(clusters, size=rows)] + rng.normal(size=shape)
        case "distant":  # a few groups, thousands of times further apart than they are wide
            centers = 3000 * rng.normal(size=(5, columns))
            return centers[rng.integers(5, size=rows)] + rng.normal(size=shape)
        case "uniform":
            return rng.random(shape)
        case "tied":
            return rng.integers(0, 4, shape).astype(float)
        case "equal":
            return np.zeros(shape)
        case "chain":  # every point is nearest to the last ones
            x = rng.normal(size=shape)
            return x * (np.arange(rows, 0, -1) / np.linalg.norm(x, axis=1))[:, None]
    raise ValueError(kind)


def describe(kind: str, rows: int, columns: int) -> str:
    return f"{rows:,} × {columns:,} {kind}"
