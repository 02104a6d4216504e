"""What scripts do to data before they cluster it."""
