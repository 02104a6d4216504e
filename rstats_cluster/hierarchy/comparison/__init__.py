"""Compares trees with each other and with their distances."""
