"""Compares the trees, and all that is read back from the picture, with R's."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex

import rstats_cluster as rs
from rstats_cluster.plotting import draw
from rstats_cluster.plotting.draw.labels import EdgeLabels
from tests.oracle.compare import assert_same
from tests.oracle.replay import assert_replays
from tests.oracle.stored import ROOT, stored_cases
from tests.oracle.values import attribute, strings
from tests.strategies import matrices, seeds


def codes(rgba):
    return [to_hex(colour).upper() if colour[3] else "" for colour in rgba]


def painted(ax):
    """The colour of each cell, and where the rows and the columns have gaps."""
    blocks = {}
    for image in ax.images:
        left, _, start, _ = image.get_extent()
        blocks.setdefault(start, {})[left] = image.to_rgba(image.get_array())
    rgba = np.vstack([np.hstack(list(row.values())) for row in blocks.values()])
    first = next(iter(blocks.values()))
    heights = {start: len(next(iter(row.values()))) for start, row in blocks.items()}
    return rgba, gaps(heights), gaps({left: block.shape[1] for left, block in first.items()})


def gaps(lengths):
    starts, counts = np.array(list(lengths.items())).T
    steps = (np.diff(starts) - counts[:-1]) / (counts.sum() / 100)
    return np.repeat(counts.cumsum()[:-1], steps.round().astype(int))


def shown(*args, **kwargs):
    """The counterpart of the function in scripts/read_pheatmap.R."""
    drawn = rs.pheatmap(*args, **kwargs, silent=True)
    cells, *others = drawn.figure.axes
    rgba, row_gaps, col_gaps = painted(cells)
    by_column = sorted(cells.texts, key=lambda text: text.get_position())
    found = {
        **drawn,
        "cells": codes(rgba.reshape(-1, 4, order="F")),
        "numbers": [text.get_text() for text in by_column],
        "row_gaps": row_gaps,
        "col_gaps": col_gaps,
    }
    for side, shared in ("row", cells.get_shared_y_axes()), ("col", cells.get_shared_x_axes()):
        for ax in (ax for ax in others if shared.joined(ax, cells)):
            if ax.images:
                order = "F" if side == "row" else "C"
                found[f"{side}_strips"] = codes(painted(ax)[0].reshape(-1, 4, order=order))
            for labels in ax.findobj(EdgeLabels):
                found[f"{side}_labels"] = labels._labels
    return found


def same_picture(ours, theirs):
    if theirs["type"] != "list":
        assert list(ours) == (strings(theirs) or [])
        return
    for name, expected in zip(strings(attribute(theirs, "names")), theirs["data"], strict=True):
        if name.endswith("gaps"):
            assert ours[name].tolist() == list(map(int, expected["data"].split())), name
        elif expected is None or expected["type"] == "character":
            written = [] if expected is None else strings(expected)
            written = list(filter(None, written)) if name == "numbers" else written
            assert ours.get(name, []) == written, name
        else:
            assert_same(ours[name], expected, name)


@pytest.fixture(autouse=True)
def _generator_functions(monkeypatch):
    def ramp(n, *args, **kwargs):
        return rs.colorRampPalette(*args, **kwargs)(n)

    def pool(n):
        return codes(draw.hcl(15 + 360 * np.arange(n) / n, 100, 75, draw.FARVER))

    for function in (shown, ramp, pool):
        monkeypatch.setattr(rs, function.__name__, function, raising=False)


@stored_cases("pheatmap")
def test_matches_stored_r(case, inputs):
    assert_replays(case, inputs, same_picture)


@pytest.fixture(scope="module")
def live(r):
    from rpy2 import robjects

    robjects.r["source"](str(ROOT / "scripts" / "read_pheatmap.R"))
    return r


def annotation(names, prefix, rng):
    count = len(names)
    columns = {
        "text": rng.choice([*"abcdeFG"], count),
        "factor": pd.Categorical(rng.choice([*"uvw"], count), [*"wxvu"]),
        "number": rng.integers(0, 21, count) / 10,
        "constant": np.full(count, rng.normal()),
    }
    table = pd.DataFrame(columns, names).add_prefix(prefix)
    return table.iloc[rng.permutation(count), rng.permutation(4)[: rng.integers(1, 5)]]


@settings(max_examples=settings().max_examples // 3)
@given(
    x=matrices(rows=(5, 30), columns=(4, 9), special=[np.nan]),
    scale=st.sampled_from(["none", "row", "column"]),
    distance=st.sampled_from(["euclidean", "correlation", "maximum", "minkowski", "canberra"]),
    method=st.sampled_from(["complete", "average", "ward.D2", "single", "centroid"]),
    whole=st.booleans(),
    seed=seeds,
)
def test_matches_live_r(live, x, scale, distance, method, whole, seed):
    rng = np.random.default_rng(seed)
    complete = not np.isnan(x).any()
    frame = pd.DataFrame(x.round().astype(int) if whole and complete else x)
    frame = frame.rename(index="g{:02}".format, columns="s{}".format)
    # Scaling a constant gives NaN, which R's kmeans refuses only after it has drawn a start.
    flat = scale != "none" and (frame.nunique(axis=int(scale == "row")) == 1).any()
    rows = "kmeans_k = 3" if complete and not flat and seed % 3 == 0 else "annotation_row = genes"
    live.check(
        f"""shown(x, scale = "{scale}", clustering_distance_rows = "{distance}", {rows},
            clustering_method = "{method}", cutree_rows = 3, cutree_cols = 2,
            annotation_col = samples, drop_levels = {str(seed % 2 == 0).upper()})""",
        printed=False,
        any_message=True,
        compare=same_picture,
        x=frame,
        genes=annotation(frame.index, "gene_", rng),
        samples=annotation(frame.columns, "sample_", rng),
    )


def test_a_result_of_r_crosses_with_its_picture(r, tmp_path):
    from rpy2 import robjects

    file = tmp_path / "p.rds"
    theirs = robjects.r("local({pdf(NULL); on.exit(dev.off()); (pheatmap::pheatmap(mtcars))})")
    robjects.r["saveRDS"](theirs, str(file))
    read = pickle.loads(pickle.dumps(rs.read_rds(file)))
    assert rs.all_equal(read, rs.pheatmap(rs.data("mtcars")), tolerance=0)
    rs.write_rds(read, file)
    assert robjects.r["identical"](robjects.r["readRDS"](str(file)), theirs)[0]


@given(seed=seeds, count=st.integers(2, 12), n=st.integers(2, 300))
def test_ramps_match_live_r(r, seed, count, n):
    colours = codes(np.c_[np.random.default_rng(seed).random((count, 3)), np.ones(count)])
    case, _ = r.record("ramp <- colorRampPalette(x); ramp(n)", False, x=colours, n=n)
    assert list(rs.colorRampPalette(colours)(n)) == strings(case["value"])
    r.agreed()
