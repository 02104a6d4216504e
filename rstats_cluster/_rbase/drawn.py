"""The base of results that come with a picture."""

import copy
from typing import TYPE_CHECKING, Any, Self

from .. import plotting
from .result import RList

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __copy__(self) -> Self:
        twin = type(self)(**vars(self))
        if hasattr(self, "figure"):
            twin.figure = self.figure
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin
