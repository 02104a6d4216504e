"""Shows a figure as the value of a notebook's cell."""

import matplotlib
from matplotlib import pyplot
from matplotlib.figure import Figure


def show_once(figure: Figure) -> bool:
    """Return whether the reader gets to see the figure."""
    if "inline" in matplotlib.get_backend():
        from IPython.display import display

        display(figure)
        pyplot.close(figure)  # or the end of the cell would show it again
    return matplotlib.is_interactive()
