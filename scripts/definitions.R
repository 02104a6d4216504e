# Brute-force definitions of the methods for which no R package serves as the oracle. They mask
# R's dist and hclust, so they belong in a process of their own.

# Merges the cheapest two clusters, each named by its lowest member, until one is left.
# `choose(costs, a, b)` picks a pair from the upper triangle, after b has merged into a.
agglomerate <- function(count, cost, choose) {
  members <- as.list(seq_len(count))
  costs <- matrix(Inf, count, count)
  for (j in 2:count) for (i in 1:(j - 1)) costs[i, j] <- cost(i, j)
  node <- -seq_len(count)
  merge <- matrix(0L, count - 1, 2)
  height <- numeric(count - 1)
  a <- b <- 0
  for (step in 1:(count - 1)) {
    pair <- choose(costs, a, b)
    a <- pair[1]
    b <- pair[2]
    height[step] <- costs[a, b]
    merge[step, ] <- node[pair][order(node[pair] > 0, abs(node[pair]))]
    node[a] <- step
    members[[a]] <- c(members[[a]], members[[b]])
    members[b] <- list(NULL)
    costs[b, ] <- costs[, b] <- Inf
    for (other in setdiff(which(lengths(members) > 0), a))
      costs[min(a, other), max(a, other)] <- cost(members[[a]], members[[other]])
  }
  leaves <- function(at) if (at < 0) -at else c(leaves(merge[at, 1]), leaves(merge[at, 2]))
  list(merge = merge, height = height, order = leaves(count - 1))
}

# hclust's ties: a cluster keeps its partner until that merges or another is strictly nearer.
partner_rule <- function(count) {
  partner <- rep(0, count)
  function(costs, a, b) {
    for (i in seq_len(count)) {
      if (i == a || partner[i] %in% c(a, b)) partner[i] <<- which.min(costs[i, ])
      else if (costs[i, a] < costs[i, partner[i]]) partner[i] <<- a
    }
    first <- which.min(costs[cbind(seq_len(count), partner)])
    c(first, partner[first])
  }
}

# mean() rounds twice, which moves about one result in 2,000 by a bit. Splitting the values at a
# coarse grid makes the sums exact, so that the correction leaves a single rounding.
exact_mean <- function(values) {
  grid <- 2^(ceiling(log2(max(abs(values), 1e-200))) - 26)
  coarse <- function(x) round(x / grid) * grid
  rough <- mean(values)
  deviations <- c(coarse(values) - coarse(rough), values - coarse(values),
                  rep(coarse(rough) - rough, length(values)))
  rough + sum(deviations) / length(values)
}

hclust <- function(d, method) {
  square <- as.matrix(d)
  cost <- switch(method,
    within = function(a, b) {
      inside <- square[c(a, b), c(a, b)]
      exact_mean(inside[lower.tri(inside)])
    },
    pairmedian = function(a, b) median(square[a, b])
  )
  tree <- agglomerate(nrow(square), cost, partner_rule(nrow(square)))
  structure(c(tree, list(labels = attr(d, "Labels"), method = method, call = match.call(),
                         dist.method = attr(d, "method"))), class = "hclust")
}

# Clustering of variables, after Chavent et al. (2012).
standardised <- function(x) {
  x <- apply(as.matrix(x), 2, function(v) replace(v, is.na(v), mean(v, na.rm = TRUE)))
  scale(x) * sqrt(nrow(x) / (nrow(x) - 1))
}

homogeneity <- function(z, columns) eigen(cor(z[, columns, drop = FALSE]), TRUE)$values[1]

first_component <- function(z, columns) {
  own <- z[, columns, drop = FALSE]
  scores <- drop(own %*% eigen(cor(own), TRUE)$vectors[, 1])
  scores * sign(cor(scores, own[, 1]))
}

hclustvar <- function(X.quanti, criterion = "homogeneity") {
  z <- standardised(X.quanti)
  cost <- switch(criterion,
    homogeneity = function(a, b) homogeneity(z, a) + homogeneity(z, b) - homogeneity(z, c(a, b)),
    correlation = function(a, b) 1 - abs(cor(first_component(z, a), first_component(z, b)))
  )
  lowest_pair <- function(costs, a, b) rev(which(t(costs) <= min(costs) + 1e-13, TRUE)[1, ])
  tree <- c(agglomerate(ncol(z), cost, lowest_pair), list(labels = colnames(z)))
  structure(c(tree, list(clusmat = cutree(tree, seq_len(ncol(z))))), z = z)
}

cutreevar <- function(obj, k) {
  z <- attr(obj, "z")
  cluster <- cutree(obj, k)
  groups <- unname(split(seq_along(cluster), cluster))
  wss <- sapply(groups, homogeneity, z = z)
  undivided <- homogeneity(z, seq_len(ncol(z)))
  list(cluster = cluster, wss = wss, E = 100 * (sum(wss) - undivided) / (ncol(z) - undivided),
       size = lengths(groups), scores = sapply(groups, first_component, z = z))
}

# dist's additions, in the words that an R user has for them.
dist <- function(x, method = "euclidean") {
  if (!method %in% c("sqeuclidean", "cosine", "correlation", "mahalanobis"))
    return(stats::dist(x, method))
  d <- stats::dist(x)
  d[] <- switch(method,
    sqeuclidean = d^2,
    cosine = proxy::dist(as.matrix(x), method = "cosine"),
    correlation = 1 - proxy::simil(as.matrix(x), method = "correlation"),
    mahalanobis = proxy::dist(as.matrix(x), method = "Mahalanobis")
  )
  structure(d, method = method)
}

unit_ranks <- function(x, ties.method = "average") {
  x[] <- apply(x, 2, function(v) {
    pool <- if (ties.method == "dense") sort(unique(v)) else sort(v)
    (rank(pool)[match(v, pool)] - 1) / (length(pool) - 1)
  })
  x
}
