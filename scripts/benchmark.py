"""Times the package beside its peers, checks that the answers agree, and prints a table.

    python scripts/benchmark.py                 # every row
    python scripts/benchmark.py hclust Lloyd    # the rows whose names contain these words
    python scripts/benchmark.py --publish       # also rewrite docs/performance.md and its chart

It needs the `bench` extra and R. Rows are registered by the modules in `scripts/benchmarks/`.
"""

import argparse
import importlib
import pkgutil
import sys
import warnings

import benchmarks
from benchmarks import report
from benchmarks.harness import FAMILIES, measure


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("words", nargs="*", help="run the rows whose names contain any of these")
    parser.add_argument("--list", action="store_true", help="only list the rows")
    parser.add_argument("--publish", action="store_true", help="write these rows to the manual")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    for module in pkgutil.iter_modules(benchmarks.__path__):
        importlib.import_module(f"benchmarks.{module.name}")

    every_row = [row for family in FAMILIES for row in family()]
    rows = [row for row in every_row if any(w in row.name for w in arguments.words or [""])]
    if arguments.list or not rows:
        print(*(row.name for row in rows or every_row), sep="\n")
        return not rows
    print(report.HEADER, flush=True)
    results = []
    for row in rows:
        results.append(measure(row))
        print(report.line(results[-1]), flush=True)
    if not all(result.agrees for result in results):
        print("Some answers disagree.", file=sys.stderr)
        return 1
    if arguments.publish:
        report.publish(results, [row.name for row in every_row])
    return 0


if __name__ == "__main__":
    sys.exit(main())
