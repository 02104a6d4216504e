"""Self-organising maps."""

from .grid import SomGrid, somgrid
from .result import Kohonen
from .som import som

__all__ = ["Kohonen", "SomGrid", "som", "somgrid"]
