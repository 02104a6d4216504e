"""R's `Mclust` class."""

from typing import TYPE_CHECKING, Any

import numpy as np

from .._rbase.arrays import NamedVector
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from .bic_table import BicTable
from .inputs import Kept

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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

    __slots__ = ("kept",)  # not one of R's components

    r_class = ("Mclust",)

    kept: Kept
    data: Any
    modelName: str
    n: int
    d: int
    G: int
    BIC: BicTable
    loglik: float
    df: int
    bic: float
    icl: float
    parameters: RList
    z: Any
    classification: NamedVector
    uncertainty: NamedVector

    @property
    def labels(self) -> np.ndarray:
        """The component of every row that was passed in, with 0 for a row that was dropped."""
        labels = np.zeros(len(self.kept.rows), np.int64)
        labels[self.kept.rows] = self.classification
        return labels

    def plot(
        self,
        what: str = "BIC",
        dimens: Any = None,
        xlab: str | None = None,
        ylab: str | None = None,
        addEllipses: bool = True,
        main: str | None = None,
        *,
        ax: "Axes | None" = None,
    ) -> Any:
        """Draw the "BIC" curves, or the data's "classification", "uncertainty" or "density".

        Parameters
        ----------
        dimens
            The variables to show, by name or position from 1; by default all. More than two give
            a grid of pairs, and an array of Axes in return.
        addEllipses
            Whether to outline each component at one standard deviation from its mean.

        Examples
        --------
        >>> import rstats_cluster as rs
        >>> rs.Mclust(rs.data("faithful")).plot("classification").get_xlabel()
        'eruptions'
        """
        from ..plotting.mixtures import plot_mixture

        titles = {"xlab": xlab, "ylab": ylab, "main": main}
        return plot_mixture(self, what, dimens, addEllipses, titles, ax)

    def to_text(self, digits: int = 7) -> str:
        heading = f"'Mclust' model object: ({self.modelName},{self.G}) "
        return f"{heading}\n\nAvailable components: \n{to_text(self.keys())}"
