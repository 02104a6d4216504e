"""New pickles name only what the package exports, so that files are free to move."""

import copy
import doctest
import importlib
import inspect
import io
import pickle
import pickletools
import pkgutil
import pydoc
import subprocess
import sys

import pytest

import rstats_cluster as rs
from rstats_cluster import estimators
from rstats_cluster._rbase.result_base import Result

from .kinds import KINDS, describe, printout

PUBLIC = {f"{package.__name__} {name}" for package in (rs, estimators) for name in package.__all__}


def storable(kind):
    """Lazy components are Dask's graphs, which the manual says to compute before storing."""
    rs.set_seed(1)
    result = KINDS[kind]()
    if "dask" in kind:
        result.clustering, result.data = result.clustering.compute(), result.data.compute()
    return result


def our_names(stored):
    """Up to protocol 3, one opcode holds both a module and a name."""
    named = (text for code, text, _ in pickletools.genops(stored) if code.name == "GLOBAL")
    return {text for text in named if text.startswith("rstats_cluster")}


def our_modules(stored):
    texts = (text for _, text, _ in pickletools.genops(stored) if isinstance(text, str))
    return {text for text in texts if text.startswith("rstats_cluster")}


@pytest.mark.parametrize("kind", KINDS)
def test_names_only_public_classes(kind):
    result = storable(kind)
    assert our_names(pickle.dumps(result, 3)) <= PUBLIC
    stored = pickle.dumps(result)
    assert our_modules(stored) <= {"rstats_cluster", "rstats_cluster.estimators"}
    opened = pickle.loads(stored)
    assert type(opened) is type(result)
    assert describe(opened) == describe(result)
    assert printout(opened) == printout(result)


def test_every_result_class_is_exported():
    for module in pkgutil.walk_packages(rs.__path__, "rstats_cluster."):
        importlib.import_module(module.name)
    waiting, hidden = [Result], []
    while waiting:
        kind = waiting.pop()
        waiting += kind.__subclasses__()
        is_ours = kind.__module__.startswith("rstats_cluster") and kind.__name__[0] != "_"
        if is_ours and not kind.__subclasses__() and kind.__name__ not in rs.__all__:
            hidden.append(kind)
    assert hidden == []


_FRESH = """
import pickle, sys
from rstats_cluster.hierarchy.cut import CutDendrogram
assert b"rstats_cluster\\nCutDendrogram" in pickle.dumps(CutDendrogram(), 2)
import rstats_cluster as rs
for generic, stored in pickle.load(sys.stdin.buffer):
    print(type(getattr(rs, generic)(pickle.loads(stored))).__name__)
"""


def test_methods_are_found_in_a_fresh_process():
    calls = [("predict", kind) for kind in ("kmeans", "pam", "Mclust", "som")]
    calls += [("summary", kind) for kind in ("agnes", "clara", "Mclust", "som", "silhouette")]
    fits = [(generic, storable(f"{kind}-named")) for generic, kind in calls]
    sent = pickle.dumps([(generic, pickle.dumps(fit)) for generic, fit in fits])
    printed = subprocess.check_output([sys.executable, "-c", _FRESH], input=sent)
    assert printed.decode().split() == [type(getattr(rs, f)(fit)).__name__ for f, fit in fits]


@pytest.mark.parametrize("exported", [rs.NamedVector, rs.kmeans, estimators.KMeans])
def test_source_help_and_examples_are_still_found(exported):
    assert f" {exported.__name__}(" in inspect.getsource(exported)
    assert inspect.getdoc(exported).splitlines()[0] in pydoc.render_doc(exported)
    found = doctest.DocTestFinder().find(inspect.getmodule(exported))
    assert any(test.name.endswith(f".{exported.__name__}") and test.examples for test in found)


def test_a_users_subclass_keeps_its_module():
    assert type("Kmeans", (rs.Kmeans,), {"__module__": "mine"}).__module__ == "mine"


def test_a_heatmap_keeps_its_figure_in_copies_but_not_in_pickles():
    drawn = KINDS["heatmap"]()
    assert copy.copy(drawn).figure is copy.deepcopy(drawn).figure is drawn.figure
    assert b"matplotlib" not in pickle.dumps(drawn)


def test_every_result_class_has_a_kind():
    """A line in `kinds.py` gives a class the tests of pickles, alterations and notebook views."""
    made = set()

    class Collector(pickle.Pickler):
        def reducer_override(self, part):
            made.update(kind.__name__ for kind in type(part).__mro__)
            return NotImplemented

    Collector(io.BytesIO()).dump([storable(kind) for kind in KINDS])
    classes = {name for name in rs.__all__ if inspect.isclass(getattr(rs, name))}
    results = {name for name in classes if issubclass(getattr(rs, name), Result)}
    assert sorted(results - made) == []
