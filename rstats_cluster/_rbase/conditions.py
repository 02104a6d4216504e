"""R's warnings and messages."""

import sys
import warnings
from types import FrameType


class RWarning(UserWarning):
    """A warning or message that R gives here too, or a notice that R's answer differs."""


def warn(text: str) -> None:
    """Issue an `RWarning` that points at the line that called into the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("rstats_cluster."):
        frame = frame.f_back
        level += 1
    warnings.warn(text, RWarning, stacklevel=level)
