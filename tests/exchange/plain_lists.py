"""A check for results that R gives no class, and so have no place in `samples.py`."""

import rstats_cluster as rs

_EXCHANGE = """{{
  grDevices::pdf(NULL); theirs <- {code}; grDevices::dev.off()
  saveRDS(theirs, file.path(folder, "theirs.rds"))
  identical(readRDS(file.path(folder, "ours.rds")), theirs)
}}"""


def assert_crosses(r, folder, ours, code, **variables):
    """R reads `ours` as just what its `code` gives, and we read R's as equal to `ours`."""
    rs.write_rds(ours, folder / "ours.rds")
    case, _ = r.record(_EXCHANGE.format(code=code), False, folder=str(folder), **variables)
    assert case["value"]["data"] == "1"
    assert rs.all_equal(rs.read_rds(folder / "theirs.rds"), ours, tolerance=0)
