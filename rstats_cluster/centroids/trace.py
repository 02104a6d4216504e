"""The lines that R's `kmeans(trace=)` prints for Hartigan and Wong's algorithm."""

from collections.abc import Iterator

import numpy as np

from .transfers import OPTIMAL_STAGE


def trace_lines(log: np.ndarray, level: int) -> Iterator[str]:
    for kind, steps, quiet, *changed_at in log[1 : 1 + log[0, 0]].tolist():
        k = len(changed_at)
        if kind == OPTIMAL_STAGE:
            yield f"KMNS(*, k={k}): iter={steps:3}, indx={quiet}"
        else:
            details = f", NCP[1:{k}]= {' '.join(map(str, changed_at))}" if level > 1 else ""
            yield f" QTRAN(): istep={steps}, icoun={quiet}{details}"
