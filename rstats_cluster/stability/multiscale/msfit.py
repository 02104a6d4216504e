"""`msfit`: the curve of Shimodaira (2002), with Terada and Shimodaira's si (2017)."""

import math

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri

from ..._inputs.aliases import Numbers, Vector
from ..._inputs.matrices import as_numeric_vector
from ..._rbase import shapes
from ..._rbase.arrays import NamedVector
from ..._rbase.conditions import warn
from ..._rbase.result import RList
from ..._rbase.result_base import Result

P_VALUES = "si", "au", "bp"
FEWEST_SCALES = 3
_EXTREME = 0.001  # frequencies this near to 0 or 1 are left out


class Msfit(RList):
    """The support for one cluster.

    Attributes
    ----------
    p, se
        The selective (si), approximately unbiased (au) and bootstrap (bp) probabilities, and their
        standard errors.
    coef
        v and c in the curve z = v·√r + c/√r.
    df, rss, pchi
        The degrees of freedom, weighted residual sum of squares and p-value of the curve.
    use, r, zz
        Which scales served, with their r and z. They are absent if no curve was fitted.
    """

    r_class = ("msfit",)
    r_names = ("p", "se", "coef", "df", "rss", "pchi", "use", "r", "zz")
    r_shapes = {
        **dict.fromkeys(("p", "se"), shapes.Numbers(3, named=True)),
        "coef": shapes.Numbers(2, named=True),
        **dict.fromkeys(("df", "rss", "pchi"), shapes.Numbers()),
        "use": shapes.Flags(None, optional=True),
        **dict.fromkeys(("r", "zz"), shapes.Numbers("used", optional=True)),
    }

    p: NamedVector
    se: NamedVector
    coef: NamedVector
    df: float
    rss: float
    pchi: float
    use: np.ndarray
    r: np.ndarray
    zz: np.ndarray

    def to_text(self, digits: int = 7) -> str:
        return f'{super().to_text(digits)}\nattr(,"class")\n[1] "msfit"'


class Mslist(Result, list[Msfit]):
    """An `Msfit` for each merge of a tree."""

    r_class = ("mslist",)

    def to_text(self, digits: int = 7) -> str:
        fits = [f"[[{i}]]\n{fit.to_text(digits)}\n" for i, fit in enumerate(self, 1)]
        return "\n".join([*fits, 'attr(,"class")', '[1] "mslist"'])


def msfit(bp: Vector, r: Vector, nboot: Numbers) -> Msfit:
    """Estimate a cluster's support from how often it recurs in samples of several sizes.

    Parameters
    ----------
    bp
        The share of the samples that have the cluster, at each scale.
    r
        Each scale's sample size, relative to the data's.
    nboot
        The number of samples, at every scale or at each.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> rs.msfit([0.57, 0.65, 0.75], [0.5, 1, 1.4], 100).p.round(3)
       si    au    bp
    0.568 0.825 0.676
    """
    shares, scales, counts = (
        as_numeric_vector(values, f"'{name}' must be numeric")
        for name, values in (("bp", bp), ("r", r), ("nboot", nboot))
    )
    if len(shares) != len(scales) or len(counts) not in (1, len(scales)):
        raise ValueError(
            f"bp and r should have the same length: 'bp' has {len(shares)} values, "
            f"'r' {len(scales)} and 'nboot' {len(counts)}"
        )
    if not (len(shares) and ((shares >= 0) & (shares <= 1)).all()):
        raise ValueError(f"'bp' must hold shares from 0 to 1: got {bp!r}")
    for name, values in ("r", scales), ("nboot", counts):
        if not (np.isfinite(values) & (values > 0)).all():
            raise ValueError(f"'{name}' must be finite and positive: got {values.tolist()}")
    if len(np.unique(scales)) < len(scales):
        raise ValueError(f"the scales in 'r' must differ: got {scales.tolist()}")
    warn_if_few_scales(len(scales))
    return fit_curve(shares, scales, np.broadcast_to(counts, scales.shape))


def warn_if_few_scales(count: int) -> None:
    if count < FEWEST_SCALES:
        warn(
            f"R differs: with {count} scale(s) it rounds si, au and bp to 0 or 1. Here si and au, "
            f"which need {FEWEST_SCALES}, are NA, and bp is the frequency at r = 1"
        )


def fit_curve(shares: np.ndarray, r: np.ndarray, nboot: np.ndarray) -> Msfit:
    if len(r) < FEWEST_SCALES:
        bp, count = (shares[r == 1][0], nboot[r == 1][0]) if 1 in r else (math.nan, 1)
        errors = [math.nan, math.nan, math.sqrt(bp * (1 - bp) / count)]
        return _result([math.nan, math.nan, bp], errors, [math.nan] * 2, 0, math.nan, math.nan)
    use = (shares > _EXTREME) & (shares < 1 - _EXTREME)
    if use.sum() < FEWEST_SCALES:
        return _result([float(shares.mean() >= 0.5)] * 3, [0.0] * 3, [0.0] * 2, 0, 0, 0)

    shares, r, z = shares[use], r[use], -ndtri(shares[use])
    weights = nboot[use] * _density(z) ** 2 / (shares * (1 - shares))
    design = np.array([np.sqrt(r), 1 / np.sqrt(r)])
    covariance = np.linalg.inv(design * weights @ design.T)
    coefficients = np.linalg.lstsq((design * np.sqrt(weights)).T, z * np.sqrt(weights))[0]
    p, gradients = _probabilities(*coefficients)
    errors = np.sqrt((gradients @ covariance * gradients).sum(axis=1))
    df, rss = len(r) - 2, weights @ (z - coefficients @ design) ** 2
    fit = _result(p, errors, coefficients, df, rss, chdtrc(df, rss))
    fit.use, fit.r, fit.zz = use, r, z
    return fit


def _density(z: np.ndarray) -> np.ndarray:
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


def _probabilities(v: float, c: float) -> tuple[list[float], np.ndarray]:
    """Return si, au and bp, and the gradient of each in v and c."""
    of_au, of_bp, of_selection = _density(np.array([c - v, v + c, c]))
    rejection, selection = ndtr(v - c), ndtr(-c)
    with np.errstate(all="ignore"):
        si = float(np.clip(1 - rejection / selection, 0, 1))
        of_si = np.array([-of_au, of_au - rejection * of_selection / selection]) / selection
    gradients = [of_si if 0 < si < 1 else [0, 0], [-of_au, of_au], [-of_bp, -of_bp]]
    return [si, ndtr(c - v), ndtr(-v - c)], np.array(gradients)


def _result(p: Vector, se: Vector, coef: Vector, df: int, rss: float, pchi: float) -> Msfit:
    def named(values: Vector, *names: str) -> NamedVector:
        return NamedVector(np.array(values, float), names=np.array(names, object))

    return Msfit(
        p=named(p, *P_VALUES),
        se=named(se, *P_VALUES),
        coef=named(coef, "v", "c"),
        df=float(df),
        rss=float(rss),
        pchi=float(pchi),
    )
