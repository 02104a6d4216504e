"""R's generics, for which each kind of result registers its own method."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .result_base import checking

_Returned = TypeVar("_Returned")


def generic(default: Callable[..., _Returned]) -> "functools._SingleDispatchCallable[_Returned]":
    """Dispatch on the first argument, and hand a result to its method only once it is checked."""
    dispatching = functools.singledispatch(default)
    return cast("functools._SingleDispatchCallable[_Returned]", checking(dispatching))


@generic
def predict(object: Any, newdata: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Assign new rows to the clusters of a fit. Each kind of fit describes its own result."""
    raise TypeError(f"no applicable method for 'predict': got {type(object).__name__}")
