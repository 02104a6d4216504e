"""The cases under `reference_outputs/`."""

import json
import platform
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def stored_cases(topic):
    """Parametrise a test by `case` and `inputs`, for `assert_replays`."""
    stored = json.loads((ROOT / "reference_outputs" / f"{topic}.json").read_text("utf-8"))
    cases = [
        pytest.param(case, stored["inputs"], id=case["code"], marks=_marks(case["code"]))
        for case in stored["cases"]
    ]
    return pytest.mark.parametrize(("case", "inputs"), cases)


def _marks(code):
    if "minkowski" in code and (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        return [pytest.mark.xfail(reason="another `pow` than the reference's", strict=False)]
    return []
