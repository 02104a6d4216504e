# R's side of scripts/agreement.py: evaluates each of `codes` on each of `data`.
files <- commandArgs(trailingOnly = TRUE)
job <- readRDS(files[1])
saveRDS(lapply(job$codes, function(code) {
  lapply(seq_along(job$data), function(seed) {
    set.seed(seed)
    suppressWarnings(eval(str2lang(code), list(x = job$data[[seed]], k = job$k)))
  })
}), files[2])
