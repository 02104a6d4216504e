x <- as.matrix(ruspini)
case(kmeans(x, 3, iter = 20, ns = 2))
case(kmeans(x, cen = 3, alg = "Lloyd", i = 50))
case(hclust(dist(x, meth = "man"), met = "ave"), print = FALSE)
case(scale(x, cent = FALSE, s = TRUE))
case(rnorm(2, m = 5, s = 2))
case(sample(5, si = 7, rep = TRUE))
case(fitted(kmeans(x, 2), m = "classes"))
case(clusGap(x, FUN = kmeans, K = 3, B = 3, nst = 2, verb = FALSE)$Tab)
case(clusGap(x, FUN = pam, K = 3, B = 2, met = "manhattan", verb = FALSE)$Tab)

# A name that is given in full leaves its prefixes to the others.
case(pam(x, 2, me = c(1, 2), metric = "manhattan")$id.med)
case(dist(x[1:3, ], p = 3, m = "mink"))

case(hclust(dist(x), me = "ave"), any_message = TRUE)
case(kmeans(x, 3, ns = 5, nst = 6))
case(kmeans(x, 3, iter.max = 5, iter = 6))
case(kmeans(x, 3, iter.maximum = 5))
