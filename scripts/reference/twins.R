integers <- matrix(sample(0:3, 120, TRUE), 40)
presence <- matrix(sample(0:1, 120, TRUE), 30)
lattice <- as.matrix(expand.grid(1:5, 1:5))
gaps <- as.matrix(mtcars[1:12, 1:6])
gaps[sample(72, 10)] <- NA
six <- cbind(c(1, 20, 4, 8, 2, 9), c(1, NA, 3, 3, 1, 2))
mixed <- data.frame(a = c(1, 2, 7, 4), b = factor(c("z", "a", "z", "k")), c = c(TRUE, FALSE, TRUE, NA))
apart <- rbind(c(1, NA), c(NA, 2), c(3, 4))

inputs <- expression(daisy(flower), dist(integers, "manhattan"), presence, lattice, gaps, rep(1, 9))
for (x in inputs) {
  for (m in c("average", "single", "complete", "ward", "weighted", "gaverage"))
    case(quoted = bquote(agnes(.(x), method = .(m), keep.diss = FALSE, keep.data = FALSE)))
  case(quoted = bquote(diana(.(x), keep.diss = FALSE, keep.data = FALSE)))
}
for (m in c("flexible", "gaverage")) for (p in list(0.5, 0.625, c(0.6, 0.7, -0.3), c(0.5, 0.5, 0, 0.2)))
  case(quoted = bquote(
    agnes(lattice, method = .(m), par.method = .(p), keep.diss = FALSE, keep.data = FALSE, trace.lev = 1)
  ))
case(agnes(six, method = "flex", par.method = c(0.1, 0.1, -1)))
for (p in c(-1, -0.25, -0.1, 0)) case(quoted = bquote(
  agnes(c(0, 1, 3, 7, 20), method = "flexible", par.method = .(p))
))
case(agnes(six * 9, method = "gaverage", par.method = c(-1, -1, 0.2)))
case(agnes(six, method = "ward", trace.lev = 2))
case(agnes(six, method = "gav", trace.lev = 3))
case(agnes(six, method = "flexible"))
case(agnes(six, method = "gaverage", par.method = 1:2))
case(agnes(six, method = "flexible", par.method = NA_real_))
case(agnes(six, method = "w"))
case(diana(six, stop.at.k = 2, trace.lev = 1))
case(diana(six, stop.at.k = 7))

for (f in expression(agnes, diana)) for (call in expression(
  f(agriculture), f(dist(agriculture)), f(gaps, metric = "manhattan", stand = TRUE),
  f(cbind(1:4, 1), stand = TRUE), f(mixed), f(c(a = 1, b = 2, c = 5)), f(c(1, 2)),
  f(ruspini, keep.diss = FALSE, keep.data = FALSE), f(c(1, 2, 3), diss = TRUE), f(c(-1, 2, 3), diss = TRUE),
  f(cbind(1:3, 4:6, 0.5), diss = TRUE), f(dist(1:3), diss = FALSE), f(dist(six), keep.data = TRUE),
  summary(f(agriculture)), summary(f(daisy(flower[1:4, ]))), summary(f(six, keep.diss = FALSE)),
  as.hclust(f(agriculture)), as.hclust(f(six, keep.diss = FALSE)), cutree(f(agriculture), 2:4),
  cutree(as.hclust(f(agriculture)), h = 5), cutree(f(six), h = 5), cophenetic(f(agriculture)),
  order.dendrogram(as.dendrogram(f(agriculture))), labels(as.dendrogram(f(agriculture))),
  f(1), f(c("a", "b")), f(apart), f(c(1, Inf, 3)), f(c(1, NA, 3), diss = TRUE),
  f(c(1, Inf, 3), diss = TRUE), f(1:4, diss = TRUE)
)) case(quoted = do.call(substitute, list(call, list(f = f))))

# R stumbles over the range of no values, and stops with an internal message.
case(agnes(cbind(c(NA_real_, NA))), any_message = TRUE)
case(diana(cbind(c(NA_real_, NA))), any_message = TRUE)
