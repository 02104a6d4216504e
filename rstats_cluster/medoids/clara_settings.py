"""Checks the arguments of `clara`."""

from typing import Any, NamedTuple

from .._rbase.arguments import as_count, as_flag, as_number, match_arg
from .clara_metrics import CLARA_METRICS
from .observations import checked_k
from .samples import Sampler


class ClaraSettings(NamedTuple):
    size: int
    k: int
    metric: str
    sampler: Sampler
    samples: int
    pam_like: bool
    tracing: bool
    correct_d: bool
    announce_gaps: bool
    cluster_only: bool
    medoids_x: bool
    keep_data: bool


def checked_settings(
    k: Any,
    metric: Any,
    cluster_only: Any,
    samples: Any,
    sampsize: Any,
    trace: Any,
    medoids_x: Any,
    keep_data: Any,
    rngR: Any,
    pamLike: Any,
    correct_d: Any,
    *,
    size: int,
) -> ClaraSettings:
    k = checked_k(k, size, "The number of cluster should be at least 1 and at most n-1.")
    sampsize = _checked_sampsize(sampsize, size, k)
    samples = as_count(samples, "'samples' should be at least 1")
    metric = match_arg(metric, tuple(CLARA_METRICS))
    medoids_x = as_flag(medoids_x, "medoids_x")
    keep_data = medoids_x if keep_data is None else as_flag(keep_data, "keep_data")
    if keep_data and not medoids_x:
        raise ValueError("when 'medoids.x' is FALSE, 'keep.data' must be too")
    return ClaraSettings(
        size=size,
        k=k,
        metric=metric,
        sampler=Sampler(size, sampsize, as_flag(rngR, "rngR")),
        samples=samples if sampsize < size else 1,
        pam_like=as_flag(pamLike, "pamLike"),
        tracing=as_number(trace, "invalid 'trace' argument") > 0,
        correct_d=correct_d is None or as_flag(correct_d, "correct_d"),
        announce_gaps=correct_d is None,
        cluster_only=as_flag(cluster_only, "cluster_only"),
        medoids_x=medoids_x,
        keep_data=keep_data,
    )


def _checked_sampsize(sampsize: Any, size: int, k: int) -> int:
    if sampsize is None:
        return min(size, 40 + 2 * k)
    phrase = f"'sampsize' should be at least {k + 1} = max(2, 1+ number of clusters)"
    count = as_count(sampsize, phrase, k + 1)
    if count > size:
        raise ValueError(
            f"'sampsize' = {count} should not be larger than the number of objects, {size}"
        )
    return count
