"""`summary` of a mixture."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd

from .._inputs.matrices import as_numeric_matrix
from .._rbase.arguments import as_flag
from .._rbase.arrays import NamedVector
from .._rbase.printing.cells import as_atomic, format_cells
from .._rbase.printing.layout import LINE_WIDTH, matrix_text, table_text, vector_text
from .._rbase.printing.print_r import to_text
from .._rbase.result import RList
from .._rbase.shapes import Clusters, Count, Flags, Numbers, Text
from ..transform.summary import summary
from .models import DESCRIPTIONS
from .parameter_checks import ByComponent
from .parameters import component_numbers
from .result import MclustFit


class MclustSummary(RList):
    """A mixture's scores, parameters and classification."""

    r_class = ("summary.Mclust",)
    r_partial = True  # R also has a noise component
    r_storage = {"df": "double"}
    r_optional = ("dimnames", "names")  # of the covariances and of the classification
    r_shapes = {
        "title": Text(),
        "n": Count("n"),
        "d": Count("d"),
        "G": Count("G"),
        "modelName": Text(*DESCRIPTIONS),
        **dict.fromkeys(("loglik", "df", "bic", "icl"), Numbers()),
        "pro": ByComponent(),
        "mean": ByComponent("d"),
        "variance": ByComponent("d", "d"),
        "printParameters": Flags(),
        "printClassification": Flags(),
        "classification": Clusters("n", optional=True),
    }

    title: str
    n: int
    d: int
    G: int
    modelName: str
    loglik: float
    df: int
    bic: float
    icl: float
    pro: NamedVector
    mean: pd.DataFrame | np.ndarray | float
    variance: np.ndarray | float
    printParameters: bool
    printClassification: bool
    classification: pd.Categorical | None

    def to_text(self, digits: int = 7) -> str:
        title, name, groups = self["title"], self["modelName"], self["G"]
        rule = "-" * len(title) + " "
        scores = {"log-likelihood": "loglik", "n": "n", "df": "df", "BIC": "bic", "ICL": "icl"}
        cells = [format_cells(*as_atomic([self[key]]), 1, digits, False) for key in scores.values()]
        plural = "s" * (groups > 1)
        model = f"Mclust {name} ({DESCRIPTIONS[name]}) model with {groups} component{plural}:"
        lines = [
            f"{rule}\n{title} \n{rule}\n",
            textwrap.fill(model, LINE_WIDTH - 1) + " \n",
            table_text(cells, (1, len(cells)), [""], list(scores), True, True),
        ]
        if self.printClassification and self.classification is not None:
            sizes = pd.Categorical(self.classification).value_counts()
            lines += ["\nClustering table:", vector_text(sizes.to_numpy(), list(sizes.index))]
        if self["printParameters"]:
            lines += ["\nMixing probabilities:", to_text(self["pro"], digits)]
            lines += ["\nMeans:", to_text(self["mean"], digits)]
            lines += ["\nVariances:", *self._variance_lines(digits)]
        return "\n".join(lines)

    def _variance_lines(self, digits: int) -> list[str]:
        if self["d"] == 1:
            return [to_text(self["variance"], digits)]
        names = as_numeric_matrix(self["mean"]).row_names
        return [
            f"[,,{k + 1}]\n{matrix_text(self['variance'][:, :, k], names, names, digits)}"
            for k in range(self["G"])
        ]


@summary.register
def _summarise(object: MclustFit, classification: bool = True, parameters: bool = False) -> Any:
    numbers, classification = component_numbers(object.G), as_flag(classification, "classification")
    labels = pd.Categorical(np.asarray(object.classification), numbers)
    pro, mean, variance = (object.parameters[key] for key in ("pro", "mean", "variance"))
    variance = variance["sigmasq" if object.d == 1 else "sigma"]
    if object.d == 1 and object.G > 1:
        variance = NamedVector(np.resize(variance, object.G), names=numbers)
    return MclustSummary(
        title="Gaussian finite mixture model fitted by EM algorithm",
        **{key: object[key] for key in ("n", "d", "G", "modelName", "loglik", "df", "bic", "icl")},
        pro=NamedVector(np.atleast_1d(pro), names=numbers),
        mean=mean,
        variance=variance,
        noise=False,
        prior=None,
        printParameters=as_flag(parameters, "parameters"),
        printClassification=classification,
        classification=labels if classification else None,
    )
