source("scripts/apart.R", local = TRUE)

flowers <- iris[seq(1, 150, 6), 1:4]
copies <- with(USArrests[1:15, ], cbind(Murder, Rape, Assault, minus = -Rape, twice = 2 * Murder,
                                        again = Rape, UrbanPop))
gaps <- as.matrix(mtcars[1:12, 1:7])
gaps[sample(84, 8)] <- NA
wide <- matrix(round(rnorm(6 * 14), 2), 6)

apart(case, for (criterion in c("homogeneity", "correlation")) {
  for (x in expression(mtcars, flowers, copies, gaps, wide)) {
    tree <- bquote(hclustvar(.(x), criterion = .(criterion)))
    case(quoted = tree, print = FALSE)
    case(quoted = bquote(cutreevar(.(tree), 3)), print = FALSE)
  }
})
