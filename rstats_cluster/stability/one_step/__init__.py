"""factoextra's functions that scale, cluster and assess in one call."""
