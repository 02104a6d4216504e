"""Draws results with matplotlib. The rest of the package imports this only when asked to plot."""

try:
    import matplotlib  # noqa: F401
except ImportError as error:
    raise ImportError(
        'plots need matplotlib; install it with: pip install "rstats_cluster[plot]"'
    ) from error
