"""mclust's `Mclust`."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.aliases import Data, Numbers, Vector
from .._inputs.matrices import Matrix, as_numeric_vector
from .._rbase import conditions
from .._rbase.arguments import as_count, as_flag, match_option
from .._rbase.arrays import NamedVector
from .bic_table import BicTable
from .control import limits_of
from .initialization import read_initialization
from .inputs import usable_part
from .models import AXIS_ALIGNED, MULTIVARIATE, UNIVARIATE, fitted_name
from .parameters import parameters_of
from .result import MclustFit
from .search import Fit, ModelSearch
from .state import EMPTY, OUT_OF_ITERATIONS, OUT_OF_ROUNDS, SINGULAR

_ENDINGS = {
    SINGULAR: "singular covariance",
    EMPTY: "mixing proportion fell below threshold",
    OUT_OF_ITERATIONS: "iteration limit reached",
    OUT_OF_ROUNDS: "inner iteration limit reached",
}


def Mclust(
    data: Data,
    G: Numbers | None = None,
    modelNames: str | Vector | None = None,
    prior: None = None,
    control: Mapping[str, Any] | None = None,
    initialization: Mapping[str, Any] | None = None,
    warn: bool = False,
    x: None = None,
    verbose: bool = True,
) -> MclustFit | None:
    """Fit Gaussian mixtures by EM, and return the one with the highest BIC.

    Parameters
    ----------
    data
        A matrix, data frame or vector. Incomplete rows and constant columns are dropped with a
        warning; the result's `labels` still has an entry for every row.
    G
        The numbers of components to try; by default 1 to 9.
    modelNames
        The covariance models to try, such as "VVV", or "E" and "V" for one variable. By default
        all, but only the spherical and diagonal ones unless rows outnumber columns.
    prior, x
        Not supported.
    control
        From `emControl`.
    initialization
        ``{"subset": rows}`` builds the start on those rows, counted from 1 among the complete
        ones. By default it uses all rows, or 2,000 random ones if there are more.
        ``{"hcPairs": pairs}`` starts from the 2 × (n − 1) matrix that R's ``hc`` returns.
    warn
        Whether to report degenerate fits, and a best G at the edge of those tried.
    verbose
        Whether a long search shows a progress bar.

    Returns
    -------
    The best fit, or None with a warning if every fit is degenerate.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> fit = rs.Mclust(rs.data("iris").iloc[:, :4])
    >>> fit.modelName, fit.G, round(fit.bic, 4)
    ('VEV', 2, -561.7285)
    """
    for name, value in (("prior", prior), ("x", x)):
        if value is not None:
            raise ValueError(f"the argument '{name}' of Mclust is not supported")
    limits, warn, verbose = limits_of(control), as_flag(warn, "warn"), as_flag(verbose, "verbose")
    matrix, kept = usable_part(data)
    names = _model_names(modelNames, *matrix.values.shape)
    counts = _component_counts(G, len(matrix.values))
    start = read_initialization(initialization, matrix.values, max(counts))

    search = ModelSearch(matrix.values, start, limits)
    search.run(names, counts, "Mclust" if verbose else None)
    table = _table(search, names, counts, start.subset)
    _report(search, counts, warn)
    if search.best is None:
        return None
    fit = _result(search, search.best, matrix, table)
    fit.kept = kept
    return fit


def _model_names(given: Any, rows: int, columns: int) -> list[str]:
    valid = UNIVARIATE if columns == 1 else MULTIVARIATE
    if given is None:
        return list(AXIS_ALIGNED if rows <= columns else valid)
    phrase = f"invalid model name for {'one variable' if columns == 1 else 'several variables'}"
    names = [match_option(name, (), phrase, in_full=valid) for name in np.ravel(given).tolist()]
    if not names:
        raise ValueError("'modelNames' is empty")
    return list(dict.fromkeys(names))


def _component_counts(given: Any, rows: int) -> list[int]:
    numbers = range(1, 10) if given is None else as_numeric_vector(given, "'G' must be numeric")
    counts = sorted({as_count(float(number), "invalid 'G' argument") for number in numbers})
    if not counts or counts[0] > rows:
        raise ValueError(f"'G' must hold a number of components from 1 to the {rows} rows")
    return [count for count in counts if count <= rows]


def _table(
    search: ModelSearch, names: list[str], counts: list[int], subset: np.ndarray | None
) -> BicTable:
    scores = np.array([[search.scores[fitted_name(name, k), k] for name in names] for k in counts])
    table = BicTable(scores[:, :, 0], counts, names)
    table.returnCodes = pd.DataFrame(scores[:, :, 1].astype(np.int64), table.index, table.columns)
    table.initialization = {"subset": None if subset is None else subset + 1}
    return table


def _report(search: ModelSearch, counts: list[int], in_detail: bool) -> None:
    if search.count > search.columns and search.scores.get(("XXX", 1), (0, 0))[1] == SINGULAR:
        conditions.warn(
            "the columns are collinear, so one ellipsoidal component is degenerate; R can select "
            "that fit, with a likelihood that comes from rounding error"
        )
    for code, text in _ENDINGS.items() if in_detail else ():
        fits = sorted(fit for fit, (_, ending) in search.scores.items() if ending == code)
        if fits:
            conditions.warn(f"{text}: {' '.join(f'{name},{k}' for name, k in fits)}")
    if search.best is None:
        conditions.warn("no model(s) could be fitted. Try adjusting G and modelNames arguments")
        return
    if search.rival:
        ours, other = (f"{name},{groups}" for name, groups in (search.best.key, search.rival))
        conditions.warn(
            f"rounding decides between {ours} and {other}, because tied values tie merges in the "
            "starting tree; R's choice varies with its build too. To start as your R does, pass "
            "its tree as initialization={'hcPairs': ...}"
        )
    if in_detail and len(counts) > 1 and search.best.groups in (counts[0], counts[-1]):
        edge = "min" if search.best.groups == counts[0] else "max"
        conditions.warn("best model occurs at the min or max of number of components considered!")
        conditions.warn(f"optimal number of clusters occurs at {edge} choice")


def _result(search: ModelSearch, best: Fit, data: Matrix, table: BicTable) -> MclustFit:
    name = fitted_name(best.name, best.groups)
    z = best.z[:, : search.count].T.copy()
    likeliest = z.max(axis=1)
    mixture, refitted = search.final_mixture(best)
    if refitted and search.limits.equal_proportions:
        conditions.warn("'pro' stays equal, as equalPro asks; R reports the components' shares")
    return MclustFit(
        call=f"Mclust(data = <{search.count} × {search.columns}>)",
        data=data.to_result(),
        modelName=name,
        n=search.count,
        d=search.columns,
        G=best.groups,
        BIC=table,
        loglik=best.loglik,
        df=best.df,
        bic=best.bic,
        icl=best.bic + 2 * float(np.log(likeliest).sum()),
        hypvol=math.nan,
        parameters=parameters_of(name, data.column_names, mixture, refitted),
        z=Matrix(z, data.row_names).to_result(),
        classification=NamedVector(z.argmax(axis=1) + 1, names=data.row_names),
        uncertainty=NamedVector(1 - likeliest, names=data.row_names),
    )
