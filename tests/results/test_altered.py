"""A result whose parts no longer fit is refused by name: no crash, and no other answer.

`NUMBA_BOUNDSCHECK=1 pytest tests/results --hypothesis-profile=thorough` tries every alteration.
"""

import random
import traceback
import warnings

import numpy as np
import pytest
from hypothesis import settings
from matplotlib import pyplot

import rstats_cluster as rs
from rstats_cluster._rbase.result_base import Result
from tests.stored.kinds import KINDS, NAMED, describe

from .alterations import ALTERATIONS, altered, calls, paths

THOROUGH = settings().max_examples > settings.get_profile("quick").max_examples
TRIES = 15

# A lazy result's parts have no sizes to check until they are computed.
SKIPPED = ("dask", "numbered") if THOROUGH else ("dask", "numbered", "bare")
FUZZED = [kind for kind in KINDS if not any(word in kind for word in SKIPPED)]


def outcome(call, x):
    rs.set_seed(1)
    with warnings.catch_warnings(action="ignore"):
        try:
            return call(x)
        except Exception as error:
            return error
        finally:
            pyplot.close("all")


def is_refusal(error):
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = last.filename.startswith(rs.__path__[0]) and last.line.startswith("raise ")
    return is_ours and type(error) in (ValueError, TypeError)


def fault(call, x, names, original, *, drawing):
    """Say what is wrong with how a call treats an altered result, if anything."""
    answer = outcome(call, x)
    fits = not isinstance(outcome(type(x).checked, x), ValueError)
    if isinstance(answer, Exception):
        is_named = any(f"'{name}'" in str(answer).replace("_", ".") for name in names)
        # Parts that fit can still hold values that a function refuses, as it would in any data.
        is_fine = (type(answer) is ValueError and is_named) or (fits and is_refusal(answer))
        return None if is_fine else repr(answer)
    if drawing or fits or answer is x:
        return None
    return None if describe(answer) == describe(original) else "gave another answer"


@pytest.mark.parametrize("drawing", [False, True] if THOROUGH else [False])
@pytest.mark.parametrize("kind", FUZZED)
def test_altered_results_are_refused_by_name(kind, drawing):
    rs.set_seed(1)
    result = KINDS[kind]()
    ways = [(path, way) for path in paths(result) for way in ALTERATIONS]
    if not isinstance(result, Result) or not ways:
        return
    takers = {
        name: (call, answer)
        for name, call in calls(result, drawing=drawing).items()
        if not isinstance(answer := outcome(call, result), Exception)
    }
    if drawing or not THOROUGH:
        ways = random.Random(kind).sample(ways, min(len(ways), TRIES))
    faults = [
        f"{'$'.join(map(str, path))} {way}, {name}: {problem}"
        for path, way in ways
        if (x := altered(result, path, ALTERATIONS[way])) is not None
        for names in [[str(step).replace("_", ".") for step in path]]
        for name, (call, answer) in takers.items()
        if (problem := fault(call, x, names, answer, drawing=drawing))
    ]
    assert not faults, "\n".join(faults)


def test_clara_with_other_data_has_no_silhouette():
    x = np.random.default_rng(1).normal(size=(900, 2))
    fit = rs.clara(x[:300], 3)
    fit.data = x
    with pytest.raises(ValueError, match=r"'data' component.* 900, but 'clustering' calls for 300"):
        rs.silhouette(fit, full=True)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.endswith("-named")])
def test_plots_check_the_result_first(kind):
    result = KINDS[kind]()
    if isinstance(result, rs.RList) and hasattr(result, "plot"):
        result[name := next(iter(result.r_shapes))] = "text"
        with pytest.raises(ValueError, match=f"'{name}' component"):
            result.plot()


def test_alterations_that_fit_keep_working():
    fit = rs.kmeans(NAMED, NAMED.iloc[:2])
    before = rs.fitted(fit).to_numpy()
    fit.cluster, fit.centers = fit.cluster.tolist(), 2 * fit.centers
    assert (rs.fitted(fit).to_numpy() == 2 * before).all()
    assert isinstance(fit.cluster, list)
    fit.cluster = np.array(["low", "high"])[np.array(fit.cluster) - 1]
    assert '"high"' in repr(fit)

    tree = rs.hclust(rs.dist([0, 1, 5]))
    tree.labels, tree.height = ["a", "b", "c"], [2, 4]
    assert tree.to_newick() == "(c:2,(a:1,b:1):1);"
