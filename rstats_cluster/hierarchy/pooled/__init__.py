"""Linkages that pool the original distances, and so have no Lance-Williams formula."""
