"""Trees from raw data, without the matrix of distances."""
