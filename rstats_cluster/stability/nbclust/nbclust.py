"""NbClust's `NbClust`."""

import functools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from ..._inputs.aliases import Data
from ..._rbase.arguments import as_count, as_number, match_option
from ..._rbase.arithmetic.rounding import r_round
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.frames import labelled_frame
from ..._rbase.missing import NAN
from ..._runtime.progress import Progress
from ...hierarchy.linkages import LINKAGES
from .of_distances import DistanceIndices
from .of_means import MeanIndices
from .of_splits import SplitIndices
from .partitions import Partitions, seeded_kmeans
from .printout import NO_FREY, NOTES, WITHOUT_DATA, vote_text
from .result import NbClustResult
from .rules import SELECTIONS, Curve, Index, choose
from .subject import Subject, reference_partitions

_METHODS = (*LINKAGES, "kmeans")
_BEST_ROWS = np.array(["Number_clusters", "Value_Index"], object)
_BEST_SPELLING = {"Pseudot2": "PseudoT2", "Ptbiserial": "PtBiserial"}
_WRONG_FOR_ONE_COLUMN = ("KL", "CH", "Hartigan", "Ratkowsky", "Ball", "Gap")


def NbClust(
    data: Data | None = None,
    diss: Data | None = None,
    distance: str | None = "euclidean",
    min_nc: int = 2,
    max_nc: int = 15,
    method: str | None = None,
    index: str = "all",
    alphaBeale: float = 0.1,
) -> NbClustResult:
    """Let up to thirty indices vote on the number of clusters, and print the vote.

    As in R, "kmeans" and the index "gap" start from seed 1, and so reset the random stream.

    Parameters
    ----------
    data
        A matrix or data frame, which is not scaled. Rows with NA are dropped.
    diss, distance
        The distances between the rows, with ``distance=None``; or one of R's six methods of `dist`.
    min_nc, max_nc
        The least and the most clusters to try.
    method
        "kmeans", or one of R's linkages of `hclust`. There is no default.
    index
        "alllong" for all thirty, "all" to leave out "gap", "gamma", "gplus" and "tau", or one
        column's name in lower case, such as "silhouette".
    alphaBeale
        The level of Beale's test.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.NbClust(rs.data("ruspini"), method="ward.D2", index="silhouette").Best_nc
    Number_clusters     Value_Index
             4.0000          0.7377
    """
    if method is None:
        raise TypeError('method is NULL: name "kmeans" or a linkage, such as "ward.D2"')
    method = match_option(method, _METHODS, "{problem} clustering method")
    indices = SELECTIONS[match_option(index, tuple(SELECTIONS), "{problem} clustering index")]
    alpha = as_number(alphaBeale, "invalid 'alphaBeale' argument")
    if not 0 <= alpha <= 1:
        raise ValueError(f"'alphaBeale' must be from 0 to 1, not {alphaBeale!r}")
    if data is None:
        _check_without_data(method, indices)
    subject = Subject(data, diss, distance)
    counts = _counts(min_nc, max_nc, subject.count, indices)
    if data is None:
        print(f"\n {WITHOUT_DATA}")
    elif subject.x.shape[1] == 1 and (
        wrong := [each.name for each in indices if each.name in _WRONG_FOR_ONE_COLUMN]
    ):
        warn(f"R differs: with one column, it miscalculates {', '.join(wrong)}")

    partitions = subject.partitions(method)
    with np.errstate(all="ignore"):
        curves = _curves(
            indices, _sources(subject, method, partitions, counts, indices), counts, alpha
        )
        choices = np.array([choose(each, curves[each], counts[0]) for each in indices], float).T

    result = NbClustResult(**_tables(curves, counts))
    drawn = [each for each in indices if each.name in NOTES]
    result._curves = {each.name: (np.array(counts), curves[each].values) for each in drawn}
    if "Frey" in compress((each.name for each in indices), np.isnan(choices[0])):
        print(NO_FREY)
    for each in drawn:
        print(NOTES[each.name])
    if len(drawn) == len(indices):
        if method == "kmeans":
            seeded_kmeans(subject.x, counts[-2])  # where R leaves the stream
        return result

    result.Best_nc = _best_table(indices, choices)
    if (best := _winner(indices, curves, choices[0], counts)) is not None:
        # A second run leaves the stream where R's does.
        clusters = seeded_kmeans(subject.x, best) if method == "kmeans" else partitions(best)
        result.Best_partition = NamedVector(clusters + 1, names=subject.names(method))
    return result


