"""A live R session, through rpy2."""

import json

import numpy as np
import pandas as pd
from rpy2 import robjects

from .compare import assert_same
from .replay import assert_replays
from .stored import ROOT


def to_r(value):
    r = robjects.r
    if value is None:
        return robjects.NULL
    if isinstance(value, pd.DataFrame):
        frame = r["list2DF"](to_r({name: column.array for name, column in value.items()}))
        if isinstance(value.index, pd.RangeIndex):
            return frame
        return r["row.names<-"](frame, to_r(value.index.astype(str).to_numpy()))
    if isinstance(value, dict):
        return r["list"](**{str(name): to_r(item) for name, item in value.items()})
    if isinstance(value, pd.Categorical):
        levels = to_r(value.categories.astype(str).to_numpy())
        codes = to_r(np.arange(len(levels)))
        return r["factor"](to_r(value.codes), levels=codes, labels=levels, ordered=value.ordered)
    kind = value.dtype.kind if hasattr(value, "dtype") else np.asarray(value).dtype.kind
    mode = {"f": "double", "i": "integer", "u": "integer", "b": "logical"}.get(kind, "character")
    cells = np.asarray(value, dtype=object)
    missing = pd.isna(cells.ravel(order="F"))
    present = np.where(missing, 0, cells.ravel(order="F")).tolist()
    vector = robjects.StrVector if mode == "character" else robjects.FloatVector
    flat = r["as.vector"](
        vector([str(x) for x in present] if mode == "character" else present), mode
    )
    flat = r["is.na<-"](flat, robjects.IntVector(np.flatnonzero(missing) + 1))
    return r["array"](flat, robjects.IntVector(cells.shape)) if cells.ndim > 1 else flat


class LiveR:
    def __init__(self):
        robjects.r["source"](str(ROOT / "scripts" / "record.R"))
        self.checked = 0

    def record(self, code, /, printed=True, **variables):
        """Run R code on Python variables, and return the recorded case and inputs."""
        text = robjects.r["record_live"](code, to_r(variables), printed)[0]
        recorded = json.loads(text)
        return recorded["case"], recorded["inputs"]

    def check(self, code, /, printed=True, any_message=False, compare=assert_same, **variables):
        """Assert that the same code does the same in Python."""
        case, inputs = self.record(code, printed, **variables)
        assert_replays({**case, "any_message": any_message}, inputs, compare)
        self.checked += 1
