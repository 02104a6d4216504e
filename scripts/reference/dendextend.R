source("scripts/apart.R")

arrests <- USArrests[seq(1, 50, 3), ]
mixed <- arrests[c(9:17, 1:8), ]
tied <- matrix(sample(0:2, 28, TRUE), 14, dimnames = list(sample(letters, 14), NULL))
bare <- unname(tied)
four <- c(1, 2, 11, 12)

tree <- function(x, method) bquote(hclust(dist(.(substitute(x))), .(method)))
dend <- function(tree) bquote(as.dendrogram(.(tree)))

apart(case, {
  suppressPackageStartupMessages(library(dendextend))
  loadNamespace("colorspace")
  rm(dist, hclust, envir = globalenv()) # the brute-force ones
  pdf(NULL)
  # Runs each line on a pair of dendrograms, `a` and `b`.
  on <- function(a, b, ..., print = TRUE) for (line in as.list(substitute(list(...)))[-1])
    case(quoted = do.call(substitute, list(line, list(a = a, b = b))), print = print)

  case(cutree(as.dendrogram(hclust(dist(four))), 3))
  case(cutree(hclust(dist(four)), 3, order_clusters_as_data = FALSE))
  case(cutree(as.dendrogram(hclust(dist(four))), 5))

  pairs <- list(list(tree(arrests, "average"), tree(mixed, "single")),
                list(tree(tied, "complete"), tree(tied, "single")))
  for (pair in pairs) {
    on(dend(pair[[1]]), dend(pair[[2]]),
       cutree(a, 1:14), cutree(rev(b), 2:6, order_clusters_as_data = FALSE), cutree(a, h = c(1, 40)),
       cutree(a[[2]], 2), entanglement(a, b), entanglement(b, a, 0), entanglement(dendlist(a, b), L = 2),
       cor_cophenetic(a, b), cor_cophenetic(a, b, "spearman"), cor_bakers_gamma(a, b),
       untangle(a, b), untangle(a, b, "step1side"), untangle(dendlist(x = a, y = b), "step2side"),
       untangle(a, b, "step2side", L = 1, direction = "backward"), untangle(a, b, "ladderize"),
       untangle(a, b, "random", R = 5), color_branches(a, 4), color_labels(b, 3))
    on(pair[[1]], pair[[2]], color_branches(b, 5), cor_bakers_gamma(a, b), entanglement(a, b))
  }
  case(cor_cophenetic(hclust(dist(tied)), hclust(dist(tied), "single")))
  case(cor_cophenetic(hclust(dist(bare)), dist(bare), "kendall"))
  case(cor_cophenetic(as.dendrogram(hclust(dist(bare))), as.dendrogram(hclust(dist(bare), "single"))))
  case(cor_cophenetic(as.dendrogram(hclust(dist(tied))), dist(tied)))

  on(dend(tree(arrests[1:7, ], "average")), dend(tree(arrests[1:7, 3:4], "complete")),
     color_branches(a), color_branches(a, h = 60, col = c("red", "blue", "green", "grey", "pink")),
     color_branches(a, 3, col = 2:3), color_branches(a, 3, groupLabels = TRUE),
     color_branches(a, 2, groupLabels = c("low", "high")), color_branches(a, 3, groupLabels = 1:2),
     color_branches(color_branches(a, 1, col = "grey"), 3),
     color_branches(a, clusters = c(0, 0, 3, 3, 1, 3, 2)),
     color_branches(a, clusters = c(3, 3, NA, 1, 1, 2, 2)), color_branches(a, clusters = 1:2),
     color_labels(a), color_labels(a, col = 1:3), color_labels(color_branches(a, 2), 2),
     color_labels(a, labels = c("Hawaii", "Alabama"), col = c("red", "blue")),
     color_labels(color_labels(a, 2), labels = "Hawaii", col = "red"),
     dendlist(a, b), dendlist(a, last = b), dendlist(dendlist(a), b, a, which = 2:3),
     cor.dendlist(dendlist(x = a, y = b, z = rev(a))), cor.dendlist(dendlist(a, b), "baker"),
     entanglement(dendlist(a, a, b), c(3, 1)), entanglement(a, b, leaves_matching_method = "order"),
     entanglement(a, b[[2]]), untangle(a, b, "step1side", k_seq = c(4, 2, 4, 3)),
     tanglegram(a, b), tanglegram(a, b, sort = TRUE, faster = TRUE),
     tanglegram(a, b, k_labels = 2, k_branches = 3, lab.cex = 2, edge.lwd = 2),
     tanglegram(a, b, rank_branches = TRUE, hang = TRUE),
     tanglegram(a, b, common_subtrees_color_branches = TRUE, highlight_distinct_edges = FALSE))
})