def _check_without_data(method: str, indices: Sequence[Index]) -> None:
    if method == "kmeans":
        raise ValueError("method = kmeans, data matrix is needed")
    if any(each.source != "distances" or each.key == "hubert" for each in indices):
        raise ValueError(
            "Data matrix is needed. Only frey, mcclain, cindex, sihouette and dunn can be "
            "computed. So can ptbiserial, gamma, gplus and tau here"
        )


def _counts(min_nc: int, max_nc: int, rows: int, indices: Sequence[Index]) -> range:
    least = as_count(min_nc, "'min.nc' must be positive")
    most = as_count(max_nc, "'max.nc' must be at least 'min.nc'", least)
    if most - least < 2 and any(each.needs_three_counts for each in indices):
        raise ValueError(
            "The difference between the minimum and the maximum number of clusters must be at "
            f"least equal to 2: got {least} and {most}"
        )
    if most >= rows:
        raise ValueError(f"'max.nc' must be below the number of rows: got {most} for {rows} rows")
    return range(least, most + 1)


def _sources(
    subject: Subject, method: str, partitions: Partitions, counts: range, indices: Sequence[Index]
) -> dict[str, object]:
    """Prepare what the indices need, and no more."""
    sources: dict[str, object] = {}
    keys, groups = {each.key for each in indices}, None
    if subject.has_data:
        sources["means"] = means = MeanIndices(subject.x, partitions, counts[-1])
        sources["splits"] = SplitIndices(
            means.groups, functools.partial(reference_partitions, method)
        )
        groups = means.groups if "hubert" in keys else None
    if any(each.source == "distances" for each in indices):
        surveyed = range(max(counts[0], 2), counts.stop + ("frey" in keys))
        sources["distances"] = found = DistanceIndices(
            subject.strips(), partitions, surveyed, groups
        )
        if not found.is_finite():
            raise subject.not_finite()
    return sources


def _curves(
    indices: Sequence[Index], sources: dict[str, object], counts: range, alpha: float
) -> dict[Index, Curve]:
    def trace(index: Index, name: str) -> np.ndarray:
        at: Callable[[int], float | None] = getattr(sources[index.source], name)
        values = [at(k) if k >= index.fewest else None for k in counts]
        return np.array([math.nan if v is None else v if v == v else NAN for v in values])

    curves = {}
    with Progress("NbClust", len(indices)) as progress:
        for done, index in enumerate(indices):
            progress.reach(done)
            values = trace(index, index.key)
            limits = trace(index, f"{index.key}_limit") if index.limit else np.empty(0)
            curves[index] = Curve(values, limits, alpha)
    return curves


def _tables(curves: dict[Index, Curve], counts: range) -> dict[str, Any]:
    def table(columns: dict[str, np.ndarray]) -> pd.DataFrame | NamedVector | float:
        cells = r_round(np.column_stack(list(columns.values())), 4)
        if len(curves) > 1:
            return labelled_frame(cells, pd.RangeIndex.from_range(counts), list(columns))
        return NamedVector(cells[:, 0], names=np.array(counts)) if len(cells) > 1 else cells.item()

    tables = {"All_index": table({index.name: curve.values for index, curve in curves.items()})}
    if limits := {index.limit: curve.limits for index, curve in curves.items() if index.limit}:
        tables["All_CriticalValues"] = table(limits)
    return tables


def _best_table(indices: Sequence[Index], choices: np.ndarray) -> pd.DataFrame | NamedVector:
    cells = r_round(choices, 4)
    if len(indices) == 1:
        return NamedVector(cells[:, 0], names=_BEST_ROWS.copy())
    names = [_BEST_SPELLING.get(each.name, each.name) for each in indices]
    return labelled_frame(cells, _BEST_ROWS.copy(), names)


def _winner(
    indices: Sequence[Index], curves: dict[Index, Curve], chosen: np.ndarray, counts: range
) -> int | None:
    """Return a lone index's choice; or print the vote, which the fewest clusters win in a tie."""
    if len(indices) == 1:
        if math.isnan(chosen[0]):
            warn(
                f"{indices[0].name} accepts no number of clusters from {counts[0]} to {counts[-1]}"
            )
            return None
        return int(chosen[0])
    if undefined := [each.name for each in indices if np.isnan(curves[each].values).all()]:
        warn(
            f"R differs: {', '.join(undefined)} is NA throughout and has no vote, where R shifts "
            "the later columns of Best.nc and counts their values as votes"
        )
    votes = Counter(int(k) for k in np.sort(chosen) if counts[0] <= k <= counts[-1])
    winner = max(votes, key=votes.__getitem__)
    print(vote_text(votes, winner))
    return winner
