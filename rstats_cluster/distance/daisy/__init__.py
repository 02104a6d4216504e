"""`daisy`: dissimilarities between rows of mixed types."""
