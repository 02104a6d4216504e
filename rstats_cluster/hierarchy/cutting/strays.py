"""The second stage of the dynamic hybrid cut: stray points join the nearest cluster, if near."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._rbase.arithmetic.sums import r_mean
from .branches import Branching
from .member_distances import MemberDistances


class StrayRules(NamedTuple):
    farthest: float
    within_branch: bool
    by_medoids: bool
    keep_groups: bool


class _Cluster:
    """A cluster as the first stage left it."""

    def __init__(self, points: list[int], distances: MemberDistances, by_medoids: bool) -> None:
        self._members = np.sort(points)
        self._distances, self._by_medoids = distances, by_medoids

    @functools.cached_property
    def _medoid(self) -> np.ndarray:
        return _medoid(self._members, self._distances)

    @functools.cached_property
    def radius(self) -> float:
        if self._by_medoids:
            return self._distances.sums(self._medoid, self._members).max()
        return (self._distances.sums(self._members, self._members) / (len(self._members) - 1)).max()

    def to_points(self, points: np.ndarray) -> np.ndarray:
        return self._distances.means(self._medoid if self._by_medoids else self._members, points)

    def to_group(self, group: np.ndarray) -> float:
        return r_mean(self._distances.column_means(group, self._members))


def assign_strays(
    labels: np.ndarray, branches: Branching, distances: MemberDistances, rules: StrayRules
) -> None:
    """Give each stray the number, from 1, of the cluster that accepts it."""
    clusters = [_Cluster(each.points, distances, rules.by_medoids) for each in branches.clusters]
    for strays, candidates in _strays_and_candidates(labels, branches, rules):
        group_of = branches.small_groups[strays] if rules.keep_groups else np.full(len(strays), -1)
        groups = [strays[group_of == each] for each in np.unique(group_of[group_of >= 0])]
        singles = strays[group_of < 0]
        nearest, least = np.zeros(len(singles) + len(groups), int), np.inf
        # A group's medoid stands for it as a single point would.
        medoids = [_medoid(group, distances) for group in groups if rules.by_medoids]
        points = np.concatenate([singles, *medoids])
        for number in candidates:
            cluster = clusters[number - 1]
            to_groups = [] if rules.by_medoids else list(map(cluster.to_group, groups))
            away = np.append(cluster.to_points(points), to_groups)
            nearest[away < least], least = number, np.minimum(away, least)
        for i in np.flatnonzero(least >= rules.farthest):
            nearest[i] *= np.asarray(least)[i] < clusters[nearest[i] - 1].radius
        labels[singles] = nearest[: len(singles)]
        for group, number in zip(groups, nearest[len(singles) :], strict=True):
            labels[group] = number


def _strays_and_candidates(
    labels: np.ndarray, branches: Branching, rules: StrayRules
) -> Iterator[tuple[np.ndarray, list[int]]]:
    """Yield points in row order, with the clusters that they may join in order of preference."""
    numbers = {branch: number for number, branch in enumerate(branches.clusters, 1)}
    if not rules.within_branch:
        yield np.flatnonzero(labels == 0), list(numbers.values())
        return
    for compound in branches.compounds:
        if compound.loose and (own := [numbers[p] for p in compound.parts if p in numbers]):
            yield np.sort(compound.loose), own if rules.by_medoids else sorted(own)


def _medoid(members: np.ndarray, distances: MemberDistances) -> np.ndarray:
    return members[[distances.sums(members, members).argmin()]]
