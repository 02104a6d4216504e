"""R's random stream, and what draws from it."""

from .distributions import rnorm, runif
from .sampling import sample, sample_int
from .seeding import RNGkind, RNGversion, set_seed
from .state import get_random_seed, set_random_seed

__all__ = [
    "RNGkind",
    "RNGversion",
    "get_random_seed",
    "rnorm",
    "runif",
    "sample",
    "sample_int",
    "set_random_seed",
    "set_seed",
]
