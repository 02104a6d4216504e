# Let BIC choose a Gaussian mixture for the geyser's eruptions, then classify two new ones.
suppressPackageStartupMessages(library(mclust))
fit <- Mclust(faithful, verbose = FALSE)
print(summary(fit$BIC))
print(summary(fit, parameters = TRUE))
plot(fit, what = "BIC")
plot(fit, what = "classification")

new <- data.frame(eruptions = c(2, 4), waiting = c(55, 80))
print(predict(fit, new)$classification)
print(round(predict(fit, new)$z, 3))
