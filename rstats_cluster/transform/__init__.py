"""What scripts do to data before they cluster it."""

from .cor import cor
from .decostand import decostand
from .matrix import matrix
from .scale import scale
from .unit_ranks import unit_ranks

__all__ = ["cor", "decostand", "matrix", "scale", "unit_ranks"]
