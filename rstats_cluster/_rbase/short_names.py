"""R's rule that an argument may be named by a unique prefix, as in ``kmeans(x, 3, iter=20)``."""

import functools
import inspect
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple, Unpack, get_args, get_origin, get_type_hints

_PACKAGE = __name__.partition(".")[0]


class _Formals(NamedTuple):
    names: frozenset[str]
    by_prefix: tuple[str, ...]
    takes_others: bool
    options: tuple[str, ...]  # what the type of `**keywords` lists; a prefix takes the first


@functools.cache
def _formals(function: Callable[..., Any]) -> _Formals:
    names, by_prefix, kinds = set(), [], set()
    options: tuple[str, ...] = ()
    for name, parameter in inspect.signature(function).parameters.items():
        kinds.add(parameter.kind)
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            names.add(name)
            if parameter.VAR_POSITIONAL not in kinds:  # in R, names after `...` are spelt in full
                by_prefix.append(name)
        elif get_origin(parameter.annotation) is Unpack or "Unpack[" in str(parameter.annotation):
            # Alone, since the other annotations may name what is not imported.
            alone = SimpleNamespace(__annotations__={name: parameter.annotation})
            hint = get_type_hints(alone, inspect.unwrap(function).__globals__)[name]
            options = tuple(get_args(hint)[0].__annotations__)
    takes_others = inspect.Parameter.VAR_KEYWORD in kinds
    return _Formals(frozenset(names).union(options), tuple(by_prefix), takes_others, options)


def full_names(function: Callable[..., Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Spell out each keyword that starts one argument's name, of those not given in full."""
    formals = _formals(function)
    unnamed = [name for name in formals.by_prefix if name not in keywords]
    spelling: dict[str, str] = {}
    for given in keywords:
        matches = [] if given in formals.names else [n for n in unnamed if n.startswith(given)]
        if not matches and given not in formals.names:
            matches = [name for name in formals.options if name.startswith(given)][:1]
        if len(matches) > 1:
            raise TypeError(
                f"argument {given!r} matches multiple formal arguments: {', '.join(matches)}"
            )
        name = matches[0] if matches else given
        if name in spelling:
            raise TypeError(
                f'formal argument "{name}" matched by multiple actual arguments: '
                f"{spelling[name]!r} and {given!r}"
            )
        if name not in formals.names and not formals.takes_others:
            raise TypeError(
                f"unused argument: got an unexpected keyword argument {given!r}; "
                f"the names are {', '.join(inspect.signature(function).parameters) or 'none'}"
            )
        spelling[name] = given
    return {name: keywords[given] for name, given in spelling.items()}


@functools.cache
def with_short_names(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that it takes short names. A generic takes those of its methods."""
    dispatch = getattr(function, "dispatch", None)
    exact = frozenset() if dispatch else _formals(function).names

    @functools.wraps(function)
    def call(*args: Any, **keywords: Any) -> Any:
        if not keywords:
            return function(*args)
        if not exact.issuperset(keywords):
            method = dispatch(type(args[0])) if dispatch and args else function
            keywords = full_names(method, keywords)
        return function(*args, **keywords)

    return call


def as_defined(
    function: Callable[..., Any], keywords: Mapping[str, Any]
) -> tuple[Callable[..., Any], dict[str, Any]]:
    """Read a function that the caller passes, and the keywords meant for it.

    If it is one of ours, it comes back as its module defines it, which `is` can recognise, and
    with the keywords spelt out.
    """
    if not inspect.isfunction(function) or function.__module__.partition(".")[0] != _PACKAGE:
        return function, dict(keywords)
    function = inspect.unwrap(function, stop=lambda each: each.__module__ != _PACKAGE)
    return function, full_names(function, keywords)
