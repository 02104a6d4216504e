# Group sites by Bray-Curtis dissimilarity, and ask which groups the species support.
suppressPackageStartupMessages({ library(vegan); library(pvclust) })

# Counts of 40 species at 12 sites, four in each of three habitats.
set.seed(11)
typical <- matrix(rexp(3 * 40, 0.2), 3)
counts <- matrix(rpois(12 * 40, typical[rep(1:3, each = 4), ]), 12)
rownames(counts) <- paste0(rep(c("bog", "fen", "heath"), each = 4), 1:4)

abundance <- decostand(counts, "log")
tree <- hclust(vegdist(abundance), "average")
print(cutree(tree, 3))

# pvclust clusters columns and resamples rows, so the sites become columns.
fit <- pvclust(t(abundance), method.dist = function(x) vegdist(t(x)), nboot = 100, quiet = TRUE)
print(fit)
print(pvpick(fit, alpha = 0.95))
plot(fit)
pvrect(fit, alpha = 0.95)
