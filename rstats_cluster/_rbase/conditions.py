"""R's errors, warnings and messages."""

import sys
import warnings
from types import FrameType


class RWarning(UserWarning):
    """A warning or message that R gives here too, or a notice that R's answer differs."""


def with_cause(phrase: str, cause: str) -> str:
    """Follow R's key phrase with the cause, in a new sentence if the phrase ends one."""
    if phrase.endswith((".", "!")):
        return f"{phrase} {cause[0].upper()}{cause[1:]}"
    return f"{phrase}: {cause}"


def warn(text: str) -> None:
    """Issue an `RWarning` that points at the line that called into the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("rstats_cluster."):
        frame = frame.f_back
        level += 1
    warnings.warn(text, RWarning, stacklevel=level)
