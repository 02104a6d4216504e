source("scripts/read_pheatmap.R")
picture <- function(expr, ...) case(quoted = substitute(expr), print = FALSE, ...)

set.seed(3)
counts <- matrix(sample(0:4, 40, TRUE), 8)
m <- matrix(round(rnorm(72), 2), 12, dimnames = list(paste0("g", 1:12), paste0("s", 1:6)))
holes <- replace(m, c(3, 20, 44), NA)
endless <- replace(m, c(1, 30), c(Inf, -Inf))
flat <- rbind(m, g13 = 1)
cars <- as.matrix(mtcars)
stars <- ifelse(m > 1, "*", "")
samples <- data.frame(
  type = c("b", "a", "c", "a", NA, "b", "z"), dose = c(1, 2.5, 4, NA, 8, 16, 99),
  batch = factor(c(2, 2, 1, 1, 2, 1, 3), 4:1), row.names = paste0("s", c(6:1, 9))
)
genes <- data.frame(
  path = rep(c("x", "y", "w"), length.out = 11), length = c(NA, 2:11), same = 7, zero = 0,
  row.names = paste0("g", 12:2)[c(4:11, 1:3)]
)
shared <- data.frame(type = rep(c("a", "b", "c"), 4), dose = 1:12, row.names = rownames(m))

picture(shown(counts, scale = "row"))
picture(shown(cars, scale = "column", cutree_rows = 4, cutree_cols = 2))
picture(shown(USArrests, clustering_method = "ward.D2", clustering_distance_rows = "manhattan"))
picture(shown(holes, scale = "row", display_numbers = TRUE, na_col = "black"))
picture(shown(m, clustering_distance_rows = "correlation", clustering_distance_cols = "correlation",
              clustering_method = "average", display_numbers = stars))
picture(shown(m, clustering_method = "ward", display_numbers = TRUE, number_format = "%.1e"))
picture(shown(m, cluster_rows = hclust(dist(m), "single"), clustering_distance_cols = dist(1:6)))
picture(shown(m, cluster_rows = FALSE, cutree_rows = 2, gaps_row = c(3, 3, 7), gaps_col = 2,
              labels_row = c(letters[1:12]), show_colnames = FALSE))
picture(shown(m[1, , drop = FALSE], cluster_rows = FALSE))
picture(shown(cars, kmeans_k = 4, scale = "column"))
picture(shown(m, kmeans_k = 3, annotation_row = data.frame(kind = c("u", "v", "u"))))
picture(shown(counts, col = c("navy", "white", "green"), breaks = c(3, 1, 2, 0.5)))
picture(shown(counts, color = c("navy", "white", "green"), breaks = 1:3))
picture(shown(endless, breaks = seq(-1, 1, 0.02), cluster_rows = FALSE, cluster_cols = FALSE))
picture(shown(m, annotation_col = samples))
picture(shown(m, annotation = samples, drop_levels = FALSE))
picture(shown(m[-1, ], annotation_col = samples, annotation_row = genes))
picture(shown(m, annotation_col = samples, annotation_row = shared))
picture(shown(m, annotation_col = samples, annotation_colors = list(
  type = c(c = "gold", a = "grey30", b = "#1B9E77", d = "red"), dose = c("white", "firebrick")
)))

picture(shown(m, scale = "r"))
picture(shown(m, clustering_method = "ave"))
picture(shown(m, clustering_distance_rows = "euc"))
picture(shown(flat, scale = "row"))
picture(shown(m[1, , drop = FALSE]))
picture(shown(m * 0))
picture(shown(endless, cluster_rows = FALSE, cluster_cols = FALSE))
picture(shown(m, breaks = c(1, 1, 2)))
picture(shown(m, cutree_rows = 13))
picture(shown(m, cluster_rows = FALSE, gaps_row = 13))
picture(shown(m, legend_breaks = 1:2, legend_labels = "a"))
picture(shown(m, display_numbers = m[1:2, ]))
picture(shown(m, angle_col = 30), any_message = TRUE)
picture(shown(m, filename = "a.doc"))
picture(shown(counts, annotation_col = samples))
picture(shown(m, annotation_col = samples, annotation_colors = list(type = c(a = "red"))))

assign("ramp", function(n, ...) colorRampPalette(...)(n), globalenv())
assign("brewer.pal", RColorBrewer::brewer.pal, globalenv())
assign("pool", function(n) scales::hue_pal(l = 75)(n), globalenv())
for (n in c(0, 1, 2, 2.5, 50, 256)) {
  case(quoted = bquote(ramp(.(n), c("navy", "white", "firebrick3"))), print = FALSE)
}
case(ramp(100, brewer.pal(11, "Spectral")))
case(ramp(9, c("green", "grey40", "purple"), bias = 2))
case(ramp(7, c("red", "#00000080", "transparent"), alpha = TRUE))
case(ramp(2, "red"))
case(ramp(2, "reddish"), any_message = TRUE)
case(brewer.pal(2, "Reds"))
case(brewer.pal(20, "Set2"))
case(brewer.pal(3, "Red"))
for (n in c(11, 19, 47, 100)) case(quoted = bquote(pool(.(n))), print = FALSE)

rm(shown, ramp, brewer.pal, pool, envir = globalenv())
