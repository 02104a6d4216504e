"""R's `readRDS`, `saveRDS` and `load`."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from .._rbase.arguments import as_flag, match_option
from .._rbase.conditions import warn
from .._rbase.result_base import Result
from .consistency import check_consistent
from .files import reading, writing
from .from_r import from_r
from .serialize import dump
from .streams import Unsupported
from .to_r import to_r
from .unserialize import load_object, load_workspace
from .values import RValue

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
    path = _as_path(file)
    with reading(path) as (stream, most), _explaining(path):
        value = load_object(stream, most)
    try:
        return _converted(value)
    except ValueError as error:
        raise ValueError(f"cannot read '{path}': {error}") from None


def read_rda(file: str | os.PathLike[str]) -> dict[str, Any]:
    """Read the objects that R's ``save`` wrote to an .rda or .RData file, by name.

    Each comes as from `read_rds`. One that cannot be read is left out, with a warning that says
    why. Nothing in the file is executed.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> saved = rs.read_rda("reference_outputs/rds/workspace.rda")
    >>> list(saved), saved["visits"]["day"].dt.year.tolist()
    (['tree', 'visits'], [2020, 2021])
    """
    path, objects = _as_path(file), {}
    with reading(path) as (stream, most), _explaining(path):
        saved = dict(load_workspace(stream, most))
    for name in list(saved):
        try:
            if isinstance(value := saved.pop(name), Exception):
                raise value
            objects[name] = _converted(value)
        except (ValueError, MemoryError) as error:
            warn(f"'{name}' is left out, as it cannot be read: {error}")
    return objects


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
    path = _as_path(file)
    if isinstance(compress, str):
        compression = match_option(compress, ("gzip", "bzip2", "xz"), "invalid 'compress' argument")
    else:
        compression = "gzip" if as_flag(compress, "compress") else ""
    try:
        _check_results(object)
        value = to_r(object)
        check_consistent(value)
        with writing(path, compression or None) as stream:
            dump(value, stream)
    except RecursionError:
        raise ValueError(f"cannot write '{path}': {_TOO_DEEP}") from None
    except (TypeError, ValueError, OverflowError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"cannot write '{path}': {error}") from None


@contextlib.contextmanager
def _explaining(path: Path) -> Iterator[None]:
    failure = f"cannot read '{path}'"
    try:
        yield
    except Unsupported as error:
        raise ValueError(f"{failure}: {error}") from None
    except EOFError:
        raise ValueError(f"{failure}: the file is truncated") from None
    except RecursionError:
        raise ValueError(f"{failure}: {_TOO_DEEP}") from None
    except MemoryError:
        raise
    except Exception as error:  # the decompressors raise errors of every kind
        raise ValueError(f"{failure}: the file is damaged or truncated ({error})") from error


def _converted(value: RValue) -> Any:
    try:
        check_consistent(value)
        return from_r(value)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except TypeError as error:
        raise ValueError(error) from error
    except (AttributeError, LookupError, ArithmeticError, NotImplementedError) as error:
        # Any list can claim a class, whose rules then meet parts that R would never make.
        raise ValueError(f"its parts do not fit its class ({error})") from error


def _check_results(x: Any) -> None:
    if isinstance(x, Result):
        x.checked()
    if isinstance(x, Mapping):
        x = [x[name] for name in x]
    for item in x if isinstance(x, list | tuple) else ():
        _check_results(item)


def _as_path(file: Any) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"bad 'file' argument: expected a path, not {type(file).__name__}")
    return Path(file).expanduser()
