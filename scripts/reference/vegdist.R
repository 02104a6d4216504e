source("scripts/apart.R", local = TRUE)

data(dune, varespec, package = "vegan", envir = environment())
meadows <- dune[1:9, ]
pastures <- unname(as.matrix(varespec[1:7, 1:15]))
awkward <- cbind(c(1, 0, 0, 4, 1, 2), c(2, 0, 0, 1, 1, 4), 0, c(3, 0, 0, 0, 0, 6))
negative <- -cbind(c(1, 3, 0, 2), c(2, 1, 5, 0))
gappy <- cbind(c(1, NA, 7, 2, NA), c(2, NA, NA, 5, 3), c(4, 6, 1, 1, NA), c(NA, 2, 2, 3, NA))

apart(case, {
  for (m in c("manhattan", "euclidean", "bray", "jaccard", "kulczynski", "canberra", "gower",
              "horn", "morisita", "chord", "hellinger", "chisq", "aitchison")) {
    for (x in expression(meadows, pastures, awkward))
      case(quoted = bquote(vegan::vegdist(.(x), .(m), pseudocount = 0.5)), print = FALSE)
    case(quoted = bquote(vegan::vegdist(meadows, .(m), TRUE, pseudocount = 1)), print = FALSE)
    case(quoted = bquote(vegan::vegdist(negative, .(m))))
    if (m != "morisita") case(quoted = bquote(vegan::vegdist(gappy, .(m), na.rm = TRUE)))
  }
  case(vegan::vegdist(meadows, diag = TRUE, upper = TRUE))
  case(vegan::vegdist(data.frame(awkward), "euclidian"))
  case(vegan::vegdist(c(1, 2, 4), "jac"))
  case(vegan::vegdist(rbind(c(1, 2))))
  case(vegan::vegdist(c(0.1 + 0.2, 0.3, 1), "man"))
  case(vegan::vegdist(negative, binary = TRUE))
  case(cutree(stats::hclust(vegan::vegdist(vegan::decostand(meadows, "log")), "average"), 3))
  case(vegan::vegdist(cbind(gappy, c(0, NA, 0, 0, 0)), "chisq", na.rm = TRUE))
  case(vegan::vegdist(c(2.999999999999, 2, 5), "morisita"))
  case(vegan::vegdist(gappy))
  case(vegan::vegdist(meadows, "b"))
  case(vegan::vegdist(iris))
})
