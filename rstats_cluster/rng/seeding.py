"""`set.seed`, `RNGkind` and `RNGversion`."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from .._inputs.aliases import Number
from .._rbase.arguments import as_count, match_option
from .._rbase.conditions import warn
from .distributions import runif
from .stream import global_stream, own_stream
from .twister import seed_state

_KIND = "Mersenne-Twister"
_NORMAL_KIND = "Inversion"


def set_seed(
    seed: Number | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Restart the random stream where R's ``set.seed`` does.

    Parameters
    ----------
    seed
        A number, truncated to a 32-bit integer, or None for a seed from the system's entropy.
    kind, normal_kind, sample_kind
        As in `RNGkind`. The sampler stays in force through later calls.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.set_seed(7)
    >>> rs.print_r(rs.runif(2))
    [1] 0.9889093 0.3977455
    """
    if seed is not None:
        seed = _checked_seed(seed)
    rounding = _wants_rounding(kind, normal_kind, sample_kind)
    with global_stream:
        global_stream.seed(seed)
        if rounding is not None:
            global_stream.rounding = rounding


def seeded(seed: Any) -> contextlib.AbstractContextManager[None]:
    """Serve a function's own `seed`: as `set_seed` before the block, but safe from other threads.

    None leaves the stream as it is.
    """
    if seed is None:
        return contextlib.nullcontext()
    return own_stream(_checked_seed(seed), as_set_seed=True)


@contextlib.contextmanager
def seeded_apart(seed: Any) -> Iterator[None]:
    """Draw as after `set_seed`, but leave the caller's stream where it was."""
    rounding = global_stream.rounding
    with own_stream(0, as_set_seed=False):
        global_stream.rounding = rounding
        set_seed(seed)
        yield


def _checked_seed(seed: Any) -> int:
    return as_count(seed, "supplied seed is not a valid integer", minimum=1 - 2**31)


def RNGkind(
    kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> list[str]:
    """Choose the generator, and return the three kinds that were in force.

    Parameters
    ----------
    kind
        Only "Mersenne-Twister", R's default. As in R, naming it reseeds from the current stream.
    normal_kind
        Only "Inversion", R's default.
    sample_kind
        "Rejection", or "Rounding" for the samples of R before 3.6.

    Each also takes "default", a prefix, or None for no change.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.RNGkind()
    ['Mersenne-Twister', 'Inversion', 'Rejection']
    """
    rounding = _wants_rounding(kind, normal_kind, sample_kind)
    with global_stream as state:
        earlier = [_KIND, _NORMAL_KIND, "Rounding" if global_stream.rounding else "Rejection"]
        if kind is not None:
            seed_state(state, int(runif(1)[0] * (2**32 - 1)))
        if rounding is not None:
            global_stream.rounding = rounding
    return earlier


def RNGversion(vstr: str | float) -> list[str]:
    """Use the generator of an R version from 1.7 on, and return the kinds that were in force.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.RNGversion("4.5.3")
    ['Mersenne-Twister', 'Inversion', 'Rejection']
    """
    parts = re.fullmatch(r"(\d+)\.(\d+)(\..*)?", str(vstr).strip())
    if parts is None:
        raise ValueError(f'malformed version string: expected one like "3.5.0", got {vstr!r}')
    version = int(parts[1]), int(parts[2])
    if version < (1, 7):
        raise ValueError(f"R {vstr} predates {_KIND}, the only generator here; use 1.7.0 or later")
    return RNGkind(_KIND, _NORMAL_KIND, "Rounding" if version < (3, 6) else "Rejection")


def _wants_rounding(kind: Any, normal_kind: Any, sample_kind: Any) -> bool | None:
    """Check the three kinds. Return None if the sampler is to stay as it is."""
    if kind is None and normal_kind is None and sample_kind is None:
        return None
    for name, value in ("kind", kind), ("normal.kind", normal_kind), ("sample.kind", sample_kind):
        if not isinstance(value, str | None):
            raise TypeError(f"'{name}' must be a character string, not {value!r}")
    if kind is not None:
        phrase = "'kind' is not a valid abbreviation of an RNG that this package has"
        match_option(kind, (_KIND, "default"), phrase)
    if normal_kind is not None:
        phrase = "'normal.kind' is not a valid choice in this package"
        match_option(normal_kind, (_NORMAL_KIND, "default"), phrase)
    if sample_kind is None:
        return None
    samplers = "Rounding", "Rejection", "default"
    if match_option(sample_kind, samplers, "'sample.kind' is not a valid choice") != "Rounding":
        return False
    warn("non-uniform 'Rounding' sampler used")
    return True
