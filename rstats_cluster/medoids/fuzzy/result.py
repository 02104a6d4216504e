"""R's `fanny` class and its summary."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ..._rbase.arrays import NamedVector
from ..._rbase.printing.layout import matrix_text
from ..._rbase.printing.print_r import to_text
from ..._rbase.shapes import Nested, Numbers
from ...transform.summary import summary
from ...validation.silhouette import silhouette_of_fit
from ...validation.silhouette_result import Silhouette
from ..partition import Partition

_SETTINGS = ("m.ship.expon.", "objective", "tolerance", "iterations", "converged", "maxit", "n")


class Fanny(Partition):
    """Fuzzy clusters, and the crisp ones that are closest to them.

    Attributes
    ----------
    membership
        Each object's share in each cluster. A row sums to 1.
    coeff
        Dunn's coefficient, from 1/k for total blur to 1 for crisp clusters, and the same on 0…1.
    clustering, k_crisp
        The cluster, from 1, in which each object has most; and how many clusters occur there.
    objective, convergence
        The objective and its tolerance; the iterations (−1 for too many), success and `maxit`.
    silinfo, diss, data
        As for `pam`. There is no silhouette of one cluster.
    """

    r_class: ClassVar[tuple[str, ...]] = ("fanny", "partition")
    r_names = (
        *("membership", "coeff", "memb.exp", "clustering", "k.crisp", "objective", "convergence"),
        *("diss", "call", "silinfo", "data"),
    )
    r_shapes = {
        "membership": Numbers("n", "k"),
        "coeff": Numbers(2),
        "memb.exp": Numbers(),
        "k.crisp": Numbers(),
        "objective": Numbers(2),
        "convergence": Numbers(3),
        "silinfo": Nested("SilhouetteInfo", n="n", optional=True),
        "diss": Nested("Dist", n="n", optional=True),
    }

    membership: np.ndarray | pd.DataFrame
    coeff: NamedVector
    memb_exp: float
    k_crisp: float
    objective: NamedVector
    convergence: NamedVector

    _summary: "FannySummary"

    def to_text(self, digits: int = 7) -> str:
        return "\n".join(self._opening_lines(digits) + self._closing_lines(digits, with_diss=False))

    def _opening_lines(self, digits: int) -> list[str]:
        size, k = self.membership.shape
        settings = (self.memb_exp, *self.objective, *self.convergence, size)
        cells = [[f"{each:{digits + 1}.{digits}g}"] for each in settings]
        table = matrix_text(cells, _SETTINGS, [" "], quote=False)
        return [
            f"Fuzzy Clustering object of class 'fanny' :{table}",
            "Membership coefficients (in %, rounded):",
            to_text(np.round(100 * self.membership), digits),
            "Fuzzyness coefficients:",
            to_text(self.coeff, digits),
            "Closest hard clustering:",
            to_text(self.clustering, digits),
            *([f"k_crisp (= {self.k_crisp:.0f}) < k !!"] if self.k_crisp < k else []),
        ]


class FannySummary(Fanny):
    """The same components, printed in full."""

    r_class = ("summary.fanny",)

    def to_text(self, digits: int = 7) -> str:
        lines = self._opening_lines(digits) + self._silhouette_lines(7)  # R's ignore `digits`
        return "\n".join(lines + self._closing_lines(7, with_diss=True))


@summary.register
def _summarise(object: Fanny) -> FannySummary:
    return FannySummary(**vars(object))


@silhouette_of_fit.register
def _silhouette(x: Fanny, full: float, subset: Any) -> Silhouette:
    return x._stored_silhouette()
