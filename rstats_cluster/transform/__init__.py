"""What scripts do to data before they cluster it."""

from .cor import cor
from .matrix import matrix
from .scale import scale

__all__ = ["cor", "matrix", "scale"]
