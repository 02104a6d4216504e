# Saves the objects that the tests of read_rds and write_rds use under reference_outputs/rds/,
# with what R prints for each result. From the repository root:
#
#     Rscript scripts/generate_rds.R

library(cluster)
folder <- "reference_outputs/rds"
dir.create(folder, showWarnings = FALSE)
save_as <- function(object, name, ...) saveRDS(object, file.path(folder, paste0(name, ".rds")), ...)
seeded <- function(value) { set.seed(1); value }

x <- USArrests[1:12, ]
tied <- matrix(c(0L, 1L, 2L, 0L, 1L, 2L, 0L, 5L, 0L, 0L, 0L, 1L, 1L, 1L, 2L, 5L), 8)
tree <- hclust(dist(x), "average")

# tests/exchange/objects.py computes each of these too.
results <- list(
  dist = dist(x),
  minkowski = dist(tied, "minkowski", diag = TRUE, p = 3),
  cophenetic = cophenetic(tree),
  daisy = daisy(flower),
  daisy_na = daisy(rbind(c(1, NA), c(NA, 2), c(3, 4))),
  hclust = tree,
  hclust_pair = hclust(dist(c(0, 1))),
  hclust_of_dendrogram = as.hclust(as.dendrogram(hclust(dist(tied)))),
  dendrogram = as.dendrogram(tree),
  dendrogram_unlabelled = as.dendrogram(hclust(dist(tied)), hang = 0.1),
  dendrogram_cut = cut(as.dendrogram(tree), 50)$upper,
  kmeans = seeded(kmeans(x, 3, nstart = 25)),
  kmeans_lloyd = seeded(kmeans(tied, 2, algorithm = "Lloyd")),
  kmeans_one = kmeans(x, 1),
  pam = pam(x, 3, stand = TRUE),
  pam_tied = pam(tied, 2),
  pam_dist = pam(dist(x), 2, keep.diss = TRUE),
  pam_one = pam(dist(tied), 1),
  clara = clara(x, 2),
  clara_tied = clara(tied, 2),
  agnes = agnes(x),
  agnes_stand = agnes(tied, stand = TRUE),
  diana = diana(dist(x)),
  silhouette = silhouette(cutree(tree, 3), dist(x)),
  silhouette_pam = silhouette(pam(tied, 2)),
  silhouette_sorted = sortSilhouette(silhouette(2 * cutree(tree, 3), dist(x))),
  cutree = cutree(tree, 3),
  scale = scale(x)
)
save_as(results, "results")
save_as(lapply(results, function(result) capture.output(print(result))), "printed")

