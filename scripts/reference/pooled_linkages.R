source("scripts/apart.R", local = TRUE)

integers <- matrix(sample(0:3, 150, TRUE), 50)
lattice <- as.matrix(expand.grid(1:6, 1:6)) / 10
five <- c(0, 1, 3, 7, 15)

apart(case, for (m in c("within", "pairmedian")) {
  inputs <- expression(
    dist(USArrests), daisy(flower), dist(integers, "manhattan"), dist(lattice), eurodist,
    dist(five), dist(five) - 4, dist(rep(1, 12)) + 0.1, dist(1:2)
  )
  for (d in inputs) case(quoted = bquote(hclust(.(d), .(m))))
})
