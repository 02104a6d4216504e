"""The benchmark's table, and the page and chart that hold its current figures."""

import re
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from .harness import Result

HEADER = (
    "| Work | Ours | Peer | Peer's time | Speed-up | Target | Peak memory |\n" + "|---" * 7 + "|"
)

# The rows that lead the page: the core at a large and a small size, then one for each family.
_SUMMARY = (
    "whole script, first run from a wheel",
    "dist euclidean, 10,000 × 10 uniform",
    "daisy Gower, 5,000 × 10 mixed",
    "hclust complete, 10,000 × 10 uniform",
    "hclust average, 300 × 5 clustered",
    "kmeans Hartigan-Wong, 200,000 × 10 clustered, k = 20",
    "kmeans Lloyd, 200,000 × 10 clustered, k = 20",
    "textbook call, kmeans on iris",
    "pam, 3,000 × 10 clustered, k = 8",
    "silhouette, dist of 5,000 objects",
    "cor, Pearson, 200 × 5,000 clustered",
    "dbscan, 200,000 × 3 uniform, eps = 0.02",
    "Mclust, 2,000 × 5 clustered, G = 1…9",
    "prcomp, 100,000 × 20 clustered",
    "NbClust, 1,000 × 10 clustered, kmeans, all",
    "fviz_nbclust silhouette, 3,000 × 10 clustered",
    "pheatmap, 2,000 × 50, euclidean",
    "vegdist bray, 5,000 × 50 counts",
    "pvclust correlation, nboot=1000, 32 × 11 clustered",
    "cutreeDynamic, 5,000 × 10 clustered",
)

_PAGE = Path(__file__).parents[2] / "docs" / "performance.md"


def _duration(seconds: float) -> str:
    value, unit = next(
        (seconds * s, u)
        for s, u in [(1, "s"), (1e3, "ms"), (1e6, "µs")]
        if seconds * s >= 1 or u == "µs"
    )
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {unit}"


def line(result: Result) -> str:
    ratio, target = result.peer_seconds / result.seconds, result.row.target
    cells = [
        result.row.name + ("" if result.agrees else " **(answers disagree)**"),
        _duration(result.seconds),
        result.peer,
        _duration(result.peer_seconds),
        f"{ratio:.{2 if ratio < 10 else 0}f}×",
        "" if target is None else f"{target:.2g}×" + (" **missed**" if ratio < target else ""),
        f"{result.peak_bytes / 1e6:,.1f} MB",
    ]
    return f"| {' | '.join(cells)} |"


def publish(results: list[Result], order: list[str]) -> None:
    """Replace these rows in the page's two tables, keep the others, and redraw the chart."""
    pieces = re.split(f"({re.escape(HEADER)}(?:\n\\|.*)*)", _PAGE.read_text("utf-8"))
    published = [text for table in pieces[1::2] for text in table.splitlines()]
    lines = {_cells(text)[0]: text for text in [*published, *map(line, results)]}
    current = [lines[name] for name in order if name in lines]
    summary = [lines[name] for name in _SUMMARY]
    others = [text for text in current if text not in summary]
    pieces[1::2] = ["\n".join([HEADER, *rows]) for rows in (summary, others)]
    _PAGE.write_text("".join(pieces), "utf-8")
    _draw([_cells(text) for text in current])


def _cells(text: str) -> list[str]:
    return [cell.strip() for cell in text.split("|")[1:-1]]


def _draw(rows: list[list[str]]) -> None:
    """One line for each function, with a dot for each of its rows."""
    functions = [re.split("[,(]", row[0])[0] for row in rows]
    groups = list(dict.fromkeys(functions))
    figure = Figure(figsize=(8, 1.2 + 0.24 * len(groups)), layout="constrained")
    ax = figure.subplots()
    heights = np.array([groups.index(function) for function in functions])
    ratios = np.array([float(row[4].rstrip("×")) for row in rows])
    missed = np.array(["missed" in row[5] for row in rows])
    ax.plot(
        ratios[~missed],
        heights[~missed],
        "o",
        color="#2166ac",
        alpha=0.7,
        label="on target, or none set",
    )
    ax.plot(ratios[missed], heights[missed], "x", color="#b2182b", label="short of its target")
    ax.axvline(1, color="black", linewidth=0.8)
    ax.set(xscale="log", xlabel="Times faster than the peer", ylim=(len(groups) - 0.5, -0.5))
    ax.set_yticks(range(len(groups)), groups)
    ax.xaxis.set_major_formatter("{x:g}×")
    ax.grid(alpha=0.25)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    figure.savefig(_PAGE.with_suffix(".png"), dpi=100)
