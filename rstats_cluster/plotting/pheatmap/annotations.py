"""Looks annotations up by name, and colours them as R does."""

import itertools
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from ..._inputs.matching import rows_by_name
from ..._inputs.tables import as_table
from ..._inputs.variables import read_variables
from ..._rbase.arrays import NamedVector
from ..._rbase.printing.number_format import label_text
from ...rng.sampling import sample_int
from ...rng.seeding import seeded_apart
from .. import draw
from ..palettes import brewer_pal, colorRampPalette
from .arrangement import is_given
from .cells import SHADES

if TYPE_CHECKING:
    from ..draw import Legend

_SEED = 3453
_RAMPS = (
    *("BuGn", "BuPu", "GnBu", "Greens", "Greys", "Oranges", "OrRd", "PuBu", "PuBuGn"),
    *("PuRd", "Purples", "RdPu", "Reds", "YlGn", "YlGnBu", "YlOrBr", "YlOrRd"),
)
_LEGEND_STEPS = 4

# The colour of each level, or the colours that a number's scale runs through.
Scheme = dict[str, Any] | list[Any]


class Annotation(NamedTuple):
    """A variable, with NaN for NA. If it has `levels`, its values are their positions."""

    name: str
    values: np.ndarray
    levels: list[str] | None


def read_annotations(
    given: Any, names: Any, count: int, argument: str, drop_levels: bool
) -> list[Annotation]:
    """Return the variables of a table, for the data's `count` rows or columns with these names."""
    if not is_given(given):
        return []
    table = as_table(given.to_pandas() if isinstance(given, NamedVector) else given)
    if isinstance(table, pd.Series):
        table = table.to_frame("" if table.name is None else table.name)
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"'{argument}' must be a data frame, not {type(given).__name__}")
    titles = list(map(label_text, table.columns))
    if len(set(titles)) < len(titles):
        raise ValueError(f"the columns of '{argument}' must differ in name: got {titles}")
    positions = rows_by_name(table, names, count, argument)
    variables = read_variables(table)
    found = []
    for j, (title, r_class) in enumerate(zip(titles, variables.classes, strict=True)):
        values = np.append(variables.values[:, j], np.nan)[positions]
        if r_class == "numeric":
            if np.isinf(values).any():
                raise ValueError(f"'{argument}' cannot colour the infinite values of {title!r}")
            found.append(Annotation(title, values, None))
            continue
        levels: Any = [False, True] if r_class == "logical" else variables.levels[j]
        values -= r_class != "logical"
        if drop_levels or r_class not in ("factor", "ordered"):
            present = ~np.isnan(values)
            used, values[present] = np.unique(values[present], return_inverse=True)
            levels = [levels[int(i)] for i in used]
        found.append(Annotation(title, values, list(map(label_text, levels))))
    return found


def _colour_schemes(annotations: list[Annotation], given: Any) -> dict[str, Scheme]:
    """Take the caller's colours for each name, or choose R's for the first variable that has it."""
    if is_given(given) and not isinstance(given, Mapping):
        raise TypeError(f"'annotation_colors' must be a dict, not {type(given).__name__}")
    named = given.items() if is_given(given) else ()
    schemes = {label_text(name): _scheme(colours) for name, colours in named}
    count = sum(len(each.levels or ()) for each in annotations)
    pool = list(draw.hcl(15 + 360 * np.arange(count) / count, 100, 75, draw.FARVER))
    ramps: Iterator[str] = itertools.cycle(_RAMPS)
    with seeded_apart(_SEED):
        for name, _, levels in annotations:
            if name in schemes:
                continue
            if levels is None:
                schemes[name] = list(brewer_pal(5, next(ramps))[:4])
                continue
            drawn = np.asarray(sample_int(len(pool), len(levels))) - 1
            schemes[name] = {level: pool[i] for level, i in zip(levels, drawn, strict=True)}
            pool = list(np.delete(pool, drawn, axis=0))
    return schemes


def _scheme(colours: Any) -> Scheme:
    if isinstance(colours, NamedVector) and colours.names is not None:
        colours = colours.to_pandas()
    if isinstance(colours, Mapping | pd.Series):
        return {label_text(level): colour for level, colour in colours.items()}
    return draw.listed(colours)


def _painted(annotation: Annotation, scheme: Scheme) -> tuple[np.ndarray, "Legend"]:
    """Return the RGBA rows of a variable's strip, in which NA is clear, and its legend."""
    name, values, levels = annotation
    present, strip = ~np.isnan(values), np.zeros((len(values), 4))
    if not present.any():
        return strip, draw.Legend(name, strip[:0], [])
    if levels is None:
        ramp = colorRampPalette(list(scheme.values()) if isinstance(scheme, dict) else scheme)
        low, high = values[present].min(), values[present].max()
        margin = (abs(low) or 1) / 1000 * (low == high)
        inner = np.linspace(low - margin, high + margin, SHADES + 1)[1:-1]
        strip[present] = draw.colours(ramp(SHADES))[np.searchsorted(inner, values[present])]
        ends = [f"{high:.4g}", *[""] * (_LEGEND_STEPS - 2), f"{low:.4g}"]
        return strip, draw.Legend(name, draw.colours(ramp(_LEGEND_STEPS)[::-1]), ends)
    used, codes = np.unique(values[present].astype(int), return_inverse=True)
    lacking = [levels[i] for i in used if not isinstance(scheme, dict) or levels[i] not in scheme]
    if lacking or not isinstance(scheme, dict):
        raise ValueError(
            f"Factor levels on variable {name} do not match with annotation_colors: "
            f"give a dict with a colour for each level, including {lacking[0]!r}"
        )
    strip[present] = draw.colours([scheme[levels[i]] for i in used])[codes]
    return strip, draw.Legend(name, draw.colours(list(scheme.values())), list(scheme))


def strips_and_legends(
    sides: list[list[Annotation]], colours: Any
) -> tuple[list[dict[str, np.ndarray]], list["Legend"]]:
    """Paint the annotations of the rows and of the columns. The legends start with the last."""
    schemes = _colour_schemes([*itertools.chain(*sides)], colours)
    strips: list[dict[str, np.ndarray]] = [{}, {}]
    legends = {}
    for side, found in zip(sides, strips, strict=True):
        for annotation in side:
            found[annotation.name], legend = _painted(annotation, schemes[annotation.name])
            if legend.names:  # both sides share one, unless their numbers differ in range
                legends[legend.title, *legend.names] = legend
    return strips, list(legends.values())[::-1]
