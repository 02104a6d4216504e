# Join the dense cells of a grid. This is CLIQUE's definition for one subspace, in base R, since
# the subspace package needs Java.
xi <- 10
tau <- 0.02
interval <- function(v) findInterval(v, min(v) + diff(range(v)) * (1:(xi - 1)) / xi)
cells <- sapply(faithful, interval)
share <- ave(cells[, 1], cells[, 1], cells[, 2], FUN = length) / nrow(cells)
dense <- which(share >= tau)
group <- cutree(hclust(dist(cells[dense, ], "manhattan"), "single"), h = 1)

for (rows in split(dense, group)) print(colMeans(faithful[rows, ]))
