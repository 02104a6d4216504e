import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex

import rstats_cluster as rs


@pytest.fixture(scope="module")
def fit():
    return rs.pvclust(rs.data("mtcars"), nboot=100, iseed=1, quiet=True)


def notes(ax, colour):
    return [text for text in ax.texts if to_hex(text.get_color()).upper() == colour]


def test_values_stand_at_their_forks_as_in_r(fit):
    ax = fit.plot()
    au, bp, numbers = (notes(ax, colour) for colour in ("#DF536B", "#61D04F", "#9E9E9E"))
    assert [text.get_text() for text in au[:6] + au[-1:]] == [
        "75",
        "85",
        "89",
        "51",
        "86",
        "79",
        "au",
    ]
    assert [text.get_text() for text in bp[:6] + bp[-1:]] == [
        "64",
        "54",
        "77",
        "64",
        "82",
        "61",
        "bp",
    ]
    assert [text.get_text() for text in numbers] == [*"123456789", "edge #"]
    x, y = np.transpose([text.get_position() for text in au])
    assert x[:8].tolist() == [4.5, 3.75, 10.5, 2.875, 6.5, 9.75, 8.875, 1.9375]
    assert y.tolist() == fit.hclust.height.tolist()


def test_values_and_colours_can_be_chosen(fit):
    ax = fit.plot(["si", "au"], False, col_pv={"si": "#010203"}, font_pv=2)
    assert [text.get_text() for text in notes(ax, "#010203")][-1] == "si"
    assert not notes(ax, "#61D04F") + notes(ax, "#9E9E9E")
    assert notes(fit.plot(col_pv=["#010203", 3, 8]), "#010203")[-1].get_text() == "au"


def test_boxes_are_those_of_r(fit):
    ax = fit.plot()
    rs.pvrect(fit)
    boxes = np.array([box.get_bbox().extents for box in ax.patches])
    np.testing.assert_allclose(boxes[:, [0, 2]], [[5.64, 11.36], [0.64, 5.36]])
    np.testing.assert_allclose(boxes[:, 3], [0.816, 0.484], atol=0.002)
    rs.pvrect(fit, 2)
    assert len(ax.patches) == 2


def test_boxes_for_less_than_are_those_of_pvpick(fit):
    ax = fit.plot()
    with pytest.warns(rs.RWarning, match="R differs"):
        rs.pvrect(fit, 0.8, type="lt", max_only=False)
    assert len(ax.patches) == (fit.edges["au"] < 0.8).sum() > 0


@pytest.mark.parametrize("bad", [{"print_pv": "p"}, {"col_pv": {"ua": 1}}, {"font_pv": 9}])
def test_bad_arguments_open_no_figure(fit, bad):
    with pytest.raises(ValueError, match="invalid"):
        fit.plot(**bad)
    assert not pyplot.get_fignums()
