"""The first stage of the dynamic hybrid cut: branches that are large, tight and well apart.

Langfelder, Zhang and Horvath, Bioinformatics 24 (2008).
"""

import dataclasses
import math
from typing import NamedTuple

import numpy as np

from ..._rbase.arithmetic.sums import r_mean
from .member_distances import MemberDistances


class BranchLimits(NamedTuple):
    size: float  # the least of a cluster
    cut: float  # the height above which merges are ignored
    scatter: float  # the most of a cluster's core
    gap: float  # the least between that scatter and the height at which the cluster attaches
    split: float  # the height below which branches always merge


@dataclasses.dataclass(eq=False)
class Simple:
    """A branch with no cluster inside it. Its first points are its core."""

    founded: int
    points: list[int]
    attached: float
    absorbed: bool = False

    @property
    def size(self) -> int:
        return len(self.points)


@dataclasses.dataclass(eq=False)
class Compound:
    """A branch of separate simple `parts`, and of the `loose` points that joined it since."""

    parts: list[Simple]
    size: int
    loose: list[int] = dataclasses.field(default_factory=list)


class Branching(NamedTuple):
    clusters: list[Simple]  # in order of founding
    compounds: list[Compound]
    small_groups: (
        np.ndarray
    )  # for each point, when its tight but absorbed branch was founded, or −1


def find_branches(
    merge: np.ndarray, heights: np.ndarray, distances: MemberDistances, limits: BranchLimits
) -> Branching:
    simples: list[Simple] = []
    compounds: list[Compound] = []
    small_groups = np.full(len(merge) + 1, -1)
    at_step: dict[int, Simple | Compound] = {}

    def absorb_weak(branch: Simple | Compound, other: Simple | Compound, height: float) -> bool:
        if isinstance(branch, Compound):
            return False
        scatter = _scatter(branch, distances, limits)
        distinct = scatter <= limits.scatter and height - scatter >= limits.gap
        if distinct and branch.size >= limits.size and height >= limits.split:
            return False
        if distinct:
            small_groups[branch.points] = np.maximum(small_groups[branch.points], branch.founded)
        branch.absorbed = True
        _extend(other, branch.points)
        return True

    for step, ((left, right), height) in enumerate(zip(merge.tolist(), heights, strict=True), 1):
        if height > limits.cut:
            continue
        joined: Simple | Compound
        if left < 0 and right < 0:
            simples.append(joined := Simple(len(simples), [-left - 1, -right - 1], limits.cut))
        elif left < 0 or right < 0:
            _extend(joined := at_step.pop(max(left, right)), [-min(left, right) - 1])
        else:
            small, large = sorted([at_step.pop(left), at_step.pop(right)], key=lambda b: b.size)
            if absorb_weak(small, large, height):
                joined = large
            elif absorb_weak(large, small, height):
                joined = small
            else:
                compounds.append(joined := _compound(small, large, height))
        at_step[step] = joined

    def is_cluster(branch: Simple) -> bool:
        if branch.absorbed or branch.size < limits.size:
            return False
        scatter = _scatter(branch, distances, limits)
        return scatter < limits.scatter and branch.attached - scatter > limits.gap

    return Branching(list(filter(is_cluster, simples)), compounds, small_groups)


def _scatter(branch: Simple, distances: MemberDistances, limits: BranchLimits) -> float:
    """Return the mean distance within a branch's core."""
    least = limits.size / 2 + 1
    count = int(least + math.sqrt(branch.size - least)) if branch.size > least else branch.size
    core = np.array(branch.points[:count])
    return r_mean(distances.sums(core, core) / (count - 1))


def _extend(branch: Simple | Compound, points: list[int]) -> None:
    if isinstance(branch, Simple):
        branch.points += points
    else:
        branch.loose += points
        branch.size += len(points)


def _compound(small: Simple | Compound, large: Simple | Compound, height: float) -> Compound:
    parts: list[Simple] = []
    for branch in sorted([small, large], key=lambda each: isinstance(each, Compound)):
        if isinstance(branch, Simple):
            branch.attached = height
        parts += branch.parts if isinstance(branch, Compound) else [branch]
    return Compound(parts, small.size + large.size)
