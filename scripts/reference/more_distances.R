source("scripts/apart.R", local = TRUE)

states <- as.matrix(USArrests[1:14, ])
cars <- mtcars[1:12, ]
tied <- matrix(sample(1:3, 60, TRUE), 12) + rep(c(0, 0, 0, 0, 3), each = 12)
gaps <- states
gaps[c(3, 20, 33, 47)] <- NA
spread <- cov(USArrests)
centre <- colMeans(USArrests)

apart(case, {
  for (x in expression(states, tied, gaps)) {
    for (m in c("sqeuclidean", "cosine", "correlation")) case(quoted = bquote(dist(.(x), .(m))))
    for (m in c("cosine", "correlation")) for (by_rows in c(TRUE, FALSE))
      case(quoted = bquote(proxy::simil(.(x), method = .(m), by_rows = .(by_rows))))
  }
  case(dist(states, "mahalanobis"))
  case(dist(tied, "mahalanobis"))
  case(proxy::simil(tied))
  case(proxy::simil(cbind(c(1, 2, 4), 0), method = "cosine"))
  case(proxy::simil(cars, "Cosine"))
  case(proxy::simil(cars, method = "correlation", by_rows = FALSE, upper = TRUE))
  case(proxy::simil(states, method = "cos"), any_message = TRUE)

  case(mahalanobis(USArrests, centre, spread))
  case(mahalanobis(gaps, centre, spread))
  case(mahalanobis(states, FALSE, spread, inverted = TRUE))
  case(mahalanobis(c(10, 200, 60, 20), centre, spread))
  case(mahalanobis(cbind(1:3), 0, 2))
  case(mahalanobis(tied, 1, spread))
})
