"""Every public function, over every form of table and of index. New ones are found by `calls`."""

import contextlib
import io
from collections.abc import Mapping

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.text import Text

import rstats_cluster as rs
from tests.inputs.calls import COLUMNS, OF_A_COLUMN, OF_A_TABLE, ROWS
from tests.stored.kinds import describe

VALUES = np.random.default_rng(1).integers(1, 40, (ROWS, COLUMNS)) / 4
NUMBERED = pd.DataFrame(VALUES, columns=list("wxyz"))
NAMED = NUMBERED.set_axis([f"r{row}" for row in range(ROWS)])
SHUFFLE = np.random.default_rng(2).permutation(ROWS)

# Each form, beside the pandas or NumPy object that it must be taken for.
TABLES = {
    "polars": (pl.from_pandas(NUMBERED), NUMBERED),
    "lazy polars": (pl.from_pandas(NUMBERED).lazy(), NUMBERED),
    "polars with a stored index": (pl.from_arrow(pa.table(NAMED)), NAMED),
    "pyarrow": (pa.table(NAMED), NAMED),
    "DataArray": (xr.DataArray(NAMED), xr.DataArray(NAMED).to_pandas()),
    "Dataset": (NAMED.to_xarray(), NAMED.rename_axis("index")),
    "dict": (NUMBERED.to_dict("list"), NUMBERED),
    "records": (NUMBERED.to_records(index=False), NUMBERED),
    "nullable": (NAMED.astype("Float64"), NAMED),
    "sparse": (scipy.sparse.csr_array(VALUES), VALUES),
    "strided": (np.repeat(VALUES.astype(">f4"), 2, axis=0)[::2], VALUES),
}
WORDS = NAMED["w"].astype(str)
COLUMN_FORMS = {
    "polars": (lambda column: pl.Series(column.tolist()), lambda column: column.tolist()),
    "pyarrow": (lambda column: pa.chunked_array([column]), lambda column: column.tolist()),
    "xarray": (xr.DataArray, lambda column: xr.DataArray(column).to_pandas()),
}
INDEXES = {
    "default": pd.RangeIndex(ROWS),
    "from 1": pd.RangeIndex(1, ROWS + 1),
    "shuffled": pd.Index(SHUFFLE, name="id"),
    "repeated": pd.Index(SHUFFLE // 2),
    "dates": pd.date_range("2020-03-01", periods=ROWS, tz="Europe/Paris", name="day"),
    "categories": pd.CategoricalIndex(NAMED.index[SHUFFLE]),
    "two levels": pd.MultiIndex.from_arrays([SHUFFLE % 2, NAMED.index], names=["site", "plot"]),
}


def run(call, x):
    rs.set_seed(1)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        result = call(x)
    return result if result is not None else printed.getvalue()


def parts(x, path=()):
    """Everything within a result, by where it is."""
    yield path, x
    if isinstance(x, Mapping | list | tuple):
        for key, part in x.items() if isinstance(x, Mapping) else enumerate(x):
            yield from parts(part, (*path, key))


def content(result):
    """What a result holds, or the text and coordinates of a picture."""
    if drawn := [part for _, part in parts(result) if isinstance(part, Artist)]:
        figure = drawn[0].figure
        limits = [ax.dataLim.bounds for ax in figure.axes]
        return [text.get_text() for text in figure.findobj(Text)], limits
    return describe(result)


def pandas_objects(result):
    """Those that a result holds, and those that it turns into."""
    for path, part in parts(result):
        if isinstance(part, pd.DataFrame | pd.Series):
            yield path, part
        elif isinstance(part, rs.Dist):
            yield path, rs.as_matrix(part)
        elif hasattr(type(part), "to_pandas"):
            yield path, part.to_pandas()


def cells(x):
    return repr(x.to_numpy().tolist())


def draws(name):
    return getattr(rs, name).__wrapped__.__module__.startswith("rstats_cluster.plotting")


@pytest.mark.parametrize("name", OF_A_TABLE)
def test_every_form_of_table_gives_the_same(name):
    call = OF_A_TABLE[name]
    for form in ["polars", "DataArray", "sparse"] if draws(name) else TABLES:
        given, same = TABLES[form]
        assert content(run(call, given)) == content(run(call, same)), form


@pytest.mark.parametrize("name", OF_A_COLUMN)
def test_every_form_of_column_gives_the_same(name):
    call, column = OF_A_COLUMN[name], WORDS if "dist" in name else NAMED["w"]
    for form, (given, same) in COLUMN_FORMS.items():
        ours, expected = (np.asarray(run(call, make(column))) for make in (given, same))
        assert np.array_equal(ours, expected), form


@pytest.mark.parametrize("name", OF_A_TABLE | OF_A_COLUMN)
def test_results_carry_the_callers_index(name):
    """With names that cannot be mistaken, find where each row went. Any index must go there."""
    x = NAMED if name in OF_A_TABLE else WORDS if "dist" in name else NAMED["w"]
    call, before = (OF_A_TABLE | OF_A_COLUMN)[name], x.copy()
    named = dict(pandas_objects(run(call, x)))
    assert x.equals(before)
    for kind, index in INDEXES.items() if named else ():
        found = dict(pandas_objects(run(call, x.set_axis(index))))
        # Where R's result has no names, ours can be an array, which has no index to get wrong.
        assert found.keys() == named.keys() or kind == "default", kind
        for ours, model in ((found[path], named[path]) for path in found):
            assert cells(ours) == cells(model), kind
            for axis, labels in zip(ours.axes, model.axes, strict=True):
                rows = NAMED.index.get_indexer(labels.to_flat_index())
                if len(rows) and rows.min() >= 0:
                    assert axis.equals(index[rows]), kind
                    assert axis.names == index.names, kind
                else:
                    assert len(axis) != ROWS, "these rows have lost the caller's index"


@pytest.mark.parametrize("name", OF_A_TABLE)
def test_frames_go_to_parquet(name):
    for x in () if draws(name) else (NUMBERED, NAMED):
        for frame in frames_in(run(OF_A_TABLE[name], x)):
            for each in frame, frame.head(2).assign(more=1).rename(columns=str):
                back = pd.read_parquet(io.BytesIO(each.to_parquet()))
                assert cells(back) == cells(each)


def frames_in(result):
    return [
        each.to_frame("value") if each.ndim == 1 else each for _, each in pandas_objects(result)
    ]
