"""R's sums, means, quantiles and rounding, to the last bit."""
