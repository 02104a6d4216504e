"""Ways to alter a result, and the calls that take one."""

import copy
import inspect
from collections.abc import Mapping

import numpy as np
import pandas as pd

import rstats_cluster as rs
from tests.stored.kinds import NAMED


def _taken(value, positions, axis=0):
    if isinstance(value, list):
        return [value[i] for i in positions(len(value))]
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.take(positions(value.shape[axis]), axis)
    return np.asarray(value).take(positions(value.shape[axis]), axis)


def _with_first(value, first):
    if np.ndim(value) == 0:
        return first + 0 * value
    cells = np.array(value, np.result_type(np.asarray(value), first))
    if cells.dtype.kind not in "if":
        raise TypeError
    cells.flat[0] = first
    return pd.DataFrame(cells, *value.axes) if isinstance(value, pd.DataFrame) else cells


DELETED = object()
ALTERATIONS = {
    "deleted": lambda value: DELETED,
    "None": lambda value: None,
    "text": lambda value: "text",
    "number": lambda value: 3,
    "emptied": lambda value: _taken(value, lambda n: np.arange(0)),
    "shorter": lambda value: _taken(value, lambda n: np.arange(n - 1)),
    "longer": lambda value: _taken(value, lambda n: np.arange(40 * n) % n),
    "narrower": lambda value: _taken(value, lambda n: np.arange(n - 1), 1),
    "wider": lambda value: _taken(value, lambda n: np.arange(9 * n) % n, 1),
    "nested": lambda value: np.asarray(value).reshape(len(value), 1),
    "list": lambda value: np.asarray(value).tolist(),
    "array": lambda value: np.array(value)[()],
    "floats": lambda value: value.astype(float),
    "strings": lambda value: value.astype(str),
    "zero": lambda value: _with_first(value, 0),
    "negative": lambda value: _with_first(value, -1000),
    "huge": lambda value: _with_first(value, 10**6),
    "fraction": lambda value: _with_first(value, 1.5),
    "NA": lambda value: _with_first(value, np.nan),
}


def _components(x):
    if isinstance(x, Mapping):
        return dict(x)
    if isinstance(x, list):
        return {0: x[0]} | getattr(x, "__dict__", {}) if x else {}
    return (
        getattr(x, "__dict__", {})
        if isinstance(x, rs.Dist | rs.NamedVector | rs.Silhouette)
        else {}
    )


def paths(x):
    """The names that lead to each component, and to each component of those."""
    for name, value in _components(x).items():
        if not str(name).startswith("_") and name != "class":
            yield (name,)
            if not isinstance(value, str) and not callable(value):
                yield from ((name, *path) for path in paths(value))


def altered(x, path, alter):
    """Return an altered copy, or None if this kind of component cannot be altered that way."""
    owner = result = copy.deepcopy(x)
    *outer, name = path
    for step in outer:
        owner = _components(owner)[step]
    is_item = isinstance(owner, Mapping) or name == 0
    try:
        if (value := alter(_components(owner)[name])) is not DELETED:
            owner.__setitem__(name, value) if is_item else setattr(owner, name, value)
        elif isinstance(owner, dict) or name == 0:
            del owner[name]
        else:
            delattr(owner, name.replace(".", "_"))
    except (AttributeError, IndexError, TypeError, ValueError):
        return None
    return result


# Settings, and what takes any list without looking into its items.
_NOT_FOR_RESULTS = ("options", "set_seed", "print_r", "labels")
_LABELS = np.arange(len(NAMED)) % 3 + 1

# Every public function is also tried with the result as its only argument.
_CALLS = {
    "repr": repr,
    "predict": lambda x: rs.predict(x, NAMED),
    "predict with data": lambda x: rs.predict(x, NAMED, NAMED),
    "cutree by k": lambda x: rs.cutree(x, 3),
    "cutree by h": lambda x: rs.cutree(x, h=50),
    "cutreevar": lambda x: rs.cutreevar(x, 2),
    "silhouette of labels": lambda x: rs.silhouette(x, rs.dist(NAMED)),
    "silhouette of distances": lambda x: rs.silhouette(_LABELS, x),
    "silhouette in full": lambda x: rs.silhouette(x, full=True),
    "adjustedRandIndex": lambda x: rs.adjustedRandIndex(x, _LABELS),
    "cluster_profile": lambda x: rs.cluster_profile(NAMED, x),
    "eclust()": lambda x: rs.eclust(x, graph=False),  # figures cannot be compared
    "pam": lambda x: rs.pam(x, 2),
    "dbscan": lambda x: rs.dbscan(x, 40, 2),
    "som": lambda x: rs.som(NAMED, x, rlen=2),
    "all_equal": lambda x: bool(rs.all_equal(x, x)),
    "labels": lambda x: rs.MclustFit.labels.fget(x),
}
_DRAWING = {
    "plot": lambda x: x.plot(),
    "plot with data": lambda x: x.plot(NAMED),
    "plot of classes": lambda x: x.plot("classification", [1, 2]),
    "plot of counts": lambda x: x.plot("counts"),
    "plot of mapping": lambda x: x.plot("mapping"),
    "rect_hclust": lambda x: rs.rect_hclust(x, 2),
}


def calls(result, *, drawing):
    """What might take this result. The caller finds out which do."""
    functions = {
        f"{name}()": function
        for name in rs.__all__
        if inspect.isfunction(function := getattr(rs, name))
        and name not in _NOT_FOR_RESULTS
        and ("plotting" in inspect.getfile(inspect.unwrap(function))) == drawing
    }
    if isinstance(result, list):  # to functions that take data, it is a vector like any other
        functions = {}
    if drawing:
        return functions | _DRAWING
    methods = [name for name in dir(type(result)) if name.startswith("to_")]
    ours = [name for name in methods if not hasattr(pd.DataFrame, name)]
    return functions | _CALLS | {name: lambda x, name=name: getattr(x, name)() for name in ours}
