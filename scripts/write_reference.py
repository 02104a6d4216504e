"""Rewrites docs/reference.md from the signatures and docstrings of the public functions."""

import inspect
from pathlib import Path

import rstats_cluster as rs

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"

_INTRODUCTION = """\
# Function reference

Each function has its R namesake's arguments, with underscores for dots. `help(rs.kmeans)` describes
the arguments and gives an example, and `help(rs.Kmeans)` the components of a result. An argument
or option of R's that is not supported raises an error.
"""
# By the subpackages that define them.
_FAMILIES = {
    "Distances": ["distance"],
    "Trees": ["hierarchy"],
    "Partitions": ["centroids", "medoids"],
    "Density, mixtures and maps": ["density", "mixture", "maps"],
    "Checking a clustering": ["validation", "stability"],
    "Plots": ["plotting"],
    "Data and transformations": ["datasets", "transform"],
    "Random numbers": ["rng"],
    "Exchange with R": ["exchange"],
    "Generics and options": ["_rbase", "_runtime"],
}


def _entry(function) -> str:
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    arguments = str(inspect.Signature(bare)).replace("'", '"')
    for default in (each.default for each in bare if callable(each.default)):
        arguments = arguments.replace(repr(default).replace("'", '"'), default.__name__)
    summary = " ".join(inspect.getdoc(function).split("\n\n")[0].split())
    return f"| `{function.__name__}{arguments}` | {summary} |"


def page() -> str:
    functions = [getattr(rs, name) for name in sorted(dir(rs), key=str.lower)]
    heading = {package: title for title, packages in _FAMILIES.items() for package in packages}
    rows: dict[str, list[str]] = {title: [] for title in _FAMILIES}
    for function in filter(inspect.isfunction, functions):
        package = inspect.unwrap(function).__module__.split(".")[1]
        rows[heading[package]].append(_entry(function))
    tables = [
        "\n".join([f"## {title}\n", "| Function | Purpose |", "|---|---|", *entries, ""])
        for title, entries in rows.items()
    ]
    return "\n".join([_INTRODUCTION, *tables])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