relabelled <- function(labels) { tree$labels <- labels; tree }
latin1 <- iconv("Zürich", "UTF-8", "latin1")
mixed <- data.frame(
  number = c(1.5, NA, NaN, -Inf), count = c(1L, NA, 3L, 4L), flag = c(TRUE, NA, FALSE, TRUE),
  text = c("é", NA, "東京", ""), colour = factor(c("red", NA, "grün", "red")),
  grade = factor(c("lo", "hi", NA, "lo"), c("lo", "mid", "hi"), ordered = TRUE),
  row.names = c("a", latin1, "NA", "😀")
)
save_as(list(
  mixed = mixed,
  automatic_rows = iris[1:3, ] |> `row.names<-`(NULL),
  numbered_rows = iris[c(51, 3), ],
  first_rows = head(iris, 3),
  no_rows = iris[0, ],
  no_columns = x[, 0],
  omitted = na.omit(mixed),
  tibble = structure(data.frame(a = 1:2), class = c("tbl_df", "tbl", "data.frame")),
  same_names = data.frame(a = 1, a = "b", check.names = FALSE),
  matrix = tied,
  named_matrix = as.matrix(x),
  named_axes = matrix(1:4, 2, dimnames = list(from = c("a", "b"), to = NULL)),
  matrix_na = matrix(c(1L, NA, 3L, 4L), 2),
  named_matrix_na = matrix(c(TRUE, NA, TRUE, FALSE), 2, dimnames = list(c("a", "b"), NULL)),
  text_matrix = matrix(c("a", NA), 1, dimnames = list(NULL, c("p", "q"))),
  scaled = scale(tied),
  scaled_column = scale(c(1, 2, 4)),
  array = array(1:8 / 2, c(2, 2, 2)),
  missing = c(NA, NaN, Inf, -0, 5e-324),
  named = c(a = 1, b = 2),
  named_na = c(a = 1L, b = NA),
  scalars = list(1, 1L, TRUE, "a", NA, NA_integer_, NA_real_, NA_character_, NULL),
  empty = list(numeric(), integer(), logical(), character(), list(), factor(character())),
  countdown = 10:1,
  deferred = as.character(c(100000L, NA, 7L)),
  deferred_doubles = as.character(c(1e5, 1 / 3, 0.1 + 0.2, NA, NaN)),
  wrapped = sort(c(3, 1, 2)),
  factor = iris$Species[c(1, 51)],
  eurodist = eurodist,
  integer_dist = UScitiesD,
  integer_power = dist(tied, "minkowski", p = 3L),
  square_diss = agnes(as.matrix(dist(tied)), diss = TRUE, keep.diss = TRUE),
  factor_labels = relabelled(factor(rep(c("a", "b"), 6))),
  integer_labels = relabelled(12:1),
  factor_leaves = as.dendrogram(relabelled(factor(rep(c("a", "b"), 6)))),
  with_frame = modifyList(results$kmeans, list(data = x)),
  spliced_call = do.call(hclust, list(dist(tied))),
  reversed = rev(as.dendrogram(tree)),
  reordered = reorder(as.dendrogram(tree), setNames(12:1 / 2, letters[1:12])),
  cut = cut(as.dendrogram(tree), 50),
  merged = merge(as.dendrogram(hclust(dist(1:2))), as.dendrogram(hclust(dist(1:3))), height = 9),
  coloured = dendrapply(as.dendrogram(tree), function(node) {
    structure(node, edgePar = list(col = "red", lwd = 2))
  })
), "data")

save_as(results$kmeans, "fit")
for (compress in c("bzip2", "xz")) save_as(mixed, compress, compress = compress)
save_as(mixed, "uncompressed", compress = FALSE)
save_as(mixed, "version2", version = 2)
save_as(mixed, "ascii", ascii = TRUE)

set.seed(3)
invisible(runif(700))
save_as(list(seed = .Random.seed, draws = rnorm(3)), "seed")

