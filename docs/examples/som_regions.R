# Train a map, then group its units into regions by clustering their codes.
x <- scale(USArrests)
set.seed(7)
fit <- kohonen::som(x, kohonen::somgrid(4, 4, "hexagonal"), rlen = 200)
summary(fit)
plot(fit, "dist.neighbours")

region <- cutree(hclust(dist(fit$codes[[1]]), "ward.D2"), 3)
plot(fit, "mapping", labels = rownames(x), bgcol = region + 2)
print(region)
print(predict(fit, x[1:3, ])$predictions[[1]])
