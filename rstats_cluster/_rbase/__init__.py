"""R's rules: argument matching, coercion, extended sums, number formats and results."""
