"""The search trees, and the searches for each row's nearest centre."""
