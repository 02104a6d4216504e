"""Stores every kind of result as this version writes it, for later versions to open.

Run it once for each format version, at the commit that defines it:

    python -m scripts.store_results tests/stored/format_1.zip
"""

import json
import pickle
import sys
import tempfile
import zipfile
from pathlib import Path

import rstats_cluster as rs
from tests.stored.kinds import KINDS, describe, printout


def _record(result) -> str:
    return json.dumps({"contents": describe(result), "printout": printout(result)})


def store(archive: zipfile.ZipFile, scratch: Path) -> None:
    for kind, make in KINDS.items():
        rs.set_seed(1)
        result = make()
        archive.writestr(f"{kind}.pickle", pickle.dumps(result))
        archive.writestr(f"{kind}.pickle.json", _record(result))
        try:
            rs.write_rds(result, scratch)
        except (TypeError, ValueError) as refusal:
            print(f"{kind} has no RDS: {refusal}")
        else:
            archive.write(scratch, f"{kind}.rds")
            archive.writestr(f"{kind}.rds.json", _record(rs.read_rds(scratch)))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(sys.argv[1], "x", zipfile.ZIP_DEFLATED) as archive,
    ):
        store(archive, Path(folder) / "result.rds")
