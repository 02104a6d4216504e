# An annotated heat map of the genes that vary most in a simulated experiment.
library(pheatmap)
set.seed(11)
samples <- data.frame(
  condition = rep(c("control", "treated"), each = 6), batch = factor(rep(1:3, 4)),
  hours = rep(c(2, 6, 24), each = 2, times = 2), row.names = paste0("S", 1:12)
)
counts <- matrix(rpois(200 * 12, 40), 200, dimnames = list(paste0("gene", 1:200), rownames(samples)))
counts[1:15, 7:12] <- counts[1:15, 7:12] * 3
counts[16:30, 1:6] <- counts[16:30, 1:6] * 2
expression <- log2(counts + 1)
top <- expression[order(apply(expression, 1, var), decreasing = TRUE)[1:40], ]

first <- pheatmap(top, scale = "row", clustering_distance_rows = "correlation", silent = TRUE)
modules <- cutree(first$tree_row, 3)
print(table(modules))

drawn <- pheatmap(
  top, color = colorRampPalette(c("navy", "white", "firebrick3"))(50), scale = "row",
  cluster_rows = first$tree_row, cutree_rows = 3, cutree_cols = 2,
  annotation_row = data.frame(module = factor(modules)), annotation_col = samples,
  annotation_colors = list(condition = c(control = "grey70", treated = "darkorange")),
  fontsize_row = 7, main = "The 40 most variable genes"
)
print(rownames(top)[drawn$tree_row$order])
print(cutree(drawn$tree_col, 2))
