"""pheatmap, from the data to the pixels."""

from functools import partial

import numpy as np
import pandas as pd
import seaborn
from matplotlib import pyplot

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import points


def _rendered(draw):
    pyplot.switch_backend("agg")
    drawn = draw()
    drawn.figure.canvas.draw()
    pyplot.close(drawn.figure)
    return drawn


def _pheatmap(genes, samples, distance):
    x = pd.DataFrame(points("uniform", genes, samples))
    x = x.rename(index="gene {}".format, columns="sample {}".format)
    groups = pd.Series(np.resize(["red", "blue"], samples), x.columns, name="group")
    ours = partial(
        rs.pheatmap,
        x,
        scale="row",
        clustering_distance_rows=distance,
        clustering_distance_cols=distance,
        annotation_col=groups,
    )
    theirs = partial(
        seaborn.clustermap, x, method="complete", metric=distance, z_score=0, col_colors=groups
    )
    return Contest(
        in_python(partial(_rendered, ours), lambda drawn: drawn.tree_row.height),
        {
            "seaborn": in_python(
                partial(_rendered, theirs), lambda drawn: drawn.dendrogram_row.linkage[:, 2]
            )
        },
        np.allclose,
    )


@family
def heat_maps():
    for genes, samples, distance in [
        (40, 12, "euclidean"),
        (200, 30, "euclidean"),
        (2000, 50, "euclidean"),
        (5000, 100, "correlation"),
        (20_000, 30, "euclidean"),
    ]:
        name = f"pheatmap, {genes:,} × {samples}, {distance}"
        yield Row(name, 2, partial(_pheatmap, genes, samples, distance))
