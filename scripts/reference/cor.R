holed <- matrix(round(rnorm(20 * 13), 1), 20)
holed[sample(260, 12)] <- NA
tied <- matrix(sample(0:2, 40, TRUE), 10)
odd <- list(
  constant = cbind(c(1, 2, 6), 2), infinite = cbind(c(1, Inf, 3), 1:3, 1), one_row = cbind(1, 2),
  disjoint = cbind(c(NA, 1, NA), c(1, NA, 2)), constant_and_na = cbind(1, c(1, NA, 2)),
  huge = cbind(c(1, 2, 4) * 1e200, c(1, 5, 3) * 1e200, c(3, 1, 1)), tiny = cbind(c(1, 2, 4) * 1e-200, 1:3)
)
list2env(odd, environment())

for (method in c("pearson", "kendall", "spearman")) {
  case(quoted = bquote(cor(USArrests, method = .(method))))
  case(quoted = bquote(cor(mtcars, method = .(method))), print = FALSE)
  case(quoted = bquote(cor(tied, tied, method = .(method))))
  for (use in c("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs"))
    case(quoted = bquote(cor(holed, use = .(use), method = .(method))), print = FALSE)
}
for (x in lapply(names(odd), as.name)) for (use in c("e", "c", "p")) {
  case(quoted = bquote(cor(.(x), use = .(use))))
  case(quoted = bquote(cor(.(x), .(x), .(use))))
}
for (x in lapply(names(odd), as.name)) for (use in c("e", "p"))
  case(quoted = bquote(cor(.(x), use = .(use), method = "kendall")))
case(cor(1:5, 1:5, method = "kendall"))
case(cov(holed, method = "kendall"), print = FALSE)
case(cov(holed, use = "pairwise", method = "kendall"))
case(cor(disjoint, use = "na.or"))
case(cor(cbind(c(1, NA, 2), 1)))
case(cor(1:3, c(1, 2, 4)))
case(cor(c(TRUE, FALSE, TRUE), 1:3))
case(cor(USArrests, 1:50))
case(cor(1:50, USArrests))
case(cor(dist(USArrests), dist(USArrests, "manhattan")))
case(as.dist(1 - cor(USArrests)))
case(cor(numeric(), numeric()))
case(cor(numeric(), numeric(), "all"))
case(cor(numeric(), numeric(), "complete"))
case(cor(1:3))
case(cor(1:3, 1:4))
case(cor(iris))
case(cor(1:150, iris))
case(cor(tied, use = "x"))
case(cor(tied, method = "x"))
case({ set.seed(1); long <- runif(150001); cor(long, long + rnorm(150001)) })
