"""Compares trees with their distances."""
