"""Single linkage, which needs only a spanning tree of the distances."""
