"""R's generics, for which each kind of result registers its own method."""

import functools
from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast, overload

from .result_base import checking

_Returned = TypeVar("_Returned", covariant=True)
_Method = TypeVar("_Method", bound=Callable[..., Any])


class Generic(Protocol):
    """Calls the method that is registered for the class of its first argument."""

    def register(self, method: _Method, /) -> _Method: ...
    def dispatch(self, kind: type, /) -> Callable[..., Any]: ...


class _AnyGeneric(Generic, Protocol):
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...


def generic(default: Callable[..., Any]) -> _AnyGeneric:
    """Dispatch on the first argument, and hand a result to its method only once it is checked."""
    return cast(_AnyGeneric, checking(functools.singledispatch(default)))


# A class tells type checkers what its methods return by annotating `_summary` and `_prediction`.
class _HasSummary(Protocol[_Returned]):
    @property
    def _summary(self) -> _Returned: ...


class _HasPrediction(Protocol[_Returned]):
    @property
    def _prediction(self) -> _Returned: ...


class Summary(Generic, Protocol):
    @overload
    def __call__(
        self, object: _HasSummary[_Returned], /, *args: Any, **kwargs: Any
    ) -> _Returned: ...
    @overload
    def __call__(self, object: object, /, *args: Any, **kwargs: Any) -> Any: ...


class Predict(Generic, Protocol):
    @overload
    def __call__(
        self, object: _HasPrediction[_Returned], /, *args: Any, **kwargs: Any
    ) -> _Returned: ...
    @overload
    def __call__(self, object: object, /, *args: Any, **kwargs: Any) -> Any: ...


def summary_generic(default: Callable[..., Any]) -> Summary:
    return generic(default)


def _predict_generic(default: Callable[..., Any]) -> Predict:
    return generic(default)


@_predict_generic
def predict(object: Any, newdata: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Assign new rows to the clusters of a fit. Each kind of fit describes its own result."""
    raise TypeError(f"no applicable method for 'predict': got {type(object).__name__}")
