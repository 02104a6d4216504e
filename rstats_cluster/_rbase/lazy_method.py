"""A method whose function lives in a higher layer, as every `plot` does."""

import types
from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from .result_base import checking
from .short_names import with_short_names

P = ParamSpec("P")
R = TypeVar("R")


class lazy_method(Generic[P, R]):
    """Stands for the function that `find` returns, with its signature, types and help."""

    def __init__(self, find: Callable[[], Callable[Concatenate[Any, P], R]]) -> None:
        self._find = find

    @overload
    def __get__(self, instance: None, owner: type) -> Callable[Concatenate[Any, P], R]: ...
    @overload
    def __get__(self, instance: object, owner: type | None = None) -> Callable[P, R]: ...
    def __get__(self, instance: object, owner: type | None = None) -> Callable[..., R]:
        function = with_short_names(self._find())
        return function if instance is None else types.MethodType(checking(function), instance)
