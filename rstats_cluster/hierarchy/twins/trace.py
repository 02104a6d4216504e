"""What `agnes` prints under `trace_lev`, worked out from its merges."""

import numpy as np

from ..linkages import AGNES_LINKAGES, Parameters
from ..merges import Merges
from .replay import replay


def trace_agnes(
    level: int,
    method: str,
    parameters: Parameters,
    distances: np.ndarray,
    merges: Merges,
    merge: np.ndarray,
) -> None:
    """Only level 3 reads the `distances`, which must then be the original ones."""
    count = len(merge) + 1
    number = list(AGNES_LINKAGES).index(method) + 1
    print(
        f"C agnes(n={count}, method = {number}, ..): {_listed(parameters)}{count - 1} merging steps"
    )
    if level < 2:
        return

    steps = replay(method, parameters, distances, merges)
    sizes = np.ones(count, int)
    for step, ((a, b), height) in enumerate(zip(merges.pairs, merges.heights, strict=True)):
        live = np.flatnonzero(sizes)
        line = f" nmerge={step}, j={live[1] + 1}, d_min = D({a + 1},{b + 1}) = {height:#g}; "
        if level > 2:
            line += f" -> ({merge[step, 0]},{merge[step, 1]}); "
        line += f"last={sizes[:b].sum() + 1};" + (" upd(n,b);" if sizes[a + 1 : b].any() else "")
        if level > 2:
            now = next(steps)
            for q in live[(live != a) & (live != b)]:
                x, y, union = now.square[a, q], now.square[b, q], now.to_union[q]
                line += f"\n old D(A, j), D(B, j), j={q + 1:<2} = ({x:g},{y:g}); "
                line += f" new D(A', {q + 1}) = {union:g}"
            line += "\n --> "
        sizes[a], sizes[b] = sizes[a] + sizes[b], 0
        print(f"{line} size(A_new)= {sizes[a]}")


def _listed(parameters: Parameters) -> str:
    if not parameters or parameters == (0.5, 0.5, 0, 0):
        return ""
    shown = parameters if parameters[3] else parameters[:3]
    values = ",".join(f"{value:g}" for value in shown)
    return f"|par| = {len(shown)}, alpha[1:{len(shown)}] = ({values}); "
