"""Puts compiled kernels in a wheel: those of everyday calls, or the folder of a release."""

import os
import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import sys_tags


class KernelHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        kernels = os.environ.get("RSTATS_CLUSTER_KERNELS") or self._compile_everyday()
        build_data["force_include"][kernels] = "rstats_cluster/_runtime/shipped"
        build_data["pure_python"] = False
        # The kernels link to nothing until they are loaded, so any system that runs Numba will do.
        tags = [tag for tag in sys_tags() if "manylinux_2_17" in tag.platform] or sys_tags()
        build_data["tag"] = str(next(iter(tags)))

    def _compile_everyday(self) -> str:
        self._folder = tempfile.TemporaryDirectory()  # it lasts as long as the build
        # Not by PYTHONPATH, from which pip drops a checkout that is also installed as editable.
        command = [sys.executable, "-m", "scripts.wheel.compile_everyday", self._folder.name]
        subprocess.run(command, cwd=self.root, check=True)
        return self._folder.name
