"""The data sets of R's clustering examples."""
