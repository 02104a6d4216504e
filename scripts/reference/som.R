arrests <- as.matrix(USArrests)[1:30, ]
tied <- matrix(sample(c(0, 1, 2), 80, TRUE), 40)
shares <- prop.table(matrix(sample(1:4, 24, TRUE), 12), 1)
gaps <- replace(unname(arrests), c(1, 3, 33, 40, 65, 70, 100, 119), NA)

case(kohonen::somgrid(3, 2))
case(kohonen::somgrid(2, 3, "hex", "gauss", TRUE))
case(kohonen::somgrid(2, 2, "round"), any_message = TRUE)
for (topo in c("rectangular", "hexagonal")) for (shape in c("bubble", "gaussian")) {
  for (toroidal in c(FALSE, TRUE)) for (mode in c("online", "batch")) {
    grid <- bquote(kohonen::somgrid(4, 3, .(topo), .(shape), .(toroidal)))
    case(quoted = bquote(kohonen::som(tied, .(grid), 3, mode = .(mode))))
  }
}
case(kohonen::som(arrests, kohonen::somgrid(5, 4, "hexagonal")))
case(kohonen::som(arrests, kohonen::somgrid(3, 2), 5, c(0.5, 0.1), c(2, 1), keep.data = FALSE))
case(kohonen::som(arrests, kohonen::somgrid(3, 2), 5, radius = 2, init = arrests[1:6, ]))
case(kohonen::som(arrests, kohonen::somgrid(3, 2), 2, dist.fcts = "euclidean"))
case(kohonen::som(arrests, kohonen::somgrid(3, 2), 2, dist.fcts = "manhattan"))
case(kohonen::som(arrests[, 1], kohonen::somgrid(1, 1), 2)$codes)
case(kohonen::som(shares, kohonen::somgrid(2, 2), 4))
case(kohonen::som(gaps, kohonen::somgrid(3, 2), 2))
case(kohonen::som(gaps, kohonen::somgrid(5, 5), 2, maxNA.fraction = 0.5))
case(kohonen::som(gaps, kohonen::somgrid(5, 5), 2, maxNA.fraction = 0.25, mode = "batch"))
case(kohonen::som(arrests))
case(kohonen::som(arrests, kohonen::somgrid(2, 2), dist.fcts = "eucl"))
case(kohonen::som(arrests, kohonen::somgrid(2, 2), dist.fcts = "tanimoto"))
case(kohonen::som(arrests, kohonen::somgrid(2, 2), init = arrests[1:3, ]))

case(predict(kohonen::som(arrests, kohonen::somgrid(5, 4), 3), arrests[1:8, ] * 1.2))
case(predict(kohonen::som(tied, kohonen::somgrid(5, 4), 1), tied[1:8, ] + 0.5))
case(predict(kohonen::som(tied, kohonen::somgrid(5, 4), 1)))
case(predict(kohonen::som(gaps, kohonen::somgrid(3, 2), 2), gaps[1:5, ]))
case(predict(kohonen::som(arrests, kohonen::somgrid(2, 2), 1), tied))
