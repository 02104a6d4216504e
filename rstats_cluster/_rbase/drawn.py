"""The bases of results that come with a picture."""

import copy
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from .. import plotting
from .result import RList

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_List = TypeVar("_List", bound=RList)


def _slot_values(result: RList, *slots: str) -> dict[str, Any]:
    return {slot: getattr(result, slot) for slot in slots if hasattr(result, slot)}


def _copy_with(result: _List, *slots: str) -> _List:
    """`copy` would go through `__getstate__`, which leaves the pictures out."""
    twin = type(result)(**vars(result))
    for slot, value in _slot_values(result, *slots).items():
        setattr(twin, slot, value)
    return twin


class Drawn(RList):
    """Components and a `figure`, which is all that a notebook shows.

    A pickle leaves the figure out, for only the same version of matplotlib could open it.
    """

    __slots__ = ("figure",)  # which keeps it out of R's components

    figure: "Figure"

    def _ipython_display_(self) -> None:
        from IPython.display import display

        if not (hasattr(self, "figure") and plotting.show_once(self.figure)):
            display({"text/plain": self._view_text(), "text/html": self._repr_html_()}, raw=True)

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return vars(self), _slot_values(self, "_as_read")

    def __copy__(self) -> Self:
        return _copy_with(self, "figure", "_as_read")

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin


class WithPlots(RList):
    """Has axes as the components that `r_plots` names. Pickles and RDS files hold None for them."""

    r_plots: ClassVar[tuple[str, ...]] = ()

    def _without_plots(self) -> dict[str, None]:
        return {
            name: None for name in self.r_plots if "matplotlib" in type(self.get(name)).__module__
        }

    def _parts_in_r(self) -> dict[str, Any]:
        return super()._parts_in_r() | self._without_plots()

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return vars(self) | self._without_plots(), _slot_values(self, "_as_read")

    def __copy__(self) -> Self:
        return _copy_with(self, "_as_read")
