# Where R writes the rows' names and then the columns', and the limits of the columns' axes.
assign("biplotted", envir = globalenv(), function(...) {
  places <- NULL
  note <- function(xy) places <<- rbind(places, unname(xy))
  suppressMessages(trace(graphics:::text.default, bquote(.(note)(x)), print = FALSE))
  on.exit(suppressMessages(untrace(graphics:::text.default)))
  biplot(...)
  list(places, par("usr"))
})
pdf(NULL)

few <- USArrests[1:12, ]
rows <- matrix(rnorm(10), 5)
columns <- matrix(runif(6), 3)

case(biplotted(prcomp(USArrests, scale. = TRUE)), print = FALSE)
case(biplotted(prcomp(few, scale. = TRUE), scale = 0), print = FALSE)
case(biplotted(prcomp(few), choices = c(3, 1), scale = 0.5, expand = 2), print = FALSE)
case(biplotted(princomp(few, cor = TRUE), 2:3, pc.biplot = TRUE), print = FALSE)
case(biplotted(princomp(few), xlim = c(-1, 1)), print = FALSE)
case(biplotted(princomp(few), xlim = c(-1, 0.5), ylim = c(-0.2, 1)), print = FALSE)
case(biplotted(prcomp(few), scale = 2), print = FALSE)
case(biplotted(rows, columns), print = FALSE)
case(biplotted(prcomp(few), choices = 1))
