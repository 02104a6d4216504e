# Saves R's own object of each result class under reference_outputs/rds/samples/. Ours are in
# tests/exchange/samples.py. From the repository root, for all of them or only those named:
#
#     Rscript scripts/generate_rds_samples.R [name ...]

library(cluster)
x <- USArrests[1:12, ]
mixture <- function(x, ...) {
  suppressMessages(library(mclust))
  Mclust(x, G = c(1, 2), ..., verbose = FALSE)
}
# Its picture is no data.
trees_of_pheatmap <- function(...) {
  pdf(NULL)
  on.exit(dev.off())
  replace(pheatmap::pheatmap(..., silent = TRUE), "gtable", NULL)
}

samples <- alist(
  agnes_summary = summary(agnes(x)),
  clara_summary = summary(clara(x, 2)),
  clusGap = clusGap(x, function(x, k) kmeans(x, k), 3, B = 4),
  clusterboot = fpc::clusterboot(x, B = 3, clustermethod = fpc::kmeansCBI, krange = 2, count = FALSE),
  daisy_summary = summary(daisy(flower)),
  dbscan = dbscan::dbscan(x, 40, 2),
  dendlist = dendextend::dendlist(
    plain = hclust(dist(x)),
    painted = dendextend::color_labels(dendextend::color_branches(hclust(dist(x), "single"), 3), 2)
  ),
  diana_summary = summary(diana(x)),
  eclust_agnes = factoextra::eclust(x, "agnes", 2, graph = FALSE),
  eclust_clara = factoextra::eclust(x, "clara", 2, graph = FALSE),
  eclust_diana = factoextra::eclust(x, "diana", 2, graph = FALSE),
  eclust_fanny = factoextra::eclust(x, "fanny", 2, graph = FALSE),
  eclust_hclust = factoextra::eclust(x, "hclust", 2, graph = FALSE),
  eclust_kmeans = factoextra::eclust(x, "kmeans", 2, graph = FALSE),
  eclust_pam = factoextra::eclust(x, "pam", 2, graph = FALSE),
  fanny = fanny(x, 2),
  fanny_summary = summary(fanny(x, 2)),
  hcut_agnes = factoextra::hcut(dist(x), 3, hc_func = "agnes"),
  hcut_diana = factoextra::hcut(unname(as.matrix(x)), 3, hc_func = "diana"),
  hcut_hclust = factoextra::hcut(x, 3, stand = TRUE),
  hkmeans = factoextra::hkmeans(x, 3),
  Mclust = mixture(faithful[1:60, ], modelNames = c("EII", "VVV")),
  Mclust_BIC = mixture(x, modelNames = c("EII", "VII"))$BIC,
  Mclust_BIC_summary = summary(mixture(x, modelNames = c("EII", "VII"))$BIC),
  Mclust_one_column = mixture(faithful$waiting[1:60]),
  Mclust_summary = summary(mixture(x, modelNames = "EII"), parameters = TRUE),
  mona = mona(animals),
  mona_summary = summary(mona(animals)),
  numeric_summary = summary(c(1, 2, NA, 7)),
  pam_scaled = pam(scale(x), 3),
  pam_summary = summary(pam(x, 3)),
  pheatmap = trees_of_pheatmap(x, scale = "column"),
  pheatmap_kmeans = trees_of_pheatmap(x, kmeans_k = 3, cluster_cols = FALSE),
  prediction_strength = fpc::prediction.strength(x, 2, 3, M = 2),
  prcomp = prcomp(x, scale. = TRUE),
  prcomp_summary = summary(prcomp(x)),
  princomp = princomp(x),
  princomp_covariances = princomp(covmat = cov(x)),
  princomp_loadings = princomp(x)$loadings,
  princomp_summary = summary(princomp(x, cor = TRUE)),
  pvclust = pvclust::pvclust(x, nboot = 20, r = 1:3, quiet = TRUE),
  pvclust_curve = pvclust::msfit(c(0.57, 0.65, 0.75), c(0.5, 1, 1.4), 100),
  pvclust_curves = pvclust::pvclust(x, nboot = 20, r = 1:3, quiet = TRUE)$msfit,
  pvclust_stored = pvclust::pvclust(x, nboot = 2, r = 1:3, store = TRUE, quiet = TRUE),
  silhouette_summary = summary(silhouette(pam(x, 3))),
  som = kohonen::som(as.matrix(x), kohonen::somgrid(2, 2, "hexagonal"), rlen = 5),
  somgrid = kohonen::somgrid(3, 2),
  text_summary = summary(c("a", "b")),
  # Loading proxy changes how R treats a dist, so it comes last.
  simil = proxy::simil(x, method = "cosine")
)

folder <- "reference_outputs/rds/samples"
dir.create(folder, showWarnings = FALSE)
wanted <- commandArgs(trailingOnly = TRUE)
for (name in if (length(wanted)) wanted else names(samples)) {
  set.seed(1)
  saveRDS(eval(samples[[name]]), file.path(folder, paste0(name, ".rds")))
}
