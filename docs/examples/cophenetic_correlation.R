# Ask which of three linkages keeps the distances best.
d <- dist(scale(USArrests))
par(mfrow = c(1, 3))
fit <- c()
for (method in c("single", "complete", "average")) {
  hc <- hclust(d, method)
  plot(hc, labels = FALSE, main = method)
  fit[method] <- cor(d, cophenetic(hc))
}
print(fit, digits = 15)
