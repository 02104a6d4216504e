"""The usual reasons why two clusterings differ."""

from collections.abc import Iterator

import numpy as np

from .._rbase.printing.number_format import format_number
from .differences import Difference, contrast, plain
from .values import NUMERIC, RValue

_LISTED = 10
# Heights this close may be one distance, rounded along two routes.
_NEAR_TIE = 1e-12


def diagnose(target: RValue, current: RValue, path: str, found: list[Difference]) -> Iterator[str]:
    """Explain what was `found` in two objects of one class and shape."""
    differing = {each.component for each in found if each.count}
    start = f"In {path}, the" if path else "The"
    is_partition = not path or path.endswith(("$cluster", "$clustering", "]]"))
    if path in differing and is_partition and target.type in NUMERIC and not target.classes:
        yield from _renumbering(target, current, start)
    if target.classes == ("dendrogram",):
        if differing & {f"{path}$order", f"{path}$members"}:
            yield from _parting(_node_steps(target), _node_steps(current), start)
    elif f"{path}$merge" in differing and (steps := _steps(target)) and (other := _steps(current)):
        yield from _parting(steps, other, start)


def _renumbering(target: RValue, current: RValue, start: str) -> Iterator[str]:
    if len(target.shape) > 1 or "integer" not in (target.type, current.type):
        return
    pairs = np.unique(np.column_stack([plain(target), plain(current)]), axis=0)
    one_to_one = all(len(np.unique(numbers)) == len(pairs) for numbers in pairs.T)
    # Any two vectors without repeats are one-to-one, and are no partitions.
    if one_to_one and len(pairs) < len(target.values) and (pairs == np.trunc(pairs)).all():
        listed = [f"{a:.0f} -> {b:.0f}" for a, b in pairs[:_LISTED]]
        listed += ["..."] * (len(pairs) > _LISTED)
        yield (
            f"{start} partition is the same, under other numbers (target -> current): "
            f"{', '.join(listed)}."
        )


# The two branches that each step joins, as `merge` names them, and each step's height.
Steps = tuple[list[list[int]], np.ndarray]


def _steps(tree: RValue) -> Steps | None:
    merge, height = tree.components["merge"], tree.components.get("height")
    if height is None or height.type not in NUMERIC or merge.shape != (len(height.values), 2):
        return None
    heights = np.sort(plain(height)) if "twins" in tree.classes else plain(height)
    return np.nan_to_num(plain(merge)).astype(int).reshape(2, -1).T.tolist(), heights


def _node_steps(tree: RValue) -> Steps:
    """List a dendrogram's forks from the lowest, each after its branches."""
    parts = tree.components
    members, heights = parts["members"].values, parts["height"].values
    leaves = parts["order"].values.tolist()
    waiting: list[tuple[int, float]] = []
    forks: list[tuple[float, int, int, int, float]] = []
    for row in reversed(range(len(members))):
        if members[row] == 1:
            waiting.append((-leaves.pop(), -np.inf))
        else:
            (left, left_top), (right, right_top) = waiting.pop(), waiting.pop()
            top = max(heights[row], left_top, right_top)
            forks.append((top, len(forks) + 1, left, right, heights[row]))
            waiting.append((len(forks), top))
    forks.sort()
    step_of = {fork[1]: step for step, fork in enumerate(forks, 1)}
    merge = [[step_of.get(branch, branch) for branch in fork[2:4]] for fork in forks]
    return merge, np.array([fork[4] for fork in forks])


def _parting(target: Steps, current: Steps, start: str) -> Iterator[str]:
    if len(target[0]) != len(current[0]):
        return
    pairs = list(zip(target[0], current[0], strict=True))
    step = next((i for i, (a, b) in enumerate(pairs) if sorted(a) != sorted(b)), None)
    if step is None:
        yield f"{start} trees make the same merges, with some branches on the other side."
        return
    a, b = float(target[1][step]), float(current[1][step])
    joined = [" and ".join(map(_branch, pair)) for pair in pairs[step]]
    text = f"{start} trees part at merge {step + 1}: target joins {joined[0]}, "
    text += f"current joins {joined[1]}. "
    if a == b:
        text += f"It was a tie, at height {format_number(a)}."
    elif abs(a - b) <= _NEAR_TIE * abs(a):
        text += f"It was a tie but for the last bits, at heights {contrast(a, b)}."
    else:
        text += f"It was not a tie: the heights are {contrast(a, b)}, so check the data and method."
    if _clusters(target[0]) == _clusters(current[0]):
        text += " They form the same clusters, in another order."
    yield text


def _branch(name: int) -> str:
    return f"object {-name}" if name < 0 else f"the result of merge {name}"


def _clusters(merge: list[list[int]]) -> set[int]:
    """Identify each step's members by the sum of their hashes, which takes linear time."""
    sums: dict[int, int] = {}
    for step, pair in enumerate(merge, 1):
        sums[step] = sum(sums.get(name) or hash(str(name)) for name in pair)
    return set(sums.values())
