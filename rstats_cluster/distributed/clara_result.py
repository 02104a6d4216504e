"""A `clara` fit whose `clustering` and `data` are lazy, and which prints without them."""

import dataclasses
from typing import Any

from .._inputs.dask_collections import is_dask, lazy_text, refuse_dask
from ..medoids.clara_result import Clara, ClaraSummary
from ..transform.summary import summary
from ..validation.silhouette import silhouette_of_fit


@dataclasses.dataclass
class _Placeholder:
    """Prints in place of the clustering."""

    text: str
    names: Any

    __dask_graph__ = None  # checks pass over it, as over what it stands for

    def to_text(self, digits: int = 7) -> str:
        return self.text


class _Outline(Clara):
    def _clustering_outline(self) -> str:
        return self.clustering.to_text()


class DaskClara(Clara):
    """The components of `Clara`. Its `scaling` stands in for the `attrs` that lazy data lack."""

    __slots__ = ("scaling",)
    scaling: dict[str, Any]

    def to_text(self, digits: int = 7) -> str:
        return _text(self, _Outline if is_dask(self.clustering) else Clara, digits)


class DaskClaraSummary(ClaraSummary):
    def to_text(self, digits: int = 7) -> str:
        return _text(self, ClaraSummary, digits)


def _text(fit: Clara, kind: type[Clara], digits: int) -> str:
    names = None if fit.sample.dtype.kind == "i" else fit.sample
    shown = _Placeholder(lazy_text(fit.clustering), names)
    components = vars(fit) | ({"clustering": shown} if is_dask(fit.clustering) else {})
    return kind(**components).to_text(digits)


@summary.register
def _summarise(object: DaskClara) -> DaskClaraSummary:
    return DaskClaraSummary(**vars(object))


@silhouette_of_fit.register
def _silhouette(x: DaskClara, full: float, subset: Any) -> Any:
    if not full and subset is None:
        return x._stored_silhouette()
    refuse_dask(x.get("data"))
    return silhouette_of_fit.dispatch(Clara)(x, full, subset)
