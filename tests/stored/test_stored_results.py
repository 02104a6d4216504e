"""What earlier versions stored still opens whole. `scripts/store_results.py` wrote the archives."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest

import rstats_cluster as rs

from .kinds import describe, printout

FILES = [
    pytest.param(archive, name, id=f"{archive.stem}-{name}")
    for archive in sorted(Path(__file__).parent.glob("format_*.zip"))
    for name in zipfile.Path(archive).root.namelist()
    if not name.endswith(".json")
]


def _spell_out_parameters(record, of_pickle):
    """Format 1 left this list unconverted, so only the pickle's record says what it holds."""
    ours, theirs = (each["contents"] for each in (record, of_pickle))
    if "attrs" in ours:
        ours, theirs = ours["attrs"]["items"], theirs["attrs"]["items"]
    assert ours["parameters"] == {"class": "RValue"}
    ours["parameters"] = theirs["parameters"]


def opened(archive, name, folder):
    with zipfile.ZipFile(archive) as files:
        file = Path(files.extract(name, folder))
        record = json.loads(files.read(f"{name}.json"))
        if name.startswith("decostand") and file.suffix == ".rds":
            _spell_out_parameters(record, json.loads(files.read(f"{file.stem}.pickle.json")))
    return rs.read_rds(file) if file.suffix == ".rds" else pickle.loads(file.read_bytes()), record


def assert_holds(now, then, path="result"):
    """A later version may add parts, but lose or alter none."""
    if isinstance(then, dict):
        assert isinstance(now, dict), path
        assert [name for name in now if name in then] == list(then), path
        for name, part in then.items():
            assert_holds(now[name], part, f"{path}.{name}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for position, (ours, part) in enumerate(zip(now, then, strict=True)):
            assert_holds(ours, part, f"{path}[{position}]")
    else:
        assert now == then, path


@pytest.mark.parametrize(("archive", "name"), FILES)
def test_opens_whole(archive, name, tmp_path):
    result, record = opened(archive, name, tmp_path)
    assert_holds(describe(result), record["contents"])
    assert printout(result) == record["printout"]
