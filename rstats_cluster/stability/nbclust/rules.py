"""The thirty indices, and how each chooses a number of clusters."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np


class Curve(NamedTuple):
    """An index at each number of clusters, its critical values, and the level of Beale's test."""

    values: np.ndarray
    limits: np.ndarray
    alpha: float


# The place of the best value, or None, and the scores among which it is best.
Choice = tuple[int | None, np.ndarray]


def _extreme(scores: np.ndarray, sign: int = 1) -> Choice:
    known = np.flatnonzero(~np.isnan(scores))
    return int(known[(sign * scores[known]).argmax()]) if len(known) else None, scores


def _first(passes: np.ndarray, curve: Curve, shift: int = 0) -> Choice:
    return int(passes.argmax()) + shift if passes.any() else None, curve.values


def steps(values: np.ndarray) -> np.ndarray:
    return abs(np.diff(values, prepend=np.nan))


def bends(values: np.ndarray) -> np.ndarray:
    return np.diff(values, 2, prepend=np.nan, append=np.nan)


RULES: dict[str, Callable[[Curve], Choice]] = {
    "largest": lambda curve: _extreme(curve.values),
    "smallest": lambda curve: _extreme(curve.values, -1),
    "largest step": lambda curve: _extreme(steps(curve.values)),
    "largest bend": lambda curve: _extreme(bends(curve.values)),
    "smallest bend": lambda curve: _extreme(bends(curve.values), -1),
    "reaches limit": lambda curve: _first(curve.values >= curve.limits, curve),
    "within limit": lambda curve: _first(curve.values <= curve.limits, curve),
    "not significant": lambda curve: _first(curve.limits >= curve.alpha, curve),
    "limit from 0": lambda curve: _first(curve.limits >= 0, curve),
    "before below 1": lambda curve: _first(curve.values < 1, curve, -1),
}
BY_EYE = "by eye"


class Index(NamedTuple):
    """`source` has a method of the index's name in lower case. It is NA below `fewest` clusters."""

    name: str
    source: Literal["means", "splits", "distances"]
    rule: str
    fewest: int = 2
    limit: str | None = None  # R's name for the critical value

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def needs_three_counts(self) -> bool:
        return self.rule.endswith(("step", "bend", BY_EYE))


INDICES = (
    Index("KL", "means", "largest"),
    Index("CH", "means", "largest"),
    Index("Hartigan", "means", "largest step"),
    Index("CCC", "means", "largest", 1),
    Index("Scott", "means", "largest step", 1),
    Index("Marriot", "means", "largest bend", 1),
    Index("TrCovW", "means", "largest step", 1),
    Index("TraceW", "means", "largest bend", 1),
    Index("Friedman", "means", "largest step", 1),
    Index("Rubin", "means", "smallest bend", 1),
    Index("Cindex", "distances", "smallest"),
    Index("DB", "means", "smallest"),
    Index("Silhouette", "distances", "largest"),
    Index("Duda", "splits", "reaches limit", 1, "CritValue_Duda"),
    Index("Pseudot2", "splits", "within limit", 1, "CritValue_PseudoT2"),
    Index("Beale", "splits", "not significant", 1, "Fvalue_Beale"),
    Index("Ratkowsky", "means", "largest"),
    Index("Ball", "means", "largest step", 1),
    Index("Ptbiserial", "distances", "largest"),
    Index("Gap", "splits", "limit from 0", 1, "CritValue_Gap"),
    Index("Frey", "distances", "before below 1"),
    Index("McClain", "distances", "smallest"),
    Index("Gamma", "distances", "largest"),
    Index("Gplus", "distances", "smallest"),
    Index("Tau", "distances", "largest"),
    Index("Dunn", "distances", "largest"),
    Index("Hubert", "distances", BY_EYE),
    Index("SDindex", "means", "smallest"),
    Index("Dindex", "means", BY_EYE),
    Index("SDbw", "means", "smallest"),
)

_SLOW = ("gap", "gamma", "gplus", "tau")

# What the argument `index` can name.
SELECTIONS: dict[str, tuple[Index, ...]] = {
    **{index.key: (index,) for index in INDICES},
    "all": tuple(index for index in INDICES if index.key not in _SLOW),
    "alllong": INDICES,
}


def choose(index: Index, curve: Curve, least: int) -> tuple[float, float]:
    """Return the best number of clusters and its score: NA for none, and 0 if it goes by eye."""
    if index.rule == BY_EYE:
        return 0, 0
    place, scores = RULES[index.rule](curve)
    if place is None:
        return np.nan, np.nan
    return least + place, scores[place] if place >= 0 else np.nan
