"""R's values as `scripts/record.R` encodes them, and the Python inputs that stand for them."""

import numpy as np
import pandas as pd

import rstats_cluster as rs
from rstats_cluster._rbase.missing import NAN


def attribute(encoded, name):
    return encoded.get("attributes", {}).get(name)


def strings(encoded):
    """A vector of names as a list, or None."""
    if encoded is None:
        return None
    return encoded["data"] if encoded["type"] == "character" else encoded["data"].split()


def classes(encoded):
    return tuple(strings(attribute(encoded, "class")) or ())


def dimnames(encoded):
    names = attribute(encoded, "dimnames")
    return [None, None] if names is None else [strings(axis) for axis in names["data"]]


def elements(encoded):
    """The values of an atomic vector, in its shape. Integers and logicals with NA are floats."""
    if encoded["type"] == "character":
        values = np.array(encoded["data"], dtype=object)
    else:
        words = encoded["data"].replace("NA", "nan").split()
        values = np.fromiter(map(float, words), float, len(words))
        if "NaN" in encoded["data"]:
            values[np.array(words) == "NaN"] = NAN
        if encoded["type"] != "double" and not np.isnan(values).any():
            values = values.astype(int if encoded["type"] == "integer" else bool)
    shape = attribute(encoded, "dim")
    return values if shape is None else values.reshape(elements(shape), order="F")


def column(encoded):
    values = elements(encoded)
    if "factor" in classes(encoded):
        codes = np.nan_to_num(values).astype(int) - 1
        levels = strings(attribute(encoded, "levels"))
        return pd.Categorical.from_codes(codes, levels, ordered="ordered" in classes(encoded))
    if encoded["type"] in ("integer", "logical") and values.dtype == float and values.ndim == 1:
        return pd.array(values, dtype="Int64" if encoded["type"] == "integer" else "boolean")
    return values


def to_python(encoded):
    """What a Python user would pass where an R user passes this."""
    if encoded is None:
        return None
    names = strings(attribute(encoded, "names"))
    if "data.frame" in classes(encoded):
        frame = pd.DataFrame(
            dict(enumerate(map(column, encoded["data"]))),
            index=strings(attribute(encoded, "row.names")),
        )
        return frame.set_axis(names, axis=1)
    if encoded["type"] == "list":
        items = [to_python(item) for item in encoded["data"]]
        return items if names is None else dict(zip(names, items, strict=True))
    if "factor" in classes(encoded):
        return column(encoded)
    values = elements(encoded)
    if "dist" in classes(encoded):
        kept = ("Size", "Labels", "Diag", "Upper", "method")
        return rs.Dist(values, **{name: to_python(attribute(encoded, name)) for name in kept})
    if values.ndim == 2 and attribute(encoded, "dimnames"):
        return pd.DataFrame(values, *dimnames(encoded))
    if names is not None:
        return rs.NamedVector(values, names=np.array(names, dtype=object))
    return values.item() if values.shape == (1,) else values
