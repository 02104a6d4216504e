"""A live R session, through rpy2's low-level interface, whose calls cost a tenth as much."""

import contextlib
import json

import numpy as np
import pandas as pd
from hypothesis import currently_in_test_context
from rpy2 import rinterface, robjects

from .compare import assert_same
from .replay import assert_replays
from .stored import ROOT

_NA_INTEGER = np.iinfo(np.int32).min
_NA_REAL = np.uint64(0x7FF00000000007A2).view(float)


def to_r(value):
    base = rinterface.baseenv
    if value is None:
        return rinterface.NULL
    if isinstance(value, pd.DataFrame):
        frame = base["list2DF"](to_r({name: column.array for name, column in value.items()}))
        if isinstance(value.index, pd.RangeIndex):
            return frame
        return base["row.names<-"](frame, to_r(value.index.astype(str).to_numpy()))
    if isinstance(value, dict):
        return base["list"](**{str(name): to_r(item) for name, item in value.items()})
    if isinstance(value, pd.Categorical):
        levels = to_r(value.categories.astype(str).to_numpy())
        codes = to_r(np.arange(len(levels)))
        return base["factor"](to_r(value.codes), codes, levels, ordered=to_r(value.ordered))
    kind = value.dtype.kind if hasattr(value, "dtype") else np.asarray(value).dtype.kind
    cells = np.asarray(value, dtype=None if kind in "fiub" else object)
    vector = _vector(cells.ravel(order="F"), kind)
    if cells.ndim > 1:
        vector.do_slot_assign("dim", rinterface.IntSexpVector(cells.shape))
    return vector


def _vector(cells, kind):
    missing = pd.isna(cells)
    if kind == "f":
        doubles = np.where(missing, 0, cells).astype(float)
        doubles[missing] = _NA_REAL
        return rinterface.FloatSexpVector.from_memoryview(memoryview(doubles))
    if kind in "iub":
        present = np.where(missing, 0, cells)
        assert (abs(present.astype(float)) < 2**31).all(), "too large for R's integers"
        whole = np.where(missing, _NA_INTEGER, present.astype(np.int32))
        vector = rinterface.BoolSexpVector if kind == "b" else rinterface.IntSexpVector
        return vector.from_memoryview(memoryview(whole))
    return rinterface.StrSexpVector(
        [None if gap else str(cell) for cell, gap in zip(cells, missing, strict=True)]
    )


class LiveR:
    def __init__(self):
        robjects.r["source"](str(ROOT / "scripts" / "record.R"))
        self._record = rinterface.globalenv["record_live"]
        self._latest = None
        self._seen = set()
        self.checked = 0

    def run(self, code, printed, variables):
        return self._record(code, to_r(variables), printed)[0]

    def record(self, code, /, printed=True, **variables):
        """Run R code on Python variables, and return the recorded case and inputs."""
        self._latest = self.run(code, printed, variables)
        recorded = json.loads(self._latest, strict=False)
        return recorded["case"], recorded["inputs"]

    def check(self, code, /, printed=True, any_message=False, compare=assert_same, **variables):
        """Assert that the same code does the same in Python."""
        case, inputs = self.record(code, printed, **variables)
        assert_replays({**case, "any_message": any_message}, inputs, compare)
        self.agreed()

    @contextlib.contextmanager
    def device(self):
        """Let R draw, into no file."""
        self.run("grDevices::pdf(NULL)", False, {})
        try:
            yield
        finally:
            self.run("grDevices::dev.off()", False, {})

    def agreed(self):
        """Count the latest record, which Python has matched, if it is generated and no repeat."""
        if currently_in_test_context() and hash(self._latest) not in self._seen:
            self._seen.add(hash(self._latest))
            self.checked += 1
