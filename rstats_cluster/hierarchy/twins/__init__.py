"""The cluster package's two kinds of tree: agglomerative and divisive."""
