"""R's dates, times and durations, to and from those of pandas."""

import datetime
import zoneinfo
from typing import Any

import numpy as np
import pandas as pd

from .._rbase.conditions import warn
from .values import NUMERIC, RValue, as_floats, character

TIME_CLASSES = frozenset({"Date", "POSIXct", "POSIXlt", "difftime"})

_DAY = 86_400
_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": _DAY, "weeks": 7 * _DAY}
_TICKS = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_FIELDS = {"year": 1900, "mon": 1, "mday": 0, "hour": 0, "min": 0, "sec": 0}
_NAT = np.iinfo(np.int64).min


def is_time(x: RValue) -> bool:
    is_numeric = x.type in NUMERIC and not TIME_CLASSES.isdisjoint(x.classes)
    return is_numeric or (x.type == "list" and "POSIXlt" in x.classes)


def times_from_r(x: RValue) -> Any:
    """Return an array of pandas, in which dates have no zone and times always have one."""
    if x.type == "list":
        return _from_fields(x)
    if "difftime" in x.classes:
        units = (x.listed("units") or [None])[0]
        if units not in _SECONDS:
            raise ValueError(f"a difftime has the unknown units {units!r:.40}")
        return pd.TimedeltaIndex(_ticks(as_floats(x.values), _SECONDS[units], "m8")).array
    if "Date" in x.classes:
        return pd.DatetimeIndex(_ticks(as_floats(x.values), _DAY, "M8")).array
    return (
        pd.DatetimeIndex(_ticks(as_floats(x.values), 1, "M8"), tz="UTC").tz_convert(_zone(x)).array
    )


def times_to_r(values: Any) -> RValue:
    """Times without a zone are dates if all fall at midnight, and otherwise in UTC."""
    times = pd.Index(values)
    whole, part = np.divmod(times.asi8, _TICKS[times.unit])
    seconds = np.where(times.isna(), np.nan, whole + part / _TICKS[times.unit])
    in_days = not (np.nan_to_num(seconds) % _DAY).any()
    if isinstance(times, pd.TimedeltaIndex):
        attributes = {"class": ["difftime"], "units": ["days" if in_days else "secs"]}
    elif times.tz is None and in_days:
        attributes = {"class": ["Date"]}
    else:
        attributes, in_days = {"class": ["POSIXct", "POSIXt"], "tzone": [_name(times.tz)]}, False
    held = {name: character(texts) for name, texts in attributes.items()}
    return RValue("double", seconds / _DAY if in_days else seconds, held)


def _ticks(counts: np.ndarray, step: int, kind: str) -> np.ndarray:
    """Count in the coarsest unit that keeps every bit, or else in the finest that has room."""
    usable = np.abs(counts) < 2**62 / step
    if (lost := ~usable & ~np.isnan(counts)).any():
        warn(f"the date or time {counts[lost][0]:g} is beyond those of pandas, and becomes NaT")
    seconds = np.where(usable, counts, 0) * step
    whole, largest = np.floor(seconds), np.abs(seconds).max(initial=0)
    for unit in [unit for unit in ("s", "us", "ns") if (largest + 1) * _TICKS[unit] < 2**63]:
        part = np.rint((seconds - whole) * _TICKS[unit])
        if np.array_equal(whole + part / _TICKS[unit], seconds):
            break
    ticks = whole.astype(np.int64) * _TICKS[unit] + part.astype(np.int64)
    return np.where(usable, ticks, _NAT).view(f"{kind}[{unit}]")


def _from_fields(x: RValue) -> Any:
    parts = x.components
    if any(name not in parts or parts[name].type not in NUMERIC for name in (*_FIELDS, "isdst")):
        raise ValueError(f"a POSIXlt needs the numbers {', '.join(_FIELDS)} and isdst")
    year, month, day, hour, minute, second = (
        as_floats(parts[name].values) + start for name, start in _FIELDS.items()
    )
    months = np.nan_to_num((year - 1970) * 12 + month - 1).clip(-(2**32), 2**32)
    first = months.astype(np.int64).view("M8[M]").astype("M8[D]").astype(float) + 0 * (year + month)
    clock = (first + day - 1) * _DAY + hour * 3600 + minute * 60 + second
    summer = np.broadcast_to(as_floats(parts["isdst"].values) > 0, clock.shape)
    times = pd.DatetimeIndex(_ticks(clock, 1, "M8"))
    return times.tz_localize(_zone(x), ambiguous=summer, nonexistent="shift_forward").array


def _zone(x: RValue) -> datetime.tzinfo:
    """A time in the session's own zone does not say which that was."""
    name = (x.listed("tzone") or [""])[0]
    if name in ("", "UTC", None):
        return datetime.UTC
    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        warn(f"the time zone {name!r:.40} is unknown here, so the times are given in UTC")
        return datetime.UTC


def _name(zone: Any) -> str:
    """R has no name for a bare offset. The instants are the same in any zone."""
    return getattr(zone, "key", None) or getattr(zone, "zone", None) or "UTC"
