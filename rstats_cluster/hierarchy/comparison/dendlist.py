"""dendextend's `dendlist`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeAlias, overload

import numpy as np

from ..._inputs.aliases import Numbers, Tree
from ..._inputs.positions import as_positions
from ..._rbase.printing.print_r import list_text
from ..._rbase.result import OneObject
from ..._rbase.shapes import Sizes
from ..conversion import as_dendrogram
from ..dendrogram import Dendrogram

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Dendlist(OneObject, list[Dendrogram]):
    """A list of dendrograms, which their names subscript too. ``trees[0]`` is R's ``trees[[1]]``.

    Attributes
    ----------
    names
        A name for each tree, or None.
    figure
        The picture, in a result of `tanglegram`. Copies and pickles leave it out.
    """

    __slots__ = ("__dict__", "figure")

    r_class = ("dendlist",)
    r_partial = True

    names: list[str] | None = None
    figure: "Figure"

    def __init__(self, trees: Iterable[Dendrogram] = (), names: Iterable[str] | None = None):
        super().__init__(trees)
        if names is not None:
            self.names = list(names)

    @overload
    def __getitem__(self, key: SupportsIndex | str) -> Dendrogram: ...
    @overload
    def __getitem__(self, key: slice) -> "Dendlist": ...
    def __getitem__(self, key: SupportsIndex | str | slice) -> "Dendrogram | Dendlist":
        if isinstance(key, slice):
            return Dendlist(super().__getitem__(key), self.names and self.names[key])
        if isinstance(key, str):
            if key not in (names := self.names or []):
                raise KeyError(f"no tree is called {key!r}; the names are {self.names}")
            key = names.index(key)
        return super().__getitem__(key)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def _adopt_parts(self) -> None:
        if self.names is not None:
            self.names = [name or "" for name in np.ravel(self.names).tolist()]

    def _fitted(self, sizes: Sizes) -> Self:
        for position, tree in enumerate(self):
            if not isinstance(tree, Dendrogram):
                problem = f"expected a dendrogram, not {type(tree).__name__}"
                raise self._invalid(str(position), problem)
        names = self.names
        if names is not None and (np.ndim(names) != 1 or len(names) != len(self)):
            raise self._invalid("names", f"expected one for each of the {len(self)} trees")
        return self

    def to_text(self, digits: int = 7) -> str:
        return f'{list_text(self, self.names, digits)}\nattr(,"class")\n[1] "dendlist"'


Trees: TypeAlias = Tree | Dendlist


def dendlist(*trees: Trees, which: Numbers | None = None, **named: Trees) -> Dendlist:
    """Gather trees, as dendrograms, for the functions that compare them.

    Parameters
    ----------
    trees, named
        Trees of any kind, or lists to join.
    which
        The trees to keep, counted from 1.

    Examples
    --------
    >>> import rstats_cluster as rs
    >>> d = rs.dist([0, 1, 5])
    >>> rs.dendlist(near=rs.hclust(d, "single"), far=rs.hclust(d))["near"]
    'dendrogram' with 2 branches and 3 members total, at height 4
    """
    found: list[Dendrogram] = []
    names: list[str] = []
    for name, each in [*(("", tree) for tree in trees), *named.items()]:
        if isinstance(each, Dendlist):
            found += each.checked()
            names += each.names or [""] * len(each)
        else:
            found.append(as_dendrogram(each))
            names.append(name)
    if which is not None:
        kept = as_positions(which, len(found), "invalid 'which'")
        found, names = [found[i] for i in kept], [names[i] for i in kept]
    return Dendlist(found, names if any(names) else None)


def chosen_pair(trees: Dendlist, which: Any) -> list[int]:
    positions = as_positions(which, len(trees.checked()), "invalid 'which'").tolist()
    if len(positions) != 2:
        raise ValueError(f"invalid 'which': expected two trees' positions, got {len(positions)}")
    return positions


def two_trees(dend1: Trees, dend2: Any, which: Numbers) -> tuple[Any, Any]:
    """Return the trees that a function compares. After a list, R's next argument is `which`."""
    if isinstance(dend1, Dendlist):
        first, second = chosen_pair(dend1, which if dend2 is None else dend2)
        return dend1[first], dend1[second]
    if dend2 is None:
        raise TypeError('argument "dend2" is missing: give two trees, or a dendlist()')
    return dend1, dend2
