"""The pheatmap package."""
