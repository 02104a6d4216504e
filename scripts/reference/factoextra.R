source("scripts/apart.R")
apart(case, {
  rm(dist, hclust, envir = globalenv())
  suppressMessages(library(factoextra))
  options(factoextra.warn_hopkins = FALSE)
  few <- USArrests[1:14, ]
  tied <- matrix(sample(0:3, 100, TRUE), 20) + 0
  gaps <- replace(tied, c(3, 45), NA)
  flat <- rbind(tied[1:4, ], 1)
  whole <- matrix(sample(0:40, 90, TRUE), 30) + 0

  for (method in c("pearson", "spearman", "kendall", "man")) {
    case(quoted = bquote(get_dist(few, .(method), stand = TRUE)))
    case(quoted = bquote(get_dist(gaps, .(method))), print = FALSE)
    case(quoted = bquote(get_dist(flat, .(method))), print = FALSE)
  }
  case(get_dist(few, "minkowski", p = 3, diag = TRUE))
  case(get_dist(few, "pear"))
  case(get_dist(iris, "pearson"))

  for (func in c("hclust", "agnes", "diana")) {
    case(quoted = bquote(hcut(few, 3, hc_func = .(func), stand = TRUE)))
    case(quoted = bquote(hcut(tied, 4, hc_func = .(func), hc_metric = "spearman")), print = FALSE)
    case(quoted = bquote(hcut(dist(few), hc_func = .(func), hc_method = "average")), print = FALSE)
  }
  case(hcut(gaps, 3, hc_metric = "manhattan", nstart = 25))
  case(summary(hcut(dist(few), hc_func = "agnes")))
  case(cutree(hcut(few), 5))
  case(hcut(few, 1))
  case(hcut(few, 2.5))
  case(hcut(few, 15))
  case(hcut(1:5))
  case(hcut(gaps, stand = TRUE))
  case(hcut(few, isdiss = TRUE))

  for (func in c("kmeans", "pam", "clara", "fanny", "hclust", "agnes", "diana"))
    case(quoted = bquote(eclust(few, .(func), 3, stand = TRUE, graph = FALSE)))
  for (func in c("kmeans", "pam", "diana"))
    case(quoted = bquote(eclust(ruspini, .(func), k.max = 5, nboot = 4, graph = FALSE)), print = FALSE)
  case(eclust(ruspini, k.max = 6, nboot = 3, graph = FALSE, verbose = TRUE, seed = 4, nstart = 3,
              gap_maxSE = list(method = "globalmax"))$cluster)
  case({ RNGkind(sample.kind = "Rounding"); eclust(tied, k = 4, graph = FALSE) })
  case(eclust(tied, k = tied[1:3, ], graph = FALSE))
  case(eclust(few, k = 1, graph = FALSE))
  case(eclust(gaps, "pam", 3, graph = FALSE, keep.data = FALSE))
  case(summary(eclust(ruspini, "clara", 4, graph = FALSE)))
  case(summary(eclust(few, "pam", 2, graph = FALSE)))
  case(eclust(few, "hclust", 3, hc_metric = "kendall", hc_method = "complete"))
  case(eclust(few, "spectral"))

  case(get_clust_tendency(whole, 12, graph = FALSE))
  case(get_clust_tendency(gaps, 9, graph = FALSE, seed = 3))
  case(get_clust_tendency(cbind(rep(1:4, 3), 7), 5, graph = FALSE))
  case(get_clust_tendency(ruspini, 74, graph = FALSE))
  case(get_clust_tendency(few, 14))
  case(get_clust_tendency(few, 2.5))
  case(get_clust_tendency(iris, 5))
  case(get_clust_tendency(1:9, 2))
})
