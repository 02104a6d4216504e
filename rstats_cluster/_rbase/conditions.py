"""R's errors, warnings and messages."""

import contextlib
import sys
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from types import FrameType

_muffled = ContextVar("muffled", default=False)


class RWarning(UserWarning):
    """A warning or message that R gives here too, or a notice that R's answer differs."""


def with_cause(phrase: str, cause: str) -> str:
    """Follow R's key phrase with the cause, in a new sentence if the phrase ends one."""
    if phrase.endswith((".", "!")):
        return f"{phrase} {cause[0].upper()}{cause[1:]}"
    return f"{phrase}: {cause}"


def warn(text: str) -> None:
    """Issue an `RWarning` that points at the line that called into the package."""
    if _muffled.get():
        return
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("rstats_cluster."):
        frame = frame.f_back
        level += 1
    warnings.warn(text, RWarning, stacklevel=level)


@contextlib.contextmanager
def muffled() -> Iterator[None]:
    """Drop this thread's warnings. Python's own filters would drop those of every thread."""
    token = _muffled.set(True)
    try:
        yield
    finally:
        _muffled.reset(token)
