"""What `clara` says about missing values, and about rows that R labels otherwise."""

from collections.abc import Callable

import numpy as np

from .._rbase.conditions import warn

ROWS_LISTED = 12


def only_missing(values: np.ndarray) -> tuple[int, np.ndarray]:
    """Count the rows that have only NAs, and list the first of them, from 1."""
    rows = np.flatnonzero(np.isnan(values).all(axis=1)) + 1
    return len(rows), rows[:ROWS_LISTED]


def check_missing(count: int, rows: np.ndarray, announce: bool) -> None:
    if announce:
        warn(
            "Distance computations with NAs: using correct instead of pre-2016 wrong formula. "
            "Pass correct_d=True to silence this"
        )
    listed = ",".join(map(str, rows))
    if count == 1:
        raise ValueError(f"Observation {listed} has *only* NAs --> omit it for clustering")
    if count:
        many = count > ROWS_LISTED
        subject = f"{count} observations ({listed} ...)" if many else f"Observations {listed}"
        raise ValueError(f"{subject} have *only* NAs --> omit them for clustering!")


def count_unrelated(values: np.ndarray, first_medoid: np.ndarray) -> int:
    shared = values[:, ~np.isnan(first_medoid)]
    return int(np.count_nonzero(np.isnan(shared).all(axis=1)))


def warn_of_unrelated(count: int) -> None:
    if count:
        warn(f"R differs: cluster 1 takes the rows that share no column with its medoid ({count})")


def count_blank(presence: np.ndarray) -> int:
    return int(np.count_nonzero(~(presence == 1).any(axis=1)))


def warn_of_jaccard(blank: int, count_moved: Callable[[], int]) -> None:
    if blank > 1:
        warn('R differs: it has no "jaccard" distance for two rows with nothing present, here 0')
    elif count := count_moved():
        warn(f'R differs: it labels rows by "manhattan", not "jaccard", which moves {count} here')
