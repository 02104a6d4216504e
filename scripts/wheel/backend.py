"""Hatchling's backend, with the package's dependencies at hand for all but editable builds."""

import tomllib
from pathlib import Path

from hatchling.build import *  # noqa: F403


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    return tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
