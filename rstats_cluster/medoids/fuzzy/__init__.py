"""`fanny`: fuzzy clusters from dissimilarities."""
