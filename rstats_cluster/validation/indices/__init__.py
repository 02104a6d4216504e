"""`cluster_stats`, and the indices that it shares with `NbClust`."""
