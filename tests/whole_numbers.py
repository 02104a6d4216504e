"""Compares results in which R stores counts and labels as doubles, and Python as integers."""

from tests.oracle.compare import assert_same
from tests.oracle.values import attribute, elements, strings


def with_integers(*names):
    """Return a comparison that expects integers in these components, wherever R's are whole."""

    def retyped(value, name=None):
        if value is None:
            return None
        if value["type"] == "list":
            keys = strings(attribute(value, "names")) or [None] * len(value["data"])
            return {**value, "data": list(map(retyped, value["data"], keys))}
        if name in names and (elements(value) % 1 == 0).all():
            return {**value, "type": "integer"}
        return value

    return lambda ours, theirs: assert_same(ours, retyped(theirs))
