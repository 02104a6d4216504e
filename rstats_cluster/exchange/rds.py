"""R's `readRDS` and `saveRDS`."""

import os
from pathlib import Path
from typing import Any

from .._rbase.arguments import as_flag, match_option
from .consistency import check_consistent
from .files import reading, writing
from .from_r import from_r
from .to_r import to_r

_TOO_DEEP = "it is nested too deeply; for a dendrogram, save the hclust that it came from instead"


def read_rds(file: str | os.PathLike[str]) -> Any:
    """Read the object that R's ``saveRDS`` wrote. Nothing in the file is executed.

    A result comes as the class that our function of that name returns. A data frame, or a matrix
    with dimnames, is a DataFrame; a named list is a dict, and any other list a tuple.

    Examples
    --------
    >>> import tempfile
    >>> import rstats_cluster as rs
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     rs.write_rds(rs.dist([0, 1, 5]), f"{folder}/d.rds")
    ...     rs.read_rds(f"{folder}/d.rds")
      1 2
    2 1
    3 5 4
    """
    from .serialization import Unsupported, load

    path = _as_path(file)
    failure = f"cannot read '{path}'"
    with reading(path) as stream:
        try:
            value = load(stream)
        except Unsupported as error:
            raise ValueError(f"{failure}: {error}") from None
        except EOFError:
            raise ValueError(f"{failure}: the file is truncated") from None
        except NotImplementedError as error:
            raise ValueError(f"{failure}: it is damaged, or not plain data ({error})") from error
        except MemoryError:
            raise
        except Exception as error:  # the parser and the decompressors raise errors of every kind
            # NumPy wraps a RecursionError that happens inside one of its calls.
            if any(isinstance(each, RecursionError) for each in (error, error.__cause__)):
                raise ValueError(f"{failure}: {_TOO_DEEP}") from None
            raise ValueError(f"{failure}: the file is damaged or truncated ({error!r})") from error
    try:
        check_consistent(value)
        return from_r(value)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{failure}: {error}") from None


def write_rds(object: Any, file: str | os.PathLike[str], *, compress: bool | str = True) -> None:
    """Write an object for R's ``readRDS``. If that fails, an older file stays as it was.

    Parameters
    ----------
    object
        Anything that `read_rds` returns. A DataFrame becomes a data frame, or a matrix if its
        ``attrs["class"]`` is "matrix".
    file
        The path to write to.
    compress
        True or "gzip", "bzip2", "xz", or False for none.

    Examples
    --------
    >>> import tempfile
    >>> import rstats_cluster as rs
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     rs.write_rds(rs.hclust(rs.dist([0, 1, 5])), f"{folder}/tree.rds")
    ...     rs.read_rds(f"{folder}/tree.rds").height
    array([1., 5.])
    """
    from .serialization import dump

    path = _as_path(file)
    if isinstance(compress, str):
        compression = match_option(compress, ("gzip", "bzip2", "xz"), "invalid 'compress' argument")
    else:
        compression = "gzip" if as_flag(compress, "compress") else ""
    try:
        value = to_r(object)
        check_consistent(value)
        with writing(path, compression or None) as stream:
            dump(value, stream)
    except RecursionError:
        raise ValueError(f"cannot write '{path}': {_TOO_DEEP}") from None
    except (TypeError, ValueError, OverflowError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"cannot write '{path}': {error}") from None


def _as_path(file: Any) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"bad 'file' argument: expected a path, not {type(file).__name__}")
    return Path(file).expanduser()
