import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib import image, pyplot
from matplotlib.text import Text

import rstats_cluster as rs
from tests.plotting.drawn import assert_legible, labels
from tests.plotting.test_pheatmap_against_r import codes, painted, shown

X = rs.scale(rs.data("USArrests")[:8])
GROUPS = pd.DataFrame({"group": [*"aabbccab"], "size": range(8)}, X.index)
UNCLUSTERED = {"cluster_rows": False, "cluster_cols": False}


def texts(figure):
    figure.draw_without_rendering()
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


def written(figure):
    return [text.get_text() for text in texts(figure)]


def assert_within(figure):
    figure.draw_without_rendering()
    for text in (text for ax in figure.axes for text in (*labels(ax), ax.title) if text.get_text()):
        assert all(figure.bbox.contains(*at) for at in text.get_window_extent().corners()), text


def test_a_full_picture_holds_all_its_text_as_text():
    tex = "$\\no{$"
    annotation = GROUPS.rename(columns={"group": f"v{tex}"}).replace("a", f"l{tex}")
    figure = rs.pheatmap(
        X.rename(index={"Alaska": f"r{tex}"}),
        annotation_row=annotation.rename(index={"Alaska": f"r{tex}"}),
        display_numbers=np.where(X > 1.2, f"c{tex}", ""),
        main=f"m{tex}",
        legend_breaks=[0, 1, 99],
        legend_labels=[f"k{tex}", "one", "beyond"],
    ).figure
    found = written(figure)
    assert {f"{start}{tex}" for start in "vlrcmk"} | {"size", "0", "7", "one"} <= {*found}
    assert "beyond" not in found
    assert_within(figure)


@pytest.mark.parametrize("angle", [270, "0", 45, 90, 315])
def test_column_labels_turn_and_stay_in_the_figure(angle):
    wide = X.add_suffix(" in the year 1973")
    figure = rs.pheatmap(wide, angle_col=angle, show_rownames=False, legend=False, **UNCLUSTERED)
    assert [text.get_rotation() for text in texts(figure.figure) if "1973" in text.get_text()] == [
        int(angle)
    ] * 4
    assert_within(figure.figure)


def test_the_figure_fits_cells_of_a_given_size(tmp_path):
    drawn = rs.pheatmap(X, cellwidth=20, cellheight=12, cutree_rows=3, filename=tmp_path / "a.png")
    figure = drawn.figure
    assert figure.axes[0].bbox.size / figure.dpi * 72 == pytest.approx([80, 96 + 2 * 4], abs=0.01)
    pixels = image.imread(tmp_path / "a.png").shape[1::-1]
    assert pixels == pytest.approx(300 * figure.get_size_inches(), abs=1)
    assert not pyplot.get_fignums()
    assert_within(figure)


def test_titles_added_afterwards_get_room():
    figure = rs.pheatmap(X, **UNCLUSTERED).figure
    title, heading = figure.axes[0].set_title("Cells"), figure.suptitle("Figure")
    assert_within(figure)
    assert title.get_window_extent().y1 < heading.get_window_extent().y0


def test_width_and_height_size_the_file(tmp_path):
    rs.pheatmap(X, filename=str(tmp_path / "a.pdf"), width=5, height=4)
    assert b"/MediaBox [ 0 0 360 288 ]" in (tmp_path / "a.pdf").read_bytes()


def test_it_takes_the_place_of_an_axes():
    figure, (left, right) = pyplot.subplots(1, 2, figsize=(12, 5))
    assert rs.pheatmap(X, annotation_row=GROUPS, ax=left, silent=True).figure is figure
    figure.tight_layout()
    assert {*X.index, "group"} <= {*written(figure)}
    assert max(ax.bbox.x1 for ax in left.child_axes) < right.bbox.x0
    assert pyplot.get_fignums()


def test_many_rows_keep_legible_labels_and_lose_borders_and_numbers():
    rows = np.arange(900)
    x = pd.DataFrame(np.c_[rows, rows % 7], [f"gene {i}" for i in rows])
    with pytest.warns(rs.RWarning, match="too small to hold text"):
        figure = rs.pheatmap(
            x, display_numbers=True, annotation_row=x[0].astype(str).rename("id")
        ).figure
    assert not figure.axes[0].collections
    assert_legible(next(ax for ax in figure.axes if len(ax.texts) > 20))
    assert "and 840 more" in written(figure)
    assert_within(figure)


def test_the_callback_sees_each_side_as_rows_and_its_tree_is_used():
    seen = []

    def flipped(tree, matrix):
        seen.append(matrix.index.tolist())
        return rs.as_hclust(rs.rev(rs.as_dendrogram(tree)))

    found = shown(X, clustering_callback=flipped)
    assert seen == [X.index.tolist(), X.columns.tolist()]
    assert found["row_labels"] == shown(X)["row_labels"][::-1]


