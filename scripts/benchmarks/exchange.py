"""Reading and writing a dist as RDS, and reading a workspace."""

import tempfile
from functools import cache, partial

import numpy as np

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import points
from .r_session import in_r

_SAMPLED = 1000


@cache
def _folder():
    return tempfile.TemporaryDirectory()


def _last(name):
    return f"{name}[length({name}) - {_SAMPLED - 1}:0]"


def _in_r(code, answer, size, compress, setup="NULL"):
    """Time `code`, in which `save()` writes R's own dist to `file`."""
    start = f"""
        d <- dist(x)
        save <- function() saveRDS(d, file, compress = {str(compress).upper()})
        {setup}"""
    x, file = points("uniform", size, 2), f"{_folder().name}/theirs.rds"
    return in_r(code, _last(answer), start, x=x, file=file)


def _write(size, compress):
    d, file = rs.dist(points("uniform", size, 2)), f"{_folder().name}/ours.rds"
    read_back = in_r("readRDS(file)", _last("value"), file=file)
    return Contest(
        in_python(lambda: rs.write_rds(d, file, compress=compress), lambda _: read_back(1).answer),
        {"R": _in_r("save()", "d", size, compress)},
    )


def _read(size, compress):
    """Both read the file that R wrote."""
    theirs = _in_r("readRDS(file)", "value", size, compress, setup="save(); rm(d)")
    file = f"{_folder().name}/theirs.rds"
    return Contest(
        in_python(lambda: rs.read_rds(file), lambda d: np.array(d[-_SAMPLED:])), {"R": theirs}
    )


def _read_workspace(rows):
    file = f"{_folder().name}/theirs.rda"
    setup = """
        table <- data.frame(x, id = paste0("s", seq_len(nrow(x))), day = .Date(seq_len(nrow(x))))
        save(table, file = file)"""
    x = points("uniform", rows, 2)
    theirs = in_r("get(load(file))", _last("value[[1]]"), setup, x=x, file=file)
    return Contest(
        in_python(lambda: rs.read_rda(file), lambda d: np.array(d["table"].iloc[-_SAMPLED:, 0])),
        {"R": theirs},
    )


@family
def exchange():
    # R takes too long over compressing the largest for that to be repeated.
    for size, compress in (100, True), (3000, True), (10_000, False):
        case = f"dist of {size:,} objects, {'gzip' if compress else 'uncompressed'}"
        yield Row(f"write_rds, {case}", None, partial(_write, size, compress))
        yield Row(f"read_rds, {case}", None, partial(_read, size, compress))
    yield Row("read_rda, frame of 200,000 rows", None, partial(_read_workspace, 200_000))
