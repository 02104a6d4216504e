"""Figures that go to a file rather than to the screen."""

from pathlib import Path
from typing import Any

from matplotlib import pyplot
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from ..._runtime.memory import require_memory

_DPI = 300
_BYTES_PER_PIXEL = 40  # the canvas, and an image as it is resampled


def check_file_type(filename: Any) -> None:
    """Refuse, before any work is done, a file that could not be saved."""
    path, types = Path(filename), FigureCanvasBase.get_supported_filetypes()
    if path.suffix[1:].lower() not in types:
        phrase = "File type should be" if path.suffix else "Improper filename: it must end in"
        raise ValueError(f"{phrase}: {', '.join(types)}; got {path.name!r}")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot open file {str(path)!r}: its folder does not exist")


def hide(figure: Figure) -> None:
    """The figure can still be saved."""
    pyplot.close(figure)


def save(figure: Figure, filename: Any) -> None:
    width, height = figure.get_size_inches()
    require_memory(
        int(_BYTES_PER_PIXEL * width * height * _DPI**2),
        f"a picture of {width:.0f} × {height:.0f} inches",
        "make it, or its cells, smaller",
    )
    figure.savefig(filename, dpi=_DPI)
