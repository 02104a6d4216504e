"""`cor`, `cov`, `var` and `sd`, with a file for each way of pairing columns."""
