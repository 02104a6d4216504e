"""Reads tables, distances and labels, however users hold them, and names the first bad cell."""
