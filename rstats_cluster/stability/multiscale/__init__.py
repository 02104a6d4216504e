"""The pvclust package: support for the clusters of a tree, by the multiscale bootstrap."""
