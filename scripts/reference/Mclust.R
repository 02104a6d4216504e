# Mclust needs its package attached. At the end of the search path it masks nothing.
suppressMessages(library(mclust, pos = length(search())))
# The starting tree holds a copy of the data, which would triple the stored output.
Mclust <- function(...) {
  fit <- mclust::Mclust(...)
  attr(fit$BIC, "initialization") <- NULL
  fit
}

flowers <- iris[, 1:4]
states <- USArrests[1:30, 1:3]
apart <- states + rep(c(0, 1000), 15)
waiting <- faithful$waiting[1:60]
steps <- c(rep(0, 20), 1:9, 9)
wide <- mtcars[1:8, 1:9]
lattice <- cbind(a = sample(0:5, 60, TRUE), b = sample(0:5, 60, TRUE))
first <- flowers[c(1, 60, 120), ]

case(Mclust(flowers))
case(Mclust(flowers)$BIC)
case(summary(Mclust(flowers), parameters = TRUE))
case(summary(Mclust(flowers)$BIC))
case(predict(Mclust(flowers), first))
case(summary(Mclust(iris, 2:3, "VEV")))
for (x in expression(faithful, ruspini, mtcars, wide, lattice, waiting, steps)) {
  case(quoted = bquote(Mclust(.(x))$BIC))
}
case(Mclust(USArrests, 1:7)$BIC)
case(summary(Mclust(faithful), classification = FALSE))
for (model in mclust.options("emModelNames")) {
  case(quoted = bquote(Mclust(states, 2, .(model))), print = FALSE)
  case(quoted = bquote(Mclust(apart, 2, .(model))$parameters), print = FALSE)
  case(quoted = bquote(predict(Mclust(flowers, 3, .(model)), first)), print = FALSE)
}
for (model in c("VII", "EVI", "VEV")) {
  case(quoted = bquote(Mclust(states, 1, .(model))$parameters), print = FALSE)
}
for (model in c("EEE", "VVV", "EVE")) case(quoted = bquote(summary(Mclust(states, 2, .(model)))))
case(summary(Mclust(states, c(2, 20), "VVV")$BIC))
case(summary(Mclust(states, 1), parameters = TRUE))
for (model in c("E", "V")) for (G in 1:2) {
  case(quoted = bquote(Mclust(waiting, .(G), .(model))$parameters), print = FALSE)
  case(quoted = bquote(summary(Mclust(waiting, .(G), .(model)), parameters = TRUE)))
  case(quoted = bquote(predict(Mclust(waiting, .(G), .(model)), c(50, 70))), print = FALSE)
}
case(Mclust(states, c(3, 2, 2, 60), c("VVV", "EII"))$BIC)
case(Mclust(c(1, 2, 4))$BIC)
case(Mclust(USArrests * 1e-9, 1:3, c("EII", "VVV"))$BIC)
case(Mclust(flowers, 2:4, initialization = list(subset = seq(1, 150, 2)))$BIC)
case(Mclust(flowers, 8:9, c("EEE", "EII"), initialization = list(subset = seq(1, 150, 7)))$BIC)
case(Mclust(waiting, initialization = list(subset = rep(c(TRUE, FALSE), 30)))$BIC)
case({ set.seed(1); Mclust(xclara, 3, c("EII", "VEI", "VVE", "VVV"))$BIC })
case({ set.seed(1); Mclust(xclara, 3, "VVV")$parameters }, print = FALSE)
case(Mclust(flowers, 1:3, control = emControl(tol = 1e-3))$BIC)
case(Mclust(flowers, 3, control = emControl(itmax = 3))$BIC)
case(Mclust(flowers, 3, c("VEI", "VEE", "EVE", "VEV"), control = emControl(itmax = c(99, 2)))$BIC)
case(Mclust(flowers, 2:3, c("VEV", "EII"), control = emControl(equalPro = TRUE))$BIC)
case(Mclust(states, 1:2, "EII", warn = TRUE)$G)
case(Mclust(states, c(2, 20), "VVV", warn = TRUE)$G)

case(Mclust(rep(1, 10)))
case(Mclust(c(1, 2, Inf)))
case(Mclust(states, modelNames = "foo"))
case(predict(Mclust(states, 2, "EII"), flowers))
case(emControl(tol = 2))
case(emControl(eps = -1))
