"""factoextra's plots."""
