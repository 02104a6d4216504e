"""Which objects cross between the languages, and whether their parts fit together."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._rbase.dist_object import Dist, pair_count
from ..centroids.result import Kmeans
from ..distance.dissimilarity import Dissimilarity
from ..hierarchy.tree import Hclust, checked_merge, checked_order
from ..hierarchy.twins.result import Agnes, Diana
from ..medoids.clara_result import Clara
from ..medoids.pam_result import Pam
from ..validation.silhouette_result import COLUMNS, Silhouette
from .values import ATOMIC, NULL, NUMERIC, RValue, class_text

CLASSES: dict[tuple[str, ...], Any] = {
    result.r_class: result
    for result in (Dist, Dissimilarity, Hclust, Kmeans, Pam, Clara, Agnes, Diana, Silhouette)
}

_SUPPORTED = (
    f"{', '.join(classes[0] for classes in CLASSES)}, dendrogram, "
    "and vectors, factors, matrices, data frames and lists of all these"
)


def is_data_frame(x: RValue) -> bool:
    return x.classes[-1:] == ("data.frame",)


def check_consistent(x: RValue, place: str = "the object") -> None:
    """Raise a ValueError, which names the `place`, unless `x` is supported and sound."""
    if x.type in ("NULL", "language", "symbol", "dendrogram") or x.classes == ("dendrogram",):
        return  # a dendrogram checks its nodes as it is built
    if x.type not in (*ATOMIC, "list"):
        raise ValueError(f'{place} has the unsupported type "{x.type}"; expected {_SUPPORTED}')
    rule = _check_frame if is_data_frame(x) else _RULES.get(x.classes)
    if rule is None:
        raise ValueError(
            f"{place} has the unsupported class {class_text(x.classes)}; expected {_SUPPORTED}"
        )
    try:
        _check_structure(x)
        rule(x)
    except (TypeError, ValueError) as error:
        kind = x.classes[0] if x.classes else "list" if x.type == "list" else "array"
        raise ValueError(f"{place} is not a valid {kind}: {error}") from None
    if x.type == "list":
        for name, item in zip(x.listed("names") or range(1, 2**31), x.values, strict=False):
            check_consistent(item, f"{'column' if is_data_frame(x) else 'component'} {name!r}")


def _require(condition: Any, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _check_structure(x: RValue) -> None:
    count, names = len(x.values), x.listed("names")
    _require(math.prod(x.shape) == count, f"{count} values do not fill the dimensions {x.shape}")
    _require(names is None or len(names) == count, f"{len(names or [])} names for {count} values")
    if dimnames := x.listed("dimnames"):
        _require(len(x.shape) == 2, f"only a matrix can have dimnames here, not {x.shape}")
        for axis, length in zip(dimnames, x.shape, strict=True):
            _require(len(axis.values) in (0, length), f"'dimnames' do not fit {x.shape}")
    if x.type == "list" and not is_data_frame(x):
        others = x.attributes.keys() - {"names", "class"}
        _require(not others, f"a list cannot keep attributes here: {', '.join(sorted(others))}")
        _require(names is None or len(set(names)) == count, "its names must all differ")


def _numbers(parts: dict[str, RValue], name: str, *shape: int | None) -> np.ndarray:
    """Return a numeric part, if it has this shape. None stands for any length."""
    part = parts.get(name, NULL)
    _require(part.type in NUMERIC, f"'{name}' must be numeric, not {part.type}")
    fits = len(shape) == len(part.shape) and all(
        wanted in (None, length) for wanted, length in zip(shape, part.shape, strict=True)
    )
    wanted = " × ".join("n" if length is None else str(length) for length in shape)
    _require(fits, f"'{name}' has {' × '.join(map(str, part.shape))} values, not {wanted}")
    return np.ma.filled(part.values.astype(float), np.nan).reshape(part.shape, order="F")


def _positions(parts: dict[str, RValue], name: str, length: int | None, most: int) -> np.ndarray:
    values = _numbers(parts, name, length)
    valid = (values >= 1) & (values <= most) & (values == np.trunc(values))
    _require(valid.all(), f"'{name}' must hold whole numbers in 1…{most}")
    return values


def _check_labels(parts: dict[str, RValue], name: str, count: int) -> None:
    labels = parts.get(name, NULL)
    fits = labels.type == "NULL" or len(labels.values) == count
    _require(fits, f"it has {len(labels.values)} '{name}' for {count} objects")


def _check_factor(x: RValue) -> None:
    levels = x.listed("levels") or []
    _require(x.type == "integer", f"its codes are {x.type}")
    _require(None not in levels, "NA is one of its levels; give that level a name")
    _require(len(set(levels)) == len(levels), "its levels are duplicated")
    codes = np.ma.compressed(x.values)
    _require(((codes >= 1) & (codes <= len(levels))).all(), "a code has no level")


def _check_frame(x: RValue) -> None:
    rows = x.row_names
    if x.type != "list" or rows is None:
        raise ValueError("it is not a list with row names")
    count = len(rows)
    if not isinstance(rows, range):
        _require(None not in rows, "missing values in 'row.names' are not allowed")
        _require(len(set(rows)) == count, "duplicate 'row.names' are not allowed; reset the index")
    for name, column in zip(x.listed("names") or [], x.values, strict=True):
        _require(column.type != "list", f"column '{name}' is a list, not a vector")
        fits = len(column.values) == count
        _require(fits, f"column '{name}' has {len(column.values)} values for {count} rows")


def _check_dist(x: RValue) -> None:
    _require(x.type in NUMERIC, f"its values are {x.type}")
    size = _numbers(x.attributes, "Size", 1)[0]
    _require(size >= 0 and size.is_integer(), f"'Size' is {size}, not a count of objects")
    pairs = pair_count(int(size))
    _require(
        x.shape == (pairs,),
        f"{size:.0f} objects make {pairs} pairs, but there are {len(x.values)} values",
    )
    _check_labels(x.attributes, "Labels", int(size))


def _check_tree(x: RValue) -> None:
    parts = x.components
    count = len(checked_merge({"merge": _numbers(parts, "merge", None, 2)})) + 1
    checked_order({"order": _numbers(parts, "order", count)}, count)
    _numbers(parts, "height", count - 1)
    _check_labels(parts, "labels", count)
    _check_labels(parts, "order.lab", count)
    for coefficient in {"agnes": ["ac"], "diana": ["dc"]}.get(x.classes[0], []):
        _numbers(parts, coefficient, 1)


def _check_kmeans(x: RValue) -> None:
    parts = x.components
    k = len(_numbers(parts, "centers", None, None))
    _positions(parts, "cluster", None, k)
    for name in "withinss", "size":
        _numbers(parts, name, k)
    for name in "totss", "tot.withinss", "betweenss":
        _numbers(parts, name, 1)


def _check_partition(x: RValue) -> None:
    parts = x.components
    k = len(_numbers(parts, "clusinfo", None, None))
    count = len(_positions(parts, "clustering", None, k))
    _positions(parts, "id.med" if x.classes == Pam.r_class else "i.med", k, count)
    _numbers(parts, "objective", None)
    if (medoids := parts.get("medoids", NULL)).type != "NULL":
        _require(medoids.shape[0] == k, f"it has {medoids.shape[0]} 'medoids' for {k} clusters")


def _check_silhouette(x: RValue) -> None:
    _numbers({"it": x}, "it", None, len(COLUMNS))
    columns = (x.listed("dimnames") or [NULL, NULL])[1].values
    _require(tuple(columns) == COLUMNS, f"its columns must be {', '.join(COLUMNS)}")
    _require(x.listed("Ordered") in ([True], [False]), "'Ordered' must be TRUE or FALSE")


_RULES: dict[tuple[str, ...], Callable[[RValue], None]] = {
    (): lambda x: None,
    ("factor",): _check_factor,
    ("ordered", "factor"): _check_factor,
    Dist.r_class: _check_dist,
    Dissimilarity.r_class: _check_dist,
    Hclust.r_class: _check_tree,
    Agnes.r_class: _check_tree,
    Diana.r_class: _check_tree,
    Kmeans.r_class: _check_kmeans,
    Pam.r_class: _check_partition,
    Clara.r_class: _check_partition,
    Silhouette.r_class: _check_silhouette,
}
