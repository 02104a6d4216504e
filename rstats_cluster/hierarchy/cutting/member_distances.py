"""Sums and means of the distances from some objects to the members of a group, with R's bits."""

import numpy as np

from ..._rbase.arithmetic.moments import Scratch, new_scratch
from ..._rbase.arithmetic.running_sum import ZERO, add_elements, rounded_quotient
from ..._rbase.arithmetic.sums import short_mean
from ..._rbase.condensed import row_origin
from ..._runtime.kernel import kernel, read_only
from ..._runtime.threads import run_slices

_SUM, _ONE_PASS_MEAN, _TWO_PASS_MEAN = range(3)


class MemberDistances:
    """Each method gives a number for each of `objects`, taking the `members` in their order."""

    def __init__(self, condensed: np.ndarray, size: int, places: np.ndarray | None) -> None:
        """`places` says where each object stands in the distances, if they have another order."""
        self._condensed, self._size, self._places = read_only(condensed), size, places

    def sums(self, members: np.ndarray, objects: np.ndarray) -> np.ndarray:
        """R's ``colSums(d[members, objects])``."""
        return self._each(members, objects, _SUM)

    def column_means(self, members: np.ndarray, objects: np.ndarray) -> np.ndarray:
        """R's ``colMeans(d[members, objects])``."""
        return self._each(members, objects, _ONE_PASS_MEAN)

    def means(self, members: np.ndarray, objects: np.ndarray) -> np.ndarray:
        """R's ``mean(d[members, object])``."""
        return self._each(members, objects, _TWO_PASS_MEAN)

    def _each(self, members: np.ndarray, objects: np.ndarray, how: int) -> np.ndarray:
        out = np.empty(len(objects))
        if self._places is not None:
            members, objects = self._places[members], self._places[objects]

        def fill(start: int, stop: int) -> None:
            room, part = (np.empty(len(members)), new_scratch()), slice(start, stop)
            _fill(self._condensed, self._size, members, objects[part], how, *room, out[part])

        run_slices(fill, len(objects), 5 * len(members) * len(objects), "cutreeDynamic")
        return out


@kernel
def _fill(
    condensed: np.ndarray,
    size: int,
    members: np.ndarray,
    objects: np.ndarray,
    how: int,
    column: np.ndarray,
    scratch: Scratch,
    out: np.ndarray,
) -> None:
    for j, own in enumerate(objects):
        for i, member in enumerate(members):
            first, second = min(own, member), max(own, member)
            column[i] = condensed[row_origin(size, first) + second] if first < second else 0.0
        if how == _TWO_PASS_MEAN:
            out[j] = short_mean(column, scratch)
        else:
            total = add_elements(ZERO, column, len(column))
            out[j] = rounded_quotient(total, 1.0 if how == _SUM else float(len(column)))
