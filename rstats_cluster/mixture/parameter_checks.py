"""The shapes of a mixture's parameters, which vary with the model."""

from typing import Any

import numpy as np

from .._rbase.shapes import Count, Fields, Misfit, Numbers, Part, Sizes
from .models import DESCRIPTIONS
from .parameters import variance_components


class ByComponent(Part):
    """Numbers of these dimensions for each component or, if they may be `shared`, for all."""

    def __init__(self, *dims: str, shared: bool = False, optional: bool = False) -> None:
        super().__init__(*dims, optional=optional)
        self.shared = shared

    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        one = [sizes[str(dimension)][0] for dimension in self.dims]
        each = [*one, sizes["G"][0]]
        shape = (value if hasattr(value, "shape") else self._as_array(value)).shape
        # R drops the dimensions of length 1.
        allowed = [_squeezed(each), *[_squeezed(one)] * self.shared]
        if _squeezed(shape) not in allowed:
            raise Misfit(f"it has the shape {shape}, but 'd' and 'G' call for {tuple(each)}")
        value = Numbers(*shape).read(value, name, sizes)
        if not np.isfinite(np.asarray(value)).all():
            raise Misfit("its values must be finite")
        return value


def _squeezed(shape: Any) -> list[int]:
    return [length for length in shape if length != 1]


class _Variance(Fields):
    def read(self, value: Any, name: str, sizes: Sizes) -> Any:
        variance = super().read(value, name, sizes)
        model = variance.get("modelName")
        if not isinstance(model, str) or model not in DESCRIPTIONS:
            raise Misfit(f"its 'modelName' is {model!r}, which is no model")
        for needed in variance_components(model):
            if variance.get(needed) is None:
                raise Misfit(f"its '{needed}' is missing")
        return variance


_MATRICES = ByComponent("d", "d", shared=True, optional=True)
PARAMETERS = Fields(
    pro=ByComponent(),
    mean=ByComponent("d"),
    variance=_Variance(
        d=Count("d"),
        G=Count("G"),
        sigma=ByComponent("d", "d", optional=True),
        sigmasq=ByComponent(shared=True, optional=True),
        scale=ByComponent(shared=True, optional=True),
        shape=ByComponent("d", shared=True, optional=True),
        orientation=_MATRICES,
        cholsigma=_MATRICES,
        cholSigma=_MATRICES,
    ),
)
