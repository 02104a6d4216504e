"""R's random stream, and what draws from it."""

from .distributions import rnorm, runif
from .sampling import sample, sample_int
from .seeding import RNGkind, RNGversion, set_seed

__all__ = ["RNGkind", "RNGversion", "rnorm", "runif", "sample", "sample_int", "set_seed"]
