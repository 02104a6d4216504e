"""Passes over the blocks of a Dask collection, which bring back only small results.

No task changes anything, so Dask can run any of them again after losing a worker.
"""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from dask import delayed

from .._inputs.matrices import Matrix
from .._rbase.names import RowNames, name_at, names_at
from .layout import by_rows, is_frame

_FAN_IN = 32

# Turns a block, as Dask holds it, into numbers.
Reader = Callable[[Any], Matrix]


class Block(Matrix):
    """Some rows of the data, of which the first is row `start` of the whole."""

    start: int

    def place(self, row: int, column: int) -> str:
        name = "" if self.row_names is None else f" ('{self.row_names[row]}')"
        return f"row {self.start + row + 1}{name}, column {name_at(column, self.column_names)}"


class _Survey(NamedTuple):
    shape: tuple[int, ...]
    column_names: np.ndarray | None
    counts_from: int | None  # where the index starts, if it only counts the rows
    findings: Any


class Blocks:
    """A Dask collection as a matrix, measured in a first pass.

    That pass also keeps what `inspect` finds in the values of each block that has rows.
    """

    def __init__(self, x: Any, read: Reader, inspect: Callable[[np.ndarray], Any]) -> None:
        self.collection, self._read = by_rows(x), read
        parts = x.to_delayed() if is_frame(x) else self.collection.to_delayed().ravel()
        measure = delayed(partial(_survey, read, inspect))
        surveys = delayed(list)([measure(part) for part in parts]).compute()
        self.starts = np.cumsum([0, *(survey.shape[0] if survey else 0 for survey in surveys)])
        self._parts = [part for part, survey in zip(parts, surveys, strict=True) if survey]
        surveys = list(filter(None, surveys))
        widths = {survey.shape[1] for survey in surveys}
        if len(widths) > 1:
            raise ValueError(f"the blocks differ in their number of columns: {sorted(widths)}")
        self._starts = np.unique(self.starts)  # of the blocks that have rows
        self.shape = int(self._starts[-1]), max(widths, default=0)
        self.column_names = surveys[0].column_names if surveys else None
        self.findings = [survey.findings for survey in surveys]
        self.named = any(
            survey.counts_from not in (0, start)
            for survey, start in zip(surveys, self._starts, strict=False)
        )
        self._fetched: dict[int, tuple[np.ndarray, Any]] = {}

    def __len__(self) -> int:
        return self.shape[0]

    def tasks(self, job: Callable[[Block], Any]) -> list[Any]:
        """Return a lazy call of `job` for each block."""
        return [self.task(job, number) for number in range(len(self._parts))]

    def task(self, job: Callable[[Block], Any], number: int) -> Any:
        run = partial(_run, job, self._read, int(self._starts[number]), self.named)
        return delayed(run)(self._parts[number])

    def total(self, job: Callable[[Block], tuple[Any, ...]]) -> list[Any]:
        """Add up each of the things that `job` returns."""
        return combined(self.tasks(job), lambda a, b: list(map(operator.add, a, b)))

    def fold(self, job: Callable[[Block], Any], step: Callable[[Any, Any], Any], state: Any) -> Any:
        """Run `job` on the blocks in parallel, and `step` through its results in row order."""
        state = delayed(state, traverse=False)
        for task in self.tasks(job):
            state = delayed(step)(state, task)
        return state.compute()

    def take(self, positions: np.ndarray) -> Matrix:
        """Fetch a few rows, reading only the blocks that hold some not yet fetched."""
        wanted = np.array(sorted(set(positions.tolist()) - self._fetched.keys()), np.int64)
        groups = np.split(wanted, wanted.searchsorted(self._starts[1:-1]))
        tasks = [self.task(partial(_pick, rows), i) for i, rows in enumerate(groups) if len(rows)]
        if tasks:
            self._fetched.update(zip(wanted.tolist(), combined(tasks, operator.add), strict=True))
        rows, names = zip(*map(self._fetched.__getitem__, positions.tolist()), strict=True)
        labels = None if self.column_names is None else names_at(None, positions)
        if self.named:
            index = pd.Index(names, tupleize_cols=False)
            labels = RowNames(np.array(index.array), index.rename(self.collection.index.name))
        return Matrix(np.array(rows), labels, self.column_names)

    def __getitem__(self, positions: np.ndarray) -> np.ndarray:
        return self.take(positions.ravel()).values.reshape(*positions.shape, self.shape[1])


def combined(tasks: list[Any], combine: Callable[[Any, Any], Any]) -> Any:
    """Compute tasks and combine their results in a tree that depends only on their number."""
    while len(tasks) > 1:
        groups = (tasks[first : first + _FAN_IN] for first in range(0, len(tasks), _FAN_IN))
        tasks = [delayed(partial(reduce, combine))(group) for group in groups]
    return tasks[0].compute()


def _survey(read: Reader, inspect: Callable[[np.ndarray], Any], part: Any) -> _Survey | None:
    if not len(part):
        return None
    values, _, column_names = read(part)
    index = getattr(part, "index", pd.RangeIndex(0))
    counts = isinstance(index, pd.RangeIndex) and index.step == 1
    return _Survey(values.shape, column_names, index.start if counts else None, inspect(values))


def _run(job: Callable[[Block], Any], read: Reader, start: int, named: bool, part: Any) -> Any:
    values, _, column_names = read(part)
    block = Block(values, part.index.to_flat_index() if named else None, column_names)
    block.start = start
    return job(block)


def _pick(positions: np.ndarray, block: Block) -> list[tuple[np.ndarray, Any]]:
    places = positions - block.start
    names = [None] * len(places) if block.row_names is None else block.row_names[places]
    return list(zip(block.values[places], names, strict=True))
