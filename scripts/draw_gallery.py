"""Redraws docs/gallery.md and its pictures."""

import io
from pathlib import Path

from matplotlib import pyplot
from PIL import Image

PAGE = Path(__file__).parents[1] / "docs" / "gallery.md"

SETUP = """\
import rstats_cluster as rs

arrests, faithful, ruspini = map(rs.data, ["USArrests", "faithful", "ruspini"])
x = rs.scale(arrests)
hc = rs.hclust(rs.dist(x), "ward.D2")
rs.set_seed(1)
mixture = rs.Mclust(faithful)
som = rs.som(x, rs.somgrid(5, 4, "hexagonal"))"""

PLOTS = {
    "tree": "hc.plot(k=4, hang=-1)",
    "boxes": "hc.plot(); rs.rect_hclust(hc, k=3, border=[2, 3, 4])",
    "dendrogram": 'rs.as_dendrogram(hc)[1].plot(horiz=True, nodePar={"pch": 19, "col": [2, 4]})',
    "support": 'fit = rs.pvclust(rs.data("swiss"), quiet=True); fit.plot(); rs.pvrect(fit, 0.9)',
    "branches": "rs.color_labels(rs.color_branches(hc, 4, groupLabels=True), 4).plot()",
    "tanglegram": "rs.tanglegram(rs.hclust(rs.dist(x[:16])), rs.hclust(rs.dist(arrests[:16])))",
    "banner": "rs.bannerplot(rs.agnes(x[:25]))",
    "mona": 'rs.mona(rs.data("animals")).plot()',
    "biplot": "rs.biplot(rs.prcomp(arrests, scale_=True), cex=0.6)",
    "scree": 'rs.screeplot(rs.prcomp(rs.data("mtcars"), scale_=True))',
    "heatmap": 'rs.heatmap(rs.data("mtcars")[:16], scale="column")',
    "pheatmap": 'rs.pheatmap(x[:14], annotation_row=arrests[["UrbanPop"]], cutree_rows=3)',
    "kmeans": "rs.kmeans(x, 4, nstart=25).plot(x, segments=True)",
    "elbow": "rs.elbow_plot([rs.kmeans(x, k, nstart=25) for k in range(1, 9)])",
    "gap": "rs.clusGap(ruspini, rs.pam, 8, B=20).plot()",
    "nbclust": 'rs.NbClust(x, max_nc=8, method="ward.D2", index="dindex").plot()',
    "clusplot": "rs.clusplot(rs.pam(ruspini, 4), color=True, shade=True, labels=4)",
    "silhouette": "rs.silhouette(rs.pam(ruspini, 4)).plot(col=[2, 3, 4, 5])",
    "neighbours": "rs.kNNdistplot(ruspini, minPts=5)",
    "dbscan": "rs.dbscan(ruspini, 15).plot(ruspini, hulls=True)",
    "clique": "rs.CLIQUE(faithful, tau=0.02).plot(faithful)",
    "bic": 'mixture.plot("BIC", legendArgs={"x": "bottomright"})',
    "classification": 'mixture.plot("classification")',
    "uncertainty": 'mixture.plot("uncertainty")',
    "density": 'mixture.plot("density", type="hdr", col="steelblue4")',
    "codes": 'som.plot("codes")',
    "counts": 'som.plot("counts", shape="straight")',
    "mapping": 'som.plot("mapping", col=rs.cutree(hc, 4) + 1, pch=19, cex=1.5)',
    "fviz_nbclust": "rs.fviz_nbclust(x, rs.hcut)",
    "fviz_gap_stat": "rs.fviz_gap_stat(rs.clusGap(ruspini, rs.pam, 8, B=20))",
    "fviz_cluster": "rs.fviz_cluster(rs.hcut(x[:24], 3), repel=True)",
    "fviz_silhouette": 'rs.fviz_silhouette(rs.hcut(x, 4), print_summary=False, palette="jco")',
    "fviz_dend": "rs.fviz_dend(hc, 4, rect=True)",
    "fviz_circular": 'rs.fviz_dend(hc, 4, type="circular")',
    "fviz_dist": "rs.fviz_dist(rs.dist(ruspini[:9]), order=False)",
}
# In inches, dots an inch, and colours in a file's palette.
_SIZE, _RESOLUTION, _COLOURS = (5.4, 4.4), 66, 128


def page() -> str:
    lines = [
        "# Gallery\n",
        "[Trees and plots](trees-and-plots.md#plots) describes the arguments that all plots share.",
        "`python scripts/draw_gallery.py` draws this page. Each line follows these:\n",
        f"```py\n{SETUP}\n```\n",
        "| Plot | Code |\n|---|---|",
        *(f"| ![{name}](gallery/{name}.png) | `{code}` |" for name, code in PLOTS.items()),
    ]
    return "\n".join(lines) + "\n"


def picture(code: str, names: dict) -> Image.Image:
    with pyplot.rc_context({"figure.figsize": _SIZE}):
        exec(code, names)
        pyplot.savefig(file := io.BytesIO(), dpi=_RESOLUTION)
    pyplot.close("all")
    return Image.open(file).convert("RGB").quantize(_COLOURS, Image.Quantize.MAXCOVERAGE)


if __name__ == "__main__":
    exec(SETUP, names := {})
    (PAGE.parent / "gallery").mkdir(exist_ok=True)
    for name, code in PLOTS.items():
        picture(code, names).save(PAGE.parent / "gallery" / f"{name}.png", optimize=True)
    PAGE.write_text(page(), "utf-8")
