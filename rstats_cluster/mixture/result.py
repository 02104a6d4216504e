"""R's `Mclust` class."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from .. import plotting
from .._rbase.arrays import NamedVector
from .._rbase.lazy_method import lazy_method
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from .._rbase.shapes import Clusters, Count, Nested, Numbers, Text
from .bic_table import BicTable
from .inputs import Kept
from .models import DESCRIPTIONS
from .parameter_checks import PARAMETERS

if TYPE_CHECKING:
    from .summary import MclustSummary

    # These are plain lists in R and at run time. The classes only describe them to editors.
    class MixtureParameters(RList):
        pro: np.ndarray | float
        mean: pd.DataFrame | np.ndarray | float
        variance: RList

    class MclustPrediction(RList):
        classification: np.ndarray
        z: pd.DataFrame


class MclustFit(RList):
    """The Gaussian mixture with the highest BIC.

    Attributes
    ----------
    data, n, d
        The rows and columns that were fitted, and their counts.
    modelName, G
        The covariance model and the number of components.
    BIC
        The table of all fits.
    loglik, df, bic, icl
        The log-likelihood, the count of parameters, and two criteria for which higher is better.
    parameters
        `pro`, the mixing proportions; `mean`, d × G; and `variance`, whose `sigma` is d × d × G.
    z, classification, uncertainty
        Each fitted row's membership probabilities, its likeliest component from 1, and the
        probability of the others.
    """

    __slots__ = ("_kept",)  # not one of R's components

    r_class = ("Mclust",)
    r_partial = True  # R also has a noise component
    r_storage = {"df": "double", "classification": "double"}
    r_optional = ("dimnames", "names")  # of the covariances, and of single numbers
    r_unsigned = ("cholsigma", "cholSigma", "orientation")
    r_shapes = {
        "n": Count("n"),
        "d": Count("d"),
        "G": Count("G"),
        "modelName": Text(*DESCRIPTIONS),
        "data": Numbers("n", "d"),
        "BIC": Nested("BicTable"),
        **dict.fromkeys(("loglik", "df", "bic", "icl"), Numbers()),
        "parameters": PARAMETERS,
        "z": Numbers("n", "G"),
        "classification": Clusters("n", of="G", named=True),
        "uncertainty": Numbers("n"),
    }

    data: pd.DataFrame | np.ndarray
    modelName: str
    n: int
    d: int
    G: int
    BIC: BicTable
    loglik: float
    df: int
    bic: float
    icl: float
    parameters: "MixtureParameters"
    z: pd.DataFrame | np.ndarray
    classification: NamedVector
    uncertainty: NamedVector

    _summary: "MclustSummary"
    _prediction: "MclustPrediction"

    @property
    def kept(self) -> Kept:
        return Kept(*self._kept)

    @kept.setter
    def kept(self, kept: Kept) -> None:
        self._kept: tuple[Any, ...] = tuple(kept)  # so that a pickle names no internal class

    @property
    def labels(self) -> np.ndarray:
        """The component of every row that was passed in, with 0 for a row that was dropped."""
        labels = np.zeros(len(self.kept.rows), np.int64)
        labels[self.kept.rows] = self.checked("classification").classification
        return labels

    plot = lazy_method(lambda: plotting.plot_mixture)

    def to_text(self, digits: int = 7) -> str:
        heading = f"'Mclust' model object: ({self.modelName},{self.G}) "
        return f"{heading}\n\nAvailable components: \n{to_text(self.keys())}"

    def _parts_in_r(self) -> dict[str, Any]:
        if self.get("d") != 1 or hasattr(self, "_as_read"):
            return {}
        variance = RList(**{**self.parameters["variance"], "d": 1.0})
        return {"d": 1.0, "parameters": RList(**{**self.parameters, "variance": variance})}

    def _adopt_parts(self) -> None:
        """R's fit does not say which rows and columns it dropped."""
        rows, columns = np.shape(self.data)
        self.kept = Kept(np.ones(rows, bool), np.ones(columns, bool), {})
