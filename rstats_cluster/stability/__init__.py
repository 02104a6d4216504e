"""What marks the clusters of a partition, and whether they hold up on other rows."""
