"""What IPython and Jupyter show."""

import html
import pickle
import re

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

import rstats_cluster as rs
from rstats_cluster._rbase.result_base import Result
from tests.stored.kinds import KINDS, NAMED, OF_ROWS

IPython = pytest.importorskip("IPython")
capture_output = pytest.importorskip("IPython.utils.capture").capture_output

MARKUP = "<i>$x$&"
LARGE = pd.DataFrame(
    np.random.default_rng(1).normal(size=(300, 4)),
    [f"{MARKUP}{row}" for row in range(300)],
    [f"{MARKUP}{letter}" for letter in "abcd"],
)


def shown(x):
    formats = IPython.core.formatters.DisplayFormatter().format(x)[0]
    return formats["text/plain"], formats.get("text/html")


@pytest.mark.parametrize("kind", [kind for kind in KINDS if "heatmap" not in kind])
def test_every_result_has_both_views(kind):
    if isinstance(result := KINDS[kind](), Result):
        text, page = shown(result)
        assert text.strip()
        assert not text.startswith("invalid")
        assert "tex2jax_ignore" in page


@pytest.mark.parametrize("kind", OF_ROWS)
def test_views_are_short_and_labels_stay_text(kind):
    if isinstance(result := OF_ROWS[kind](LARGE), Result):
        whole = repr(result)
        text, page = shown(result)
        assert text.count("\n") <= 50
        assert len(page) < 30_000
        assert "<i>" not in page
        assert html.escape(MARKUP) in page or MARKUP not in whole
        assert repr(result) == str(result) == whole


def test_a_short_printout_is_shown_whole():
    fit = rs.kmeans(NAMED, 3)
    assert shown(fit)[0] == repr(fit)


def test_a_long_printout_keeps_its_other_parts():
    fit = rs.kmeans(LARGE.to_numpy(), 3)
    text = shown(fit)[0]
    assert "omitted 100 entries" in text
    assert text.endswith(repr(fit)[repr(fit).index("Within cluster") :])


def test_a_dist_shows_its_first_objects():
    d = rs.dist(2.0 ** np.arange(40))
    text, page = shown(d)
    corner = rs.dist(2.0 ** np.arange(10))
    assert text == f"{corner}\ndist of 40 objects (euclidean): the first 10 are shown"
    cells = [int(cell) for cell in re.findall(r"<td> *(\d+)</td>", page)]
    assert cells == [2**row - 2**column for row in range(10) for column in range(row)]


def test_an_altered_result_shows_what_is_wrong():
    fit = rs.kmeans(NAMED, 3)
    fit.size = [1]
    text, page = shown(fit)
    assert "'size' component" in text
    assert html.escape(text) in page


@pytest.fixture
def inline(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setattr(matplotlib, "get_backend", lambda: "inline")
    monkeypatch.setattr(matplotlib, "is_interactive", lambda: True)
    yield IPython.InteractiveShell.instance()
    IPython.InteractiveShell.clear_instance()


@pytest.mark.parametrize(("name", "component"), [("heatmap", "rowInd"), ("pheatmap", "tree_row")])
def test_a_heatmap_shows_only_its_picture(inline, name, component):
    drawn = getattr(rs, name)(NAMED)
    with capture_output() as captured:
        assert inline.display_formatter.format(drawn) == ({}, {})
    assert [output.data["text/plain"] for output in captured.outputs] == [repr(drawn.figure)]
    assert pyplot.get_fignums() == []

    with capture_output() as captured:
        inline.display_formatter.format(pickle.loads(pickle.dumps(drawn)))
    assert component in captured.outputs[0].data["text/html"]
