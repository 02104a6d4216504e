source("scripts/apart.R")
apart(case, {
  rm(dist, hclust, envir = globalenv())
  suppressMessages({ library(factoextra); library(mclust) })
  pdf(NULL)
  layers <- function(p, geom) {
    chosen <- which(vapply(p$layers, function(layer) inherits(layer$geom, geom), NA))
    do.call(rbind, lapply(chosen, function(i) ggplot2::layer_data(p, i)))
  }
  readers <- list(
    # A plot's data, its titles, and where its upright line stands.
    plotted = function(p) {
      titles <- vapply(c("title", "x", "y"), function(name) paste0("", p$labels[[name]]), "")
      list(p$data, unname(titles), as.numeric(layers(p, "GeomVline")$xintercept))
    },
    # The corners of each cluster's outline, and its colour.
    outlined = function(p) {
      corners <- layers(p, "GeomPolygon")
      unname(lapply(split(corners, corners$group), function(each)
        list(unname(cbind(each$x, each$y)), substr(each$colour[1], 1, 7))))
    },
    tiled = function(p) substr(layers(p, "GeomTile")$fill, 1, 7),
    # The leaves' labels and colours, each upright line with its colour, and the boxes.
    branched = function(p) {
      text <- p$layers[[2]]$data
      lines <- subset(p$layers[[1]]$data, x == xend & y != yend)
      hex <- function(col) rgb(t(col2rgb(as.character(col))), maxColorValue = 255)
      boxes <- layers(p, "GeomRect")
      list(as.character(text$label), hex(text$col), unname(cbind(lines$x, lines$y, lines$yend)),
           hex(lines$col), as.numeric(unlist(boxes[c("xmin", "xmax", "ymin", "ymax")])))
    }
  )
  list2env(readers, globalenv())
  shown <- function(expr, ...) case(quoted = substitute(expr), print = FALSE, ...)
  few <- USArrests[1:14, ]
  tied <- matrix(sample(0:4, 90, TRUE), 30) + 0
  gaps <- replace(tied, c(3, 45), NA)
  two <- iris[seq(1, 150, 3), 1:2]

  for (method in c("silhouette", "wss")) {
    case(quoted = bquote(plotted(fviz_nbclust(scale(USArrests), kmeans, .(method)))), print = FALSE)
    for (expr in alist(
      fviz_nbclust(tied, kmeans, k.max = 5, nstart = 3), fviz_nbclust(few, clara, k.max = 3),
      fviz_nbclust(gaps, pam, k.max = 4), fviz_nbclust(few, pam, diss = dist(few, "man"), k.max = 4),
      fviz_nbclust(few, pam, diss = as.matrix(dist(few, "max")), k.max = 3)
    )) {
      expr$method <- method
      case(quoted = call("plotted", expr), print = FALSE)
    }
  }
  shown(plotted(fviz_nbclust(tied, hcut, hc_method = "average", hc_metric = "man", stand = TRUE)))
  shown(plotted(fviz_nbclust(few, hcut, hc_func = "diana", k.max = 4)))
  shown(plotted(fviz_nbclust(ruspini, kmeans, "gap_stat", k.max = 5, nboot = 4)))
  shown(plotted(fviz_nbclust(few, hcut, "gap", k.max = 4, nboot = 3, nstart = 25,
                             maxSE = list(method = "globalmax"))))
  shown(plotted(fviz_gap_stat(clusGap(ruspini, pam, 6, 3), maxSE = list(SE.factor = 9))))
  shown(fviz_nbclust(few))
  shown(fviz_nbclust(few, "kmeans"))
  shown(fviz_nbclust(dist(few), pam))
  shown(fviz_nbclust(few, kmeans, k.max = 1))
  shown(fviz_gap_stat(pam(few, 2)))
  invisible(capture.output(votes <- NbClust::NbClust(scale(USArrests), max.nc = 6, method = "ward.D2")["Best.nc"]))
  shown(plotted(fviz_nbclust(votes)))

  for (fit in alist(pam(few, 3), clara(ruspini, 4), fanny(few, 2), hcut(tied, 4),
                    eclust(few, k = 3, graph = FALSE), silhouette(rep(c(2, 5), 15), dist(tied))))
    case(quoted = bquote(plotted(fviz_silhouette(.(fit)))), print = FALSE)
  shown(fviz_silhouette(kmeans(few, 2)))

  for (fit in alist(pam(few, 3), clara(few, 2), fanny(few, 2), hcut(few, 3), hkmeans(few, 3),
                    eclust(few, "agnes", 3), Mclust(few, 2, "EII", verbose = FALSE), pam(two, 3),
                    pam(ruspini, 4), list(data = few, cluster = rep(c("b", "a"), 7))))
    case(quoted = bquote(plotted(fviz_cluster(.(fit)))), print = FALSE)
  shown(plotted(fviz_cluster(kmeans(USArrests, 4), USArrests, axes = c(3, 1))))
  shown(plotted(fviz_cluster(kmeans(few, 2), scale(few), stand = FALSE)))
  shown(plotted(fviz_cluster(kmeans(few, 2), few, c("Rape", "Murder"), stand = FALSE)))
  shown(plotted(fviz_cluster(hcut(dist(few)), few, c(4, 1, 2))))
  shown(plotted(fviz_cluster(dbscan::dbscan(few, 40, 3), few)))
  for (type in c("convex", "norm", "t", "euclid", "confidence"))
    case(quoted = bquote(outlined(fviz_cluster(hcut(two, 3), ellipse.type = .(type), ellipse.level = 0.8))), print = FALSE)
  for (palette in list("jco", "Set2", "Dark2", c("red", "#00AFBB", "grey40")))
    case(quoted = bquote(outlined(fviz_cluster(hcut(two, 2), palette = .(palette)))), print = FALSE)
  shown(fviz_cluster(kmeans(few, 2)))
  shown(fviz_cluster(hcut(dist(few))))
  shown(fviz_cluster(hclust(dist(few)), few))
  shown(fviz_cluster(pam(few, 2), axes = c(1, 5)))
  shown(fviz_cluster(pam(few, 2), axes = 1))
  shown(fviz_cluster(pam(gaps, 2)))

  shown(plotted(fviz_dist(dist(few))))
  shown(plotted(fviz_dist(get_dist(tied[1:8, ], "man"), order = FALSE)))
  shown(tiled(fviz_dist(dist(few))))
  shown(tiled(fviz_dist(dist(few), gradient = list(low = "#00AFBB", high = "#FC4E07"))))
  shown(fviz_dist(few))

  shown(branched(fviz_dend(hclust(dist(few)))))
  shown(branched(fviz_dend(hcut(few, 3), 5, rect = TRUE, labels_track_height = 9, k_colors = "jco")))
  shown(branched(fviz_dend(hkmeans(few, 3), palette = "npg", color_labels_by_k = FALSE)))
  shown(branched(fviz_dend(agnes(few), 3, k_colors = c("red", "blue"), label_cols = rep(c("red", "tan"), 7))))
  shown(branched(fviz_dend(as.dendrogram(diana(few)), 2, k_colors = c("red", "blue", "tan"))))
  for (method in c("single", "complete", "average")) for (k in c(3, 6))
    case(quoted = bquote(branched(fviz_dend(hclust(dist(tied), .(method)), .(k)))), print = FALSE)
  # R has boxes only for a k that some height gives.
  for (tree in alist(hclust(dist(few), "ward.D2"), hclust(dist(tied, "man"))))
    for (k in 1 + which(diff(rev(eval(tree)$height)) < 0)[1:3])
      case(quoted = bquote(branched(fviz_dend(.(tree), .(k), rect = TRUE, lower_rect = -1))), print = FALSE)
  shown(branched(fviz_dend(hclust(dist(c(1, 2, 11, 12, 31, 32))), 3, rect = TRUE, lower_rect = -1)))
  shown(fviz_dend(kmeans(few, 2)))
  shown(fviz_dend(hcut(few), h = 2))
  shown(fviz_dend(hclust(dist(few)), 15))
})
