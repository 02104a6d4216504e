"""An annotated heat map of the genes that vary most in a simulated experiment."""

import numpy as np
import pandas as pd

import rstats_cluster as rs

rs.set_seed(11)
samples = pd.DataFrame(
    {
        "condition": np.repeat(["control", "treated"], 6),
        "batch": pd.Categorical([1, 2, 3] * 4),
        "hours": [2, 2, 6, 6, 24, 24] * 2,
    },
    index=[f"S{i}" for i in range(1, 13)],
)
genes = [f"gene{i}" for i in range(1, 201)]
counts = pd.DataFrame(rs.matrix(rs.rpois(200 * 12, 40), 200), genes, samples.index)
counts.iloc[:15, 6:] *= 3
counts.iloc[15:30, :6] *= 2
expression = np.log2(counts + 1)
top = expression.loc[expression.apply(rs.var, axis=1).nlargest(40).index]

first = rs.pheatmap(top, scale="row", clustering_distance_rows="correlation", silent=True)
modules = rs.cutree(first.tree_row, 3)
print(rs.table(modules=modules))

drawn = rs.pheatmap(
    top,
    color=rs.colorRampPalette(["navy", "white", "firebrick3"])(50),
    scale="row",
    cluster_rows=first.tree_row,
    cutree_rows=3,
    cutree_cols=2,
    annotation_row=pd.DataFrame({"module": modules.to_pandas().astype("category")}),
    annotation_col=samples,
    annotation_colors={"condition": {"control": "grey70", "treated": "darkorange"}},
    fontsize_row=7,
    main="The 40 most variable genes",
)
rs.print_r(top.index[drawn.tree_row.order - 1].to_numpy())
print(rs.cutree(drawn.tree_col, 2))
