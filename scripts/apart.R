# Records cases in a forked process. Loading proxy or vegan changes how R treats dist and hclust
# objects, and definitions.R masks R's functions; neither may reach the topics that follow.
apart <- function(case, block) {
  state <- environment(case)
  job <- parallel::mcparallel(mc.set.seed = FALSE, {
    source("scripts/definitions.R")
    block
    mget(c("cases", "inputs"), state)
  })
  recorded <- parallel::mccollect(job)[[1]]
  if (!is.list(recorded)) stop(recorded)
  invisible(list2env(recorded, state))
}
