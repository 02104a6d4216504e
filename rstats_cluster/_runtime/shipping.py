"""Turns a kernel cache into the folders that a wheel holds. Only builds import this."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import product, repeat
from multiprocessing import get_context
from pathlib import Path

from .cache import folder_name, read_entry, write_entry
from .machine_code import Cpu, assemble


def ship(cached: Path, levels: Iterable[Cpu], target: Path) -> None:
    """Write each kernel of a cache folder for each level, which this CPU need not have."""
    jobs = list(product(cached.iterdir(), levels))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        list(pool.map(_ship_entry, jobs, repeat(target)))


def _ship_entry(job: tuple[Path, Cpu], target: Path) -> None:
    path, level = job
    entry, folder = read_entry(path), folder_name(level)
    if entry.kernel.startswith("rstats_cluster.") and "[tests." not in entry.kernel:
        code = entry.code if path.parent.name == folder else assemble(entry.program, level)
        program = entry.program._replace(bitcode=b"")
        write_entry(target / folder / path.name, entry._replace(program=program, code=code))