def test_annotations_come_in_any_form():
    def strips(x, annotation):
        return shown(x, annotation_row=annotation, **UNCLUSTERED)["row_strips"]

    expected = strips(X, GROUPS[["group"]])
    assert strips(X, GROUPS["group"][::-1]) == expected
    assert strips(X.to_numpy(), {"group": GROUPS["group"].tolist()}) == expected
    assert strips(X.to_numpy(), pl.DataFrame({"group": GROUPS["group"].tolist()})) == expected
    # A default index is matched as pandas would, after rows were dropped.
    numbered = GROUPS[["group"]].reset_index(drop=True)
    assert strips(X.reset_index(drop=True)[1:], numbered) == expected[1:]
    assert strips(X, GROUPS["size"] > 3) == strips(X, (GROUPS["size"] > 3).astype(str))
    clusters = rs.cutree(rs.hclust(rs.dist(X)), 3)
    assert strips(X, clusters) == strips(X, clusters.to_pandas().to_frame("cluster"))


def test_a_name_does_not_take_a_longer_one():
    x = X[:2].set_axis(["g1", "g2"])
    annotation = pd.DataFrame({"kind": ["a", "b"]}, ["g10", "g2"])
    with pytest.warns(rs.RWarning, match="has no row 'g1'"):
        assert shown(x, annotation_row=annotation)["row_strips"] == ["", "#FF9289"]


@pytest.mark.parametrize(("count", "picked"), [(5, [0, 2, 4]), (2, [0, 0, 1])])
def test_colours_that_do_not_fit_the_breaks_are_spread(count, picked):
    colours = rs.brewer_pal(5, "RdBu")[:count]
    with pytest.warns(rs.RWarning, match=f"4 'breaks' call for 3 colours, not {count}"):
        drawn = rs.pheatmap([[1, 2, 3]], colours, breaks=range(4), **UNCLUSTERED)
    assert codes(painted(drawn.figure.axes[0])[0][0]) == list(colours[picked])


def test_labels_and_numbers_go_by_name_and_trees_by_position():
    numbers = X.map("{:.1f}".format)
    with pytest.warns(rs.RWarning, match="matched by name"):
        found = shown(X, labels_row=GROUPS["group"][::-1], display_numbers=numbers.iloc[::-1, ::-1])
    expected = shown(X, labels_row=[*"aabbccab"], display_numbers=True, number_format="%.1f")
    assert (found["row_labels"], found["numbers"]) == (expected["row_labels"], expected["numbers"])
    with pytest.warns(rs.RWarning, match="'cluster_rows' names the data's rows in another order"):
        rs.pheatmap(X, cluster_rows=rs.hclust(rs.dist(X[::-1])))


def test_a_dist_is_left_as_it_was_and_a_pickle_keeps_the_trees():
    d = rs.dist(X)
    drawn = pickle.loads(pickle.dumps(rs.pheatmap(X, clustering_distance_rows=d)))
    assert np.array_equal(d, rs.dist(X))
    assert rs.cutree(drawn.tree_row, 2).to_pandas().index.equals(X.index)
    assert np.isnan(drawn.kmeans)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cluster_rows": rs.hclust(rs.dist(X[:5]))}, "gives 5 objects, but there are 8 rows"),
        ({"clustering_distance_cols": rs.dist(X)}, "gives 8 objects, but there are 4 columns"),
        ({"annotation_col": GROUPS}, "must hold the data's names, such as .'Murder'"),
        ({"annotation_row": GROUPS.reset_index()}, "must hold the data's names"),
        ({"annotation_row": pd.concat([GROUPS, GROUPS])}, "several are called 'Alabama'"),
        ({"annotation_row": [1] * 8}, "must be a data frame"),
        ({"annotation_row": GROUPS, "annotation_colors": {"group": ["red"]}}, "give a dict"),
        ({"annotation_row": GROUPS.reset_index(), "kmeans_k": 2}, "a row for each cluster"),
        ({"labels_row": ["a"]}, "1 labels for 8"),
        ({"breaks": [-np.inf, 0, 1]}, "finite numbers"),
        ({"display_numbers": True, "number_format": "{:.2f}"}, "invalid 'number_format'"),
        ({"display_numbers": True, "number_format": "%d"}, "invalid format '%d'"),
        ({"na_col": "reddish"}, "invalid color name"),
        ({"cellwidth": -1}, "invalid 'cellwidth'"),
        ({"filename": "nowhere/a.png"}, "folder does not exist"),
    ],
)
def test_bad_arguments_are_named_and_leave_no_figure(options, message):
    with pytest.raises((TypeError, ValueError, FileNotFoundError), match=message):
        rs.pheatmap(X, **options)
    assert not pyplot.get_fignums()


def test_a_constant_row_is_named():
    with pytest.raises(ValueError, match=r"row 2 \('Alaska'\) is all NA, or is constant"):
        rs.pheatmap(X.mul(X.index != "Alaska", axis=0), scale="row")
    with pytest.raises(ValueError, match=r"row 2 \('Alaska'\) is constant or not all finite"):
        rs.pheatmap(X.mul(X.index != "Alaska", axis=0), clustering_distance_rows="correlation")


@pytest.mark.parametrize("count", [257, 520])
def test_correlations_in_blocks_are_those_of_cor(count):
    x = np.random.default_rng(1).normal(size=(count, 9))
    options = {"clustering_distance_rows": "correlation", "clustering_method": "average"}
    expected = rs.hclust(rs.as_dist(1 - rs.cor(x.T)), "average")
    assert np.array_equal(rs.pheatmap(x, **options).tree_row.height, expected.height)
