"""Converts between the kernels' mixture and R's `parameters` list."""

from typing import Any

import numpy as np

from .._inputs.matrices import Matrix
from .._rbase.arrays import NamedVector
from .._rbase.result import RList
from .models import EQUAL, IDENTITY, model_of
from .state import Mixture

# What R's `variance` holds after modelName, d and G.
_COMPONENTS = {
    "X": "sigmasq",
    "E": "sigmasq",
    "V": "sigmasq scale",
    "XII": "sigmasq Sigma sigma scale",
    "XXI": "Sigma sigma scale shape",
    "XXX": "Sigma cholSigma cholsigma sigma",
    "EII": "sigma Sigma sigmasq scale",
    "VII": "sigma sigmasq scale",
    "EEI": "sigma Sigma scale shape",
    "VEI": "sigma scale shape",
    "EVI": "sigma scale shape",
    "VVI": "sigma scale shape",
    "EEE": "sigma Sigma cholSigma",
    "VVV": "sigma cholsigma",
}
_REFITTED_VVI = "sigma sigmasq scale shape"
_DECOMPOSED = "sigma scale shape orientation"


def component_numbers(groups: int) -> np.ndarray:
    return np.arange(1, groups + 1)


def variance_components(name: str) -> list[str]:
    return _COMPONENTS.get(name, _DECOMPOSED).split()


def parameters_of(
    name: str, variables: np.ndarray | None, mixture: Mixture, refitted: bool
) -> RList:
    """R's list differs a little if it was `refitted` by a last M-step."""
    groups, columns = mixture.means.shape
    mean: Any = Matrix(mixture.means.T.copy(), variables).to_result()
    if columns == 1:
        means = mixture.means[:, 0].copy()
        mean = NamedVector(means, names=component_numbers(groups)) if groups > 1 else means.item()
    variance = RList(modelName=name, d=columns, G=groups)
    listed = _REFITTED_VVI.split() if refitted and name == "VVI" else variance_components(name)
    for component in listed:
        variance[component] = _component(component, name, mixture, variables)
    parameters = RList(
        pro=mixture.proportions.copy() if groups > 1 else 1.0, mean=mean, variance=variance
    )
    if refitted and name == "EVV":
        variance["shape"] = Matrix(variance["shape"], variables).to_result()
    if groups > 1 and not refitted:
        parameters["Vinv"] = None
    return parameters


def _component(component: str, name: str, mixture: Mixture, variables: np.ndarray | None) -> Any:
    model, groups = model_of(name), len(mixture.means)
    if component in ("scale", "sigmasq"):
        return float(mixture.volumes[0]) if model.volume == EQUAL else mixture.volumes.copy()
    if component == "shape":
        if model.shape == EQUAL:
            return mixture.shapes[0].copy()
        numbers = component_numbers(groups) if model.orientation == IDENTITY else None
        return Matrix(mixture.shapes.T.copy(), None, numbers).to_result()
    if component == "orientation":
        matrices = mixture.axes.mT
    else:
        roots = np.sqrt(mixture.volumes[:, None] * mixture.shapes)[:, :, None]
        roots = roots * (mixture.axes if mixture.axes.size else np.eye(roots.shape[1]))
        matrices = _triangular(roots) if component.startswith("chol") else roots.mT @ roots
    if name == "XXX" and component.startswith("chol"):
        return matrices[0].copy()
    if component.endswith("Sigma") or (component == "orientation" and model.orientation == EQUAL):
        return Matrix(matrices[0].copy(), variables, variables).to_result()
    return np.moveaxis(matrices, 0, -1).copy()


def _triangular(roots: np.ndarray) -> np.ndarray:
    upper = np.linalg.qr(roots, mode="r")
    return upper * np.sign(np.diagonal(upper, axis1=1, axis2=2))[:, :, None] + 0.0


def mixture_of(parameters: Any) -> Mixture:
    """Read the factored covariances: `sigma` has lost the short axes of a thin component."""
    variance = parameters["variance"]
    groups, columns = variance["G"], variance["d"]

    def stacked(values: Any, *shape: int) -> np.ndarray:
        """One entry a component, from a value that they share or that ends in their axis."""
        by_component = np.moveaxis(np.asarray(values, float).reshape(*shape, -1), -1, 0)
        return np.broadcast_to(by_component, (groups, *shape)).copy()

    axes = np.zeros((groups, 0, 0))
    if "cholSigma" in variance or "cholsigma" in variance:
        upper = variance["cholSigma" if "cholSigma" in variance else "cholsigma"]
        factors = stacked(upper, columns, columns)
        # The E-step needs only that axes whiten the data, not that they be orthogonal.
        diagonals = np.abs(np.diagonal(factors, axis1=1, axis2=2))
        volumes, shapes = np.exp(2 * np.log(diagonals).mean(axis=1)), np.ones((groups, columns))
        axes = np.ascontiguousarray(np.linalg.inv(factors).mT * np.sqrt(volumes)[:, None, None])
    else:
        volumes = stacked(variance["sigmasq" if "sigmasq" in variance else "scale"])
        shapes = stacked(variance.get("shape", np.ones(columns)), columns)
        if "orientation" in variance:
            axes = stacked(variance["orientation"], columns, columns).mT.copy()
    means = stacked(parameters["mean"], columns)
    return Mixture(stacked(parameters["pro"]), means, volumes, shapes, axes)
