"""The gap statistic of Tibshirani, Walther and Hastie."""