# tests/exchange/test_whatever_r_saved.py reads these.
day <- as.Date(c("2020-01-01", NA, "1066-10-14"))
time <- as.POSIXct(c("2020-03-29 00:30:00", NA, "2020-07-01 12:00:00"), tz = "Europe/Zurich") + 0.1
cube <- array(1:12, c(2, 3, 2), list(a = c("p", "q"), b = NULL, c = c("u", "v")))
counts <- Matrix::sparseMatrix(c(1, 3, 2), c(1, 1, 4), x = c(1.5, NA, 3), dims = c(3, 4))
in_base <- function(code) eval(str2lang(code), baseenv())
with_scipen <- function(scipen) {
  old <- options(scipen = scipen)
  on.exit(options(old))
  numbers <- c(1e5, 123456, 1e-5, 1 / 3, -2e15, 1e15 + 2, 2^62, 1e22, 1e-300, 0, 0.1 + 0.2, -Inf)
  list(saved = as.character(numbers), expected = paste0(numbers, ""))
}
save_as(list(
  day = day, one_day = day[1], named_days = c(a = day[1], b = day[3]),
  time = time, to_the_bit = .POSIXct(1700000000 + 1 / 3, "UTC"),
  duration = as.difftime(c(1.5, NA), units = "secs"), days = day - day[1],
  dated = data.frame(day = day, time = time, gap = day - day[1]),
  table_1 = table(iris$Species), table_2 = table(cyl = mtcars$cyl, am = mtcars$am),
  table_3 = HairEyeColor, table_na = table(c("a", NA), useNA = "ifany"),
  xtabs = xtabs(~ cyl + am, mtcars), tapply = tapply(iris[[1]], iris$Species, mean),
  cube = cube, iris3 = iris3,
  sparse = counts, sparse_logical = Matrix::sparseMatrix(1:2, 2:1, x = c(TRUE, FALSE)),
  sparse_named = `dimnames<-`(counts, list(c("a", "b", "c"), NULL)),
  complex = c(1i, NA), raw = as.raw(c(0, 255)), series = ts(c(3, 1, 4), start = 2000),
  list_column = `$<-`(data.frame(a = 1:2), "b", list(1:3, "x")),
  half_named = list(a = 1, 2, 3), noted = structure(list(a = 1), note = "n"),
  model = lm(mpg ~ wt, mtcars), builtin = sum, 
  compiled = compiler::cmpfun(in_base("function(x) { f <- function(y) x[y, ] + 1; f(2) }")),
  never_run = in_base("function(a, ...) stop('executed')"),
  enclosing = in_base("local({ me <- environment(); (function(a, ...) function() me)(1 + 1, 2) })"),
  spliced = do.call(in_base("function(x, k) `[[<-`(cluster::pam(x, k), 'call', sys.call())"), list(x, 3)),
  extended = structure(c(results$kmeans, list(my.note = 2)), class = c("kmeans", "mine"), by = "me"),
  factor_clusters = modifyList(results$kmeans, list(cluster = factor(results$kmeans$cluster))),
  expression = expression(a + 1, x[, 1]), s4 = Matrix::Matrix(c(1, 2, 3, 5), 2)
), "anything")
save_as(list(
  symmetric = Matrix::forceSymmetric(Matrix::sparseMatrix(1:2, 2:3, x = 1:2, dims = c(3, 3))),
  unit_triangle = Matrix::diagN2U(Matrix::sparseMatrix(c(1, 2, 1), c(1, 2, 2), x = c(1, 1, 5), triangular = TRUE)),
  diagonal = Matrix::Diagonal(2), pattern = Matrix::sparseMatrix(1:2, 2:1),
  triplets = as(counts, "TsparseMatrix"), by_row = as(counts, "RsparseMatrix"),
  fields = as.POSIXlt(time), hours = as.difftime(1.5, units = "hours"),
  local_time = .POSIXct(86400, ""), integer_day = .Date(1L),
  matrix_column = `$<-`(data.frame(a = 1:2), "m", cbind(p = 3:4, q = 5:6)),
  scipen = lapply(c(999, 0, 3, -3), with_scipen)
), "converted")

set.seed(1)
save_as(list(
  layers = kohonen::xyf(scale(x), factor(x[[1]] > 8), kohonen::somgrid(2, 2), rlen = 2),
  extended = structure(list(size = 1), class = c("mine", "kmeans")),
  na_level = factor(c("b", NA, "a"), c("a", NA, "b"), exclude = NULL)
), "beyond_ours")
save_as(princomp(covmat = cov(x)), "no_rows")

visits <- data.frame(day = as.Date(c("2020-01-01", "2021-06-30")), n = 1:2)
save(tree, visits, file = file.path(folder, "workspace.rda"))
save(tree, visits, file = file.path(folder, "workspace_ascii.rda"), ascii = TRUE)
save(tree, visits, file = file.path(folder, "workspace_2.rda"), version = 2, compress = "xz")
garbled <- `Encoding<-`("a\xff", "UTF-8")
nest <- Reduce(function(inner, i) list(inner), 1:2000, 1)
short <- structure(c(1, 2), Size = 3L, class = "dist")
save(garbled, tree, nest, short, visits, file = file.path(folder, "workspace_mixed.rda"))
save_as(as.dendrogram(hclust(dist(cumsum(1:1200)), "single")), "deep")

# What must be refused.
broken <- function(object, ...) modifyList(object, list(...))
save_as(structure(c(1, 2), Size = 3L, class = "dist"), "bad_dist")
save_as(broken(tree, merge = pmin(tree$merge, 1L)), "bad_merge")
save_as(broken(results$kmeans, size = 1:2), "bad_kmeans")
save_as(broken(results$pam, id.med = c(1L, 2L, 99L)), "bad_pam")
save_as(merge(results$dendrogram, results$dendrogram, results$dendrogram), "bad_fork")
save(tied, file = file.path(folder, "bad_workspace.rds"))
