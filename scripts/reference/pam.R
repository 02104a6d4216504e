tied <- matrix(sample(0:3, 80, TRUE), 40)
gappy <- matrix(round(rnorm(120), 1), 30)
gappy[cbind(sample(30, 12), sample(4, 12, TRUE))] <- NA
small <- cbind(u = c(a = 1, b = 2, c = 4, d = 8, e = 9), v = c(0, 1, 0, 1, 3))
square <- as.matrix(dist(small))
condensed <- c(dist(small))

case(pam(dist(0:4), 2))
case(pam(ruspini, 4, keep.diss = FALSE))
case(summary(pam(agriculture, 2)))
case(summary(pam(daisy(flower), 3, keep.diss = TRUE)))
case(summary(pam(eurodist, 1)))
case(summary(pam(c(1, 2, 10, 11, 30, 34, 38), 3)))
case(summary(pam(c(0, 3, 6, 12, 15, 18, 40), 3)))
case(pam(USArrests, 4, metric = "man", stand = TRUE, keep.diss = FALSE))
case(pam(votes.repub, 3, keep.diss = FALSE, keep.data = FALSE))
case(pam(iris, 3, keep.data = FALSE))
case(pam(xclara, 3)$clusinfo)
for (k in c(2, 7, 20, 39)) case(quoted = bquote(pam(dist(tied), .(k))), print = FALSE)
case(pam(gappy, 3, stand = TRUE, keep.diss = FALSE), print = FALSE)
case(pam(cbind(small, 1), 2, stand = TRUE))
case(pam(cbind(rep(1, 6)), 3))
case(pam(data.frame(a = factor(c("x", "z", "y")), b = 1:3, c = c(TRUE, FALSE, TRUE)), 2))
case(pam(square, 2, diss = TRUE, keep.diss = TRUE))
case(pam(condensed, 2, diss = TRUE, keep.diss = TRUE))
case(pam(dist(small), 2, diss = FALSE))
case(pam(small, 2.9, cluster.only = TRUE))
case(pam(small, 2, medoids = c(4, 1), do.swap = FALSE))
case(pam(small, 1, medoids = 5))
case(pam(dist(tied), 4, medoids = "random", nstart = 2))
case(pam(dist(tied), 5, nstart = 6))
for (variant in c("original", "o_1", "o_2", "f_3", "f_4", "f_5", "faster"))
  case(quoted = bquote(pam(dist(tied), 9, nstart = 1, variant = .(variant))$id.med))
for (pamonce in 0:6) case(quoted = bquote(pam(USArrests, 7, pamonce = .(pamonce))$objective))
case(pam(USArrests, 7, variant = "faster")$objective)

case(pam(small, 5))
case(pam(small, 0))
case(pam(small, 2, metric = "gower"))
case(pam(dist(c(1, NA, 3)), 2))
case(pam(cbind(c(1, NA, 3), c(NA, 1, 2)), 2))
case(pam(dist(small), 2, keep.data = TRUE))
case(pam(small, 2, medoids = c(1, 1)))
case(pam(small, 2, medoids = c(1, 9)))
case(pam(small, 2, pamonce = 1, variant = "faster"))
case(pam(cbind(c("1", "2", "5")), 2))

# Two swaps tie, and the place that an earlier swap gave its medoid decides between them.
ratings <- sapply(strsplit(c(
  "3210023244043221212141114101010312",
  "4310314320443110202304413131104132",
  "0120340340143210011044133343033422",
  "4420101311110441302143202330304043",
  "2004143013200103334421334040433042"
), ""), as.double)
for (pamonce in 0:6) case(quoted = bquote(
  pam(dist(ratings, "manhattan"), 6, medoids = c(14, 4, 7, 1, 2, 29), pamonce = .(pamonce))$id.med
))
