import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import font_manager

import rstats_cluster as rs
from rstats_cluster.plotting.draw import fonts
from rstats_cluster.plotting.draw.text import abbreviated, shortened
from tests.hierarchy.trees import chain
from tests.plotting.drawn import assert_legible, labels

CITIES = ["北京", "上海", "南京"]


@pytest.fixture
def installed(monkeypatch):
    """A machine with only matplotlib's own fonts, and the files that the test adds to this list."""
    manager, files = font_manager.fontManager, []
    own = [face for face in manager.ttflist if "mpl-data" in face.fname]
    monkeypatch.setattr(manager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: files)
    caches = (fonts._installed, fonts._fallbacks, fonts._register)
    for cache in caches:
        cache.cache_clear()
    yield files
    for cache in caches:
        cache.cache_clear()


def font_of_triangles(characters, file):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((1000, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "triangle"], pen.glyph())
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "triangle"))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Tri"})
    builder.setupOS2(usWeightClass=500)
    builder.setupPost()
    builder.save(file)
    return str(file)


def test_a_font_installed_after_matplotlib_draws_chinese(installed, tmp_path, caplog):
    (broken := tmp_path / "broken.ttf").write_text("no font")
    installed += [str(broken), font_of_triangles("".join(CITIES), tmp_path / "triangles.ttf")]
    ax = rs.hclust(rs.dist([0, 1, 5])).plot(CITIES, main="北京 2020")
    assert_legible(ax)  # a missing glyph would warn
    for form in ("pdf", "svg"):
        ax.figure.savefig(tmp_path / f"tree.{form}")
    assert {text.get_text() for text in labels(ax)} == set(CITIES)
    assert not [record for record in caplog.records if record.name.startswith("matplotlib")]


def test_without_a_font_one_warning_says_what_to_install(installed):
    def draw():
        ax = rs.hclust(rs.dist([0, 1, 5])).plot(CITIES, main="城市")
        assert_legible(ax)
        return ax

    with pytest.warns(rs.RWarning, match="CJK characters.*apt install fonts-noto-cjk") as warnings:
        ax = draw()
    assert [warning.filename for warning in warnings] == [__file__]
    assert labels(ax)[0].get_text() == r"\u5357\u4eac"


def test_shortening_keeps_the_part_that_differs():
    for form in ("{}" + "x" * 70, "x" * 70 + "{}", "x" * 70 + "{}" + "y" * 70):
        parts = [f"rep{i:02}" for i in range(1, 31)]
        short = shortened([form.format(part) for part in parts], 20)
        assert all(part[-2:] in text for part, text in zip(parts, short, strict=True))
        assert max(map(len, short)) == 20


@given(st.lists(st.lists(st.sampled_from(["a", "b", " ", "\n", "x" * 15]), max_size=8)))
def test_labels_look_alike_only_if_they_are(pieces):
    texts = ["".join(each) for each in pieces]
    short = shortened(texts, 14)
    assert len(set(short)) == len(set(texts)) == len(set(zip(short, texts, strict=True)))


def test_r_abbreviations_stay_where_they_tell_labels_apart():
    states = ["Alabama", "North Carolina", "North Dakota", "Alabama"]
    assert abbreviated(states, 5) == ["Alaba", "North Carolina", "North Dakota", "Alaba"]


def test_thinned_labels_have_ticks():
    ax = chain(600).plot()
    (row,) = ax.artists
    ax.figure.canvas.draw()
    assert 10 < len(labels(ax)) < 600
    assert row.ticks.get_xydata().tolist() == [list(text.get_position()) for text in labels(ax)]
    ax.set_xlim(0, 20)
    ax.figure.canvas.draw()
    assert not len(row.ticks.get_xydata())
