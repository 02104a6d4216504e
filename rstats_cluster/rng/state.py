"""The random stream's state as R's `.Random.seed`."""

import numpy as np

from .._inputs.aliases import Vector
from .._inputs.matrices import as_numeric_vector
from .stream import global_stream
from .twister import WORDS

# The first element: Mersenne-Twister with Inversion, and either sampler.
_REJECTION, _ROUNDING = 10403, 403
# This word is as good as any other, but R shows it as NA.
_NA = -(2**31)


def get_random_seed() -> np.ndarray:
    """Return the 626 integers of R's ``.Random.seed``. Nothing is drawn.

    In the rare state where R has an NA among them, that element is masked.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(1)
    >>> rs.get_random_seed()[:3].tolist()
    [10403, 624, -169270483]
    """
    with global_stream as state:
        kind = _ROUNDING if global_stream.rounding else _REJECTION
        seed = np.concatenate([[kind], state.view(np.int32)])
    return np.ma.masked_equal(seed, _NA) if _NA in seed else seed


def set_random_seed(seed: Vector) -> None:
    """Continue from a ``.Random.seed`` of R's, or from a result of `get_random_seed`.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> saved = rs.get_random_seed()
    >>> first = rs.runif(3)
    >>> rs.set_random_seed(saved)
    >>> bool((rs.runif(3) == first).all())
    True
    """
    values = as_numeric_vector(seed, "'.Random.seed' is not an integer vector")
    if len(values) > 1 and values[0] not in (_REJECTION, _ROUNDING):
        raise ValueError(
            f"'.Random.seed[1]' is not a valid RNG kind here: got {values[0]:g}, but only "
            f"Mersenne-Twister with Inversion ({_REJECTION} or {_ROUNDING}) is available"
        )
    if len(values) != WORDS + 2:
        raise ValueError(
            f"'.Random.seed' has wrong length: expected {WORDS + 2} integers, got {len(values)}; "
            "set_seed() takes a single number"
        )
    values = np.where(np.isnan(values), _NA, values)
    valid = (values == np.trunc(values)) & (values >= _NA) & (values < -_NA)
    if not valid.all():
        raise ValueError(
            f"'.Random.seed' is not an integer vector: element {valid.argmin() + 1} is "
            f"{values[valid.argmin()]}"
        )
    if not 1 <= values[1] <= WORDS:
        raise ValueError(f"'.Random.seed[2]' must be a position in 1…{WORDS}, not {values[1]:g}")
    if not values[2:].any():
        raise ValueError("'.Random.seed' is not a state of the generator: all its words are 0")
    with global_stream as state:
        global_stream.seed(0)  # marks the stream as the user's choice
        state[:] = values[1:].astype(np.int32).view(np.uint32)
        global_stream.rounding = bool(values[0] == _ROUNDING)
