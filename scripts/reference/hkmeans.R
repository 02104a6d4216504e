tied <- matrix(sample(0:3, 60, TRUE) + 0, 20)
cars <- mtcars[1:14, c(1, 4, 6)]

case(factoextra::hkmeans(scale(USArrests), 4))
case(factoextra::hkmeans(cars, 3, "manhattan", "average"))
case(factoextra::hkmeans(cars[, 1, drop = FALSE], 2))
for (algorithm in c("Hartigan-Wong", "Lloyd", "MacQueen"))
  case(quoted = bquote(factoextra::hkmeans(tied, 5, iter.max = 1, km.algorithm = .(algorithm))))
for (k in list(1, 2.5, 2:3, 20, 21)) case(quoted = bquote(factoextra::hkmeans(tied, .(k))))
case(factoextra::hkmeans(c(1, 2, 4, 8), 2))
case(factoextra::hkmeans(dist(tied), 2))
case(factoextra::hkmeans(rbind(tied, NA), 2))
case(factoextra::hkmeans(tied, 2, "pearson"))
