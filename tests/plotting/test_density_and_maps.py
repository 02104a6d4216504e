import numpy as np
import pytest

import rstats_cluster as rs
from tests.oracle.values import elements

FAITHFUL = rs.data("faithful")
NOT_TEX = r"$\nonsense{$"


def flowers_map(topo="hexagonal"):
    rs.set_seed(0)
    return rs.som(rs.data("iris").iloc[:, :4], rs.somgrid(6, 5, topo), 10)


def test_dbscan_draws_clusters_noise_and_hulls():
    x = rs.scale(FAITHFUL).to_numpy()
    fit = rs.dbscan(x, 0.2)
    ax = fit.plot(x, hulls=True)
    hulls, *clusters, noise = ax.collections
    np.testing.assert_array_equal(noise.get_offsets(), x[fit.cluster == 0])
    assert len(clusters) == fit.cluster.max()
    for number, (points, hull) in enumerate(zip(clusters, hulls.get_paths(), strict=True), 1):
        np.testing.assert_array_equal(points.get_offsets(), x[fit.cluster == number])
        assert hull.contains_points(x[fit.cluster == number], radius=1e-6).all()
        assert (points.get_facecolors() == hulls.get_edgecolors()[number - 1]).all()
    with pytest.raises(ValueError, match="it has 5 rows, not 272"):
        fit.plot(x[:5])


@pytest.mark.parametrize(("least", "hulls"), [(1, 2), (9, 0)])
def test_flat_clusters_and_pure_noise_are_drawn(least, hulls):
    x = [[0, 0], [1, 0], [2, 0], [9, 0]]
    ax = rs.dbscan(x, 1, least).plot(x, hulls=True)
    ax.figure.canvas.draw()
    assert len(ax.collections[0].get_paths()) == hulls


def test_knn_curves_are_sorted_distances():
    ax = rs.kNNdistplot(FAITHFUL, minPts=[3, 5])
    for line, k in zip(ax.lines, (2, 4), strict=True):
        np.testing.assert_array_equal(line.get_ydata(), np.sort(rs.kNNdist(FAITHFUL, k)))
    with pytest.raises(TypeError, match="k or minPts"):
        rs.kNNdistplot(FAITHFUL)


@pytest.mark.parametrize("columns", [["eruptions", "waiting"], ["waiting", "eruptions"]])
def test_dense_cells_cover_their_rows(columns):
    fit = rs.CLIQUE(FAITHFUL, tau=0.02)
    ax = fit.plot(FAITHFUL, columns)
    clusters = [cluster for cluster in fit if cluster.subspace.all()]
    assert len(clusters) == 2
    for cluster, shaded in zip(clusters, ax.collections, strict=False):
        rows = FAITHFUL[columns].to_numpy()[cluster.objects - 1]
        inside = [cell.contains_points(rows, radius=1e-6) for cell in shaded.get_paths()]
        assert len(inside) == len(cluster.cells)
        assert np.any(inside, axis=0).all()
    with pytest.raises(ValueError, match="ranges differ"):
        fit.plot(FAITHFUL * 2)


@pytest.mark.parametrize("topo", ["hexagonal", "rectangular"])
@pytest.mark.parametrize("kind", ["counts", "quality", "dist.neighbours"])
def test_units_are_coloured_by_the_numbers_that_r_draws(r, kind, topo):
    fit = f"kohonen::som(as.matrix(iris[1:4]), kohonen::somgrid(6, 5, '{topo}'), 10)"
    case, _ = r.record(f"pdf(NULL); drawn <- plot({fit}, '{kind}'); dev.off(); drawn")
    shown = flowers_map(topo).plot(kind).collections[0].get_array().filled(np.nan)
    np.testing.assert_allclose(shown, elements(case["value"]), rtol=1e-12)


def test_rows_lie_in_their_units_and_take_no_draws():
    fit = flowers_map()
    rs.set_seed(1)
    units, rows = fit.plot("mapping", shape="straight").collections
    assert rs.runif(1) == (rs.set_seed(1) or rs.runif(1))
    for unit, place in zip(fit.unit_classif, rows.get_offsets(), strict=True):
        assert units.get_paths()[unit - 1].contains_point(place)


def test_segments_grow_with_the_codes():
    fit = flowers_map()
    for fans, (_, code) in zip(fit.plot().collections[1:], fit.codes[0].items(), strict=True):
        radii = [np.hypot(*(fan.vertices[1] - fan.vertices[0])) for fan in fans.get_paths()]
        np.testing.assert_allclose(radii, 0.4 * (code - code.min()) / np.ptp(code), atol=1e-12)


def test_lines_changes_and_properties_show_their_values():
    fit = flowers_map()
    lines = np.array(fit.plot(codeRendering="lines").collections[1].get_segments())
    heights = lines[:, :, 1] - fit.grid.pts[["y"]].to_numpy()
    assert np.corrcoef(heights.ravel(), fit.codes[0].to_numpy().ravel())[0, 1] == pytest.approx(1)
    np.testing.assert_array_equal(fit.plot("changes").lines[0].get_ydata(), fit.changes[:, 0])
    assert fit.plot("prop", property=range(30)).collections[0].get_array().tolist() == [*range(30)]
    with pytest.raises(ValueError, match="each of 30 units, not 0"):
        fit.plot("property")
    with pytest.raises(ValueError, match="'labels' does not apply"):
        fit.plot("counts", labels=range(150))


def test_labels_are_not_markup():
    x = FAITHFUL[:20].set_axis([NOT_TEX, "_b"], axis=1)
    fit = rs.som(x, rs.somgrid(2, 2), 2)
    codes = fit.plot(main=NOT_TEX)
    mapping = fit.plot("mapping", labels=[NOT_TEX] * 20)
    for ax in (codes, mapping, rs.dbscan(x, 3).plot(x), rs.CLIQUE(x).plot(x)):
        ax.figure.canvas.draw()
    assert [text.get_text() for text in codes.get_legend().get_texts()] == [NOT_TEX, "_b"]
