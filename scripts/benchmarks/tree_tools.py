"""dendextend's functions and dendrapply."""

from functools import partial

import rstats_cluster as rs

from .harness import Contest, Row, family, in_python
from .inputs import points
from .r_session import in_r

_SETUP = """loadNamespace("dendextend"); loadNamespace("colorspace")
a <- as.dendrogram(hclust(dist(x))); b <- as.dendrogram(hclust(dist(x), "average"))"""


def _doubled(node):
    node.attributes["height"] *= 2
    return node


# Each gives numbers, so that the answers can be compared. The last item is the large size.
_CALLS = {
    "cutree of a dendrogram": (lambda a, b: rs.cutree(a, 5), "dendextend::cutree(a, 5)", 5000),
    "color_branches": (
        lambda a, b: rs.order_dendrogram(rs.color_branches(a, 5)),
        "order.dendrogram(dendextend::color_branches(a, 5))",
        1000,
    ),
    "entanglement": (rs.entanglement, "dendextend::entanglement(a, b)", 5000),
    "untangle, step2side": (
        lambda a, b: rs.order_dendrogram(rs.untangle(a, b, "step2side")[1]),
        'order.dendrogram(dendextend::untangle(a, b, "step2side")[[2]])',
        50,
    ),
    "cor_cophenetic": (rs.cor_cophenetic, "dendextend::cor_cophenetic(a, b)", 1000),
    "cor_bakers_gamma": (rs.cor_bakers_gamma, "dendextend::cor_bakers_gamma(a, b)", 200),
    "dendrapply": (
        lambda a, b: rs.dendrapply(a, _doubled).height,
        'attr(dendrapply(a, function(n) {attr(n, "height") <- 2*attr(n, "height"); n}), "height")',
        5000,
    ),
}


def _contest(ours, code, size):
    x = points("uniform", size, 5)
    a, b = (rs.as_dendrogram(rs.hclust(rs.dist(x), method)) for method in ("complete", "average"))
    return Contest(
        in_python(lambda: ours(a, b)),
        {"R": in_r(code, setup=_SETUP, x=x)},
        lambda found, expected: bool((found == expected).all()),
    )


@family
def tree_tools():
    for name, (ours, code, large) in _CALLS.items():
        for size in (30, large):
            yield Row(f"{name}, {size:,} leaves", 1, partial(_contest, ours, code, size))
