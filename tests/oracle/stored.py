"""The cases under `reference_outputs/`."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def stored_cases(topic):
    """Parametrise a test by `case` and `inputs`, for `assert_replays`."""
    stored = json.loads((ROOT / "reference_outputs" / f"{topic}.json").read_text("utf-8"))
    cases = [pytest.param(case, stored["inputs"], id=case["code"]) for case in stored["cases"]]
    return pytest.mark.parametrize(("case", "inputs"), cases)
