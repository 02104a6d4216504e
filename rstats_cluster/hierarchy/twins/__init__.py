"""The cluster package's two kinds of tree: agglomerative and divisive."""

from .agnes import agnes
from .diana import diana
from .plots import bannerplot, pltree
from .result import Agnes, Diana

__all__ = ["Agnes", "Diana", "agnes", "bannerplot", "diana", "pltree"]
