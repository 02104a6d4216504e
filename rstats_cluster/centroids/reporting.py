"""R's warnings and errors about how the starts of `kmeans` ended."""

from .._rbase.conditions import warn
from .partition import EMPTY_CLUSTER, NOT_CONVERGED, TOO_MANY_TRANSFERS
from .quick_transfer import SWEEP_LIMIT
from .starts import Outcomes


def report_outcomes(outcomes: Outcomes, iter_max: int, count: int) -> None:
    """Raise each start's warnings and errors, as R does."""
    for start in (outcomes.endings | outcomes.empty).nonzero()[0]:
        ending, empty = outcomes.endings[start], outcomes.empty[start]
        emptied = f"empty cluster: try a better set of initial centers (cluster {empty} is empty)"
        if ending == EMPTY_CLUSTER:
            raise ValueError(emptied)
        if empty:
            warn(emptied)
        if ending == NOT_CONVERGED:
            warn(f"did not converge in {iter_max} iteration{'s' if iter_max > 1 else ''}")
            if empty:
                warn(emptied)  # R repeats it
        elif ending == TOO_MANY_TRANSFERS:
            warn(f"Quick-TRANSfer stage steps exceeded maximum (= {SWEEP_LIMIT * count})")
