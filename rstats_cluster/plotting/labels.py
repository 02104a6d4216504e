"""The labels in the figures of the heat maps that version 0.1.0 pickled."""

from typing import Any

from matplotlib.artist import Artist

from . import draw


class Labels(Artist):
    """When first drawn, these hand their place to today's labels."""

    zorder = draw.EdgeLabels.zorder

    def draw(self, renderer: Any) -> None:
        stored = vars(self)
        ax, axis = stored["_ax"], stored["_axis"]
        if not self.get_visible():
            return
        for artist in (self, *stored["_texts"]):
            artist.set_visible(False)
        across, cex = stored["_anchors"][:, 1 - axis], stored["_largest"] / draw.font_size()
        towards: Any = "right" if axis else "bottom"
        labels = draw.EdgeLabels(ax, stored["_labels"], stored["_along"], across, towards, cex=cex)
        for artist in (labels, *ax.texts):
            artist.draw(renderer)
