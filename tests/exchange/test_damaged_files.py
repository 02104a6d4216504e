"""A damaged file is read or refused, quickly, and never allocates what it merely claims to hold."""

import gzip
import random
import struct
import tracemalloc
import warnings

import pytest
from hypothesis import settings

import rstats_cluster as rs
from tests.exchange.objects import FILES, stored

HEADER = b"X\n" + struct.pack(">3i", 2, 0x040503, 0x020300)
MOST = 2**31 - 1
# Types, flags, lengths and positions that mean something.
WORDS = [*range(26), *range(238, 256), -1, -2, -(2**31), MOST, 2**24, 0x1FF, 0x213, 0x20D, 0x402]


def integers(*values):
    return struct.pack(f">{len(values)}i", *values)


def mutated(content, rng):
    content = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, other = rng.randrange(len(content)), rng.randrange(len(content))
        at = max(content.find(b"\0\0", at), 0) if rng.random() < 0.8 else at
        match rng.randrange(5):
            case 0 | 1:
                content[at : at + 4] = integers(rng.choice(WORDS))
            case 2:
                content[other] ^= 1 << rng.randrange(8)
            case 3:
                content[at + 3 : at + 4] = bytes([rng.choice([0, 1, 2, 3, 10, 13, 14, 16, 19])])
            case 4:
                content[at : at + 8] = content[other : other + 8]
    return bytes(content)


def test_mutated_files(tmp_path):
    """The thorough profile of Hypothesis makes this run longer too."""
    file, rng, seeds = tmp_path / "x.rds", random.Random(0), []
    for name in "anything", "results", "data":
        for value in stored(name).values():
            rs.write_rds(value, file, compress=False)
            seeds.append((rs.read_rds, file.read_bytes()))
    for path in [*sorted(FILES.glob("samples/*")), FILES / "converted.rds", FILES / "anything.rds"]:
        seeds.append((rs.read_rds, gzip.decompress(path.read_bytes())))
    seeds.append((rs.read_rda, gzip.decompress((FILES / "workspace.rda").read_bytes())))
    seeds.append((rs.read_rda, (FILES / "workspace_ascii.rda").read_bytes()))
    outcomes = set()
    for read, content in seeds * (settings().max_examples // 12):
        file.unlink()  # overwriting makes some file systems wait for the disk
        file.write_bytes(mutated(content, rng))
        with warnings.catch_warnings(action="ignore", category=rs.RWarning):
            try:
                read(file)
                outcomes.add("read")
            except ValueError as error:
                outcomes.add(str(error).partition(" '")[0])
            except MemoryError as error:
                outcomes.add("cannot read" if "save a smaller object" in str(error) else error)
    assert outcomes == {"read", "cannot read"}


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("body", "message"),
    [
        *((integers(kind, MOST), "truncated") for kind in (10, 13, 14, 15, 16, 19, 24)),
        (integers(16, 1, 9, MOST), "truncated"),
        (integers(14, -1, 2**20, 0), "more than 2147483647 values"),
        (integers(14, -5), "negative length"),
        (integers(21, MOST), "truncated"),
        (integers(255 | 7 << 8), "reference to nothing"),
        (integers(19, 1) * 3000 + integers(254), "too deeply"),
    ],
    ids=lambda value: value[:16].hex() if isinstance(value, bytes) else None,
)
def test_absurd_claims(tmp_path, body, message, compress):
    (file := tmp_path / "x.rds").write_bytes(compress(HEADER + body))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            rs.read_rds(file)
        assert tracemalloc.get_traced_memory()[1] < 2**25
    finally:
        tracemalloc.stop()


def test_endless_nesting(tmp_path):
    (file := tmp_path / "x.rds").write_bytes(gzip.compress(HEADER + integers(19, 1) * 10**6))
    with pytest.raises(ValueError, match="too deeply"):
        rs.read_rds(file)


def test_a_sequence_too_long_to_spell_out(tmp_path):
    name = b"compact_realseq"
    description = integers(2, 1, 9, len(name)) + name + integers(254)
    state = integers(14, 3) + struct.pack(">3d", 2**50, 1, 1)
    (file := tmp_path / "x.rds").write_bytes(
        HEADER + integers(238) + description + state + integers(254)
    )
    with pytest.raises(MemoryError, match="a sequence in the file"):
        rs.read_rds(file)
