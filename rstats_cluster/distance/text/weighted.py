"""Edit distances with any costs, by Wagner and Fischer's table."""

from typing import Any, NamedTuple

import numpy as np

from ..._runtime.kernel import inline, kernel


class Costs(NamedTuple):
    deletion: float = 1.0
    insertion: float = 1.0
    substitution: float = 1.0
    transposition: float = 1.0


class Rules(NamedTuple):
    transposes: bool
    keeps_matches: bool  # even where rounding makes another way a bit cheaper


def weighted_edits(
    x: list[Any], y: list[Any], costs: Costs, method: str, stop: np.ndarray
) -> np.ndarray:
    """Price turning each string of `x` into each of `y`. Setting `stop` abandons the work."""
    out = np.empty((len(x), len(y)))
    table = np.empty((3, max(map(len, y)) + 1))
    rules = Rules(transposes=method == "osa", keeps_matches=method == "adist")
    _price_all(*_joined(x), *_joined(y), costs, rules, table, stop, out)
    return out


def _joined(texts: list[Any]) -> tuple[np.ndarray, np.ndarray]:
    """Return the strings' codes end to end, and where each string starts."""
    if isinstance(texts[0], bytes):
        codes = np.frombuffer(b"".join(texts), np.uint8)
    else:
        codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    return codes.astype(np.uint32), np.cumsum([0, *map(len, texts)])


@kernel
def _price_all(
    x: np.ndarray,
    x_starts: np.ndarray,
    y: np.ndarray,
    y_starts: np.ndarray,
    costs: Costs,
    rules: Rules,
    table: np.ndarray,
    stop: np.ndarray,
    out: np.ndarray,
) -> None:
    for i in range(len(out)):
        source = x[x_starts[i] : x_starts[i + 1]]
        for j in range(out.shape[1]):
            target = y[y_starts[j] : y_starts[j + 1]]
            out[i, j] = _price(source, target, costs, rules, table, stop)


@inline
def _price(
    source: np.ndarray,
    target: np.ndarray,
    costs: Costs,
    rules: Rules,
    table: np.ndarray,
    stop: np.ndarray,
) -> float:
    """`table` holds the last three rows, for the prefixes of `source` that end at i − 2 to i."""
    for j in range(len(target) + 1):
        table[0, j] = j * costs.insertion
    for i in range(1, len(source) + 1):
        if stop[0]:  # one pair of long strings can take minutes
            break
        row, above, second_above = table[i % 3], table[(i + 2) % 3], table[(i + 1) % 3]
        row[0] = price = i * costs.deletion
        for j in range(1, len(target) + 1):
            matches = source[i - 1] == target[j - 1]
            diagonal = above[j - 1] + (0.0 if matches else costs.substitution)
            other = min(above[j] + costs.deletion, diagonal)
            if (
                rules.transposes
                and min(i, j) > 1
                and source[i - 1] == target[j - 2]
                and source[i - 2] == target[j - 1]
            ):
                other = min(other, second_above[j - 2] + costs.transposition)
            price = min(price + costs.insertion, other)
            row[j] = price = diagonal if matches & rules.keeps_matches else price
    return table[len(source) % 3, len(target)]
