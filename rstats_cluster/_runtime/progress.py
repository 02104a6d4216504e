"""A progress bar that costs nothing until the work has proved slow."""

import time
from typing import Any, Self

from .options import settings

DELAY_SECONDS = 2.0


class Progress:
    """Shows the share of `total` done, in terminals and notebooks, unless `label` is None."""

    def __init__(self, label: str | None, total: float) -> None:
        self._label = label
        self._total = total
        self._due = time.monotonic() + DELAY_SECONDS
        self._bar: Any = None

    def reach(self, done: float) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif self._label and settings.progress and time.monotonic() >= self._due:
            from tqdm.auto import tqdm

            self._bar = tqdm(
                desc=self._label,
                total=self._total,
                initial=done,
                disable=None,
                leave=False,
                bar_format="{l_bar}{bar}| {remaining} left",
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
