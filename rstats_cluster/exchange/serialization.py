"""Translates between R's serialised stream and `RValue`, on the `rdata` package."""

import struct
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np

from .._rbase.missing import NAN, is_nan_proper
from .._rbase.printing.number_format import label_text
from .._runtime.memory import require_memory
from .._runtime.progress import Progress
from .dendrograms import nested
from .values import NULL, RValue, character

try:
    from rdata import parser
    from rdata.parser._xdr import ParserXDR
    from rdata.unparser import UnparserXDR
except ImportError as error:
    raise ImportError('RDS files need rdata: pip install "rstats_cluster[rds]"') from error

Type, Flags = parser.RObjectType, parser.CharFlags

_TYPES = {
    "logical": Type.LGL,
    "integer": Type.INT,
    "double": Type.REAL,
    "character": Type.STR,
    "list": Type.VEC,
}
_NAMES = {kind: name for name, kind in _TYPES.items()} | {
    Type.CLO: "closure",
    Type.CPLX: "complex",
    Type.ENV: "environment",
    Type.EXPR: "expression",
    Type.EXTPTR: "externalptr",
    Type.LIST: "pairlist",
}
_NA_BITS, _NAN_BITS = 0x7FF0_0000_0000_07A2, 0x7FF8_0000_0000_0000
_HEADER = parser.RVersions(3, 0x040503, 0x030500), parser.RExtraInfo("UTF-8")
_INT, _TEXT_HEAD = struct.Struct(">i"), struct.Struct(">ii")
_ASCII_TEXT, _UTF8_TEXT = (flag.value << 12 | Type.CHAR.value for flag in (Flags.ASCII, Flags.UTF8))
# Long vectors pass through the processor's cache in pieces, so that none is ever held twice.
_PIECE = 2**16


class Unsupported(ValueError):
    """The stream is sound, but holds something that we cannot take."""


def load(stream: BinaryIO) -> RValue:
    start = stream.read(2)
    if start == b"X\n":
        reader = _Reader(stream)
        data = reader.parse_all()
        if stream.read(1):  # this also makes a compressed stream verify its checksum
            raise ValueError("more data follows the object")
    elif start in (b"A\n", b"A\r", b"B\n"):
        data = parser.parse_data(start + stream.read(), expand_altrep=False, extension=".rds")
    elif start == b"RD":
        raise Unsupported("it is a workspace from save(); write one object with saveRDS()")
    else:
        raise Unsupported("unknown input format: it is not an RDS file, as saveRDS() writes them")
    # An R session in the C locale calls its text ASCII, whatever the bytes are.
    ascii_only = data.extra.encoding in (None, "ANSI_X3.4-1968", "ASCII", "US-ASCII")
    return _decode(data.object, "utf-8" if ascii_only else data.extra.encoding)


def dump(value: RValue, stream: BinaryIO) -> None:
    _Writer(stream).unparse_r_data(parser.RData(*_HEADER, _encode(value)))


def _pieces(array: np.ndarray, label: str | None = None) -> Iterator[np.ndarray]:
    if len(array) <= _PIECE:
        yield array
        return
    with Progress(label, len(array)) as progress:
        for start in range(0, len(array), _PIECE):
            yield array[start : start + _PIECE]
            progress.reach(start)


class _Reader(ParserXDR):
    """Reads from a stream, where its base would hold four copies of a large dist."""

    def __init__(self, stream: BinaryIO) -> None:
        super().__init__(b"", expand_altrep=False, altrep_constructor_dict={})
        self.file = stream
        self._put_back: list[int] = []

    def parse_string(self, length: int) -> bytes:
        data = self.file.read(length)
        if len(data) != length:
            raise EOFError
        return data

    def parse_int(self) -> int:
        return self._put_back.pop() if self._put_back else _INT.unpack(self.parse_string(4))[0]

    def _parse_vector_value(self, *references: Any) -> list[Any]:
        """Take a short cut for text, of which a table may hold millions of pieces."""
        items = []
        for _ in range(self.parse_int()):
            flags = self.parse_int()
            if flags == _ASCII_TEXT:
                items.append(self.parse_string(self.parse_int()).decode("ascii"))
            else:
                self._put_back.append(flags)
                items.append(self.parse_R_object(*references))
        return items

    def _parse_array_values(self, dtype: Any, length: int) -> np.ndarray:
        if length == -1:
            raise Unsupported("it holds a vector of more than 2147483647 values")
        stored = np.dtype(dtype).newbyteorder(">")
        require_memory(length * stored.itemsize, "a vector in the file", "save a smaller object")
        array = np.empty(length, dtype)
        for piece in _pieces(array, "read_rds"):
            piece[:] = np.frombuffer(self.parse_string(piece.nbytes), stored)
        return array


class _Writer(UnparserXDR):
    """Writes numbers in pieces, with R's bits for NA, and takes text as it is."""

    def unparse_r_object(self, obj: Any) -> None:
        if obj is None:
            self.file.write(_TEXT_HEAD.pack(Type.CHAR.value, -1))
        elif not isinstance(obj, str):
            super().unparse_r_object(obj)
        elif "\0" in obj:
            raise ValueError(f"embedded nul in string: R cannot hold {obj!r:.60}")
        else:
            data, flags = obj.encode(), _ASCII_TEXT if obj.isascii() else _UTF8_TEXT
            self.file.write(_TEXT_HEAD.pack(flags, len(data)) + data)

    def unparse_int(self, value: int) -> None:
        self.file.write(_INT.pack(value))

    def _unparse_array_values_raw(self, array: np.ndarray) -> None:
        for piece in _pieces(array, "write_rds"):
            stored = piece.astype(piece.dtype.newbyteorder(">"))
            if piece.dtype == float and (missing := np.isnan(piece)).any():
                proper = is_nan_proper(piece[missing])
                stored.view(">u8")[missing] = np.where(proper, _NAN_BITS, _NA_BITS)
            self.file.write(stored.tobytes())


def _decode(node: Any, encoding: str) -> RValue:
    node = node.referenced_object or node
    kind, values = node.info.type, node.value
    if kind is Type.NILVALUE:
        return NULL
    if kind is Type.MISSINGARG:
        return RValue("symbol", "")
    if kind is Type.SYM:
        return RValue("symbol", _text(values, encoding))
    if kind is Type.LANG:
        names, items = zip(*_pairs(node, encoding), strict=True)
        return RValue("language", list(items), {"names": character(names)})
    if kind is Type.ALTREP:
        expanded = _expanded(values[0], values[1], encoding)
        return RValue(expanded.type, expanded.values, dict(_pairs(values[2], encoding)))
    if kind is Type.VEC:
        values = [_decode(item, encoding) for item in values]
    elif kind is Type.STR:
        values = character(_text(item, encoding) for item in values).values
    elif kind is Type.REAL:
        _adopt_missing(values)
    elif kind not in (Type.INT, Type.LGL):
        return RValue(_NAMES.get(kind, kind.name))
    return RValue(_NAMES[kind], values, dict(_pairs(node.attributes, encoding)))


def _pairs(node: Any, encoding: str) -> list[tuple[str, RValue]]:
    pairs = []
    while node is not None and node.info.type is not Type.NILVALUE:
        name = "" if node.tag is None else _decode(node.tag, encoding).values
        pairs.append((name, _decode(node.value[0], encoding)))
        node = node.value[1]
    return pairs


def _text(node: Any, encoding: str) -> str | None:
    if isinstance(node, str):
        return node
    if node.value is None:
        return None
    if node.info.gp & Flags.LATIN1.value:
        # R takes Latin-1 for its Windows superset, in which five bytes are unassigned.
        return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in node.value)
    encoding = "utf-8" if node.info.gp & Flags.UTF8.value else encoding
    try:
        return node.value.decode(encoding)
    except (UnicodeError, LookupError):
        raise Unsupported(
            f"the text {node.value[:40]!r} is not valid {encoding}; convert it in R with iconv()"
        ) from None


def _adopt_missing(values: np.ndarray) -> None:
    """R's NA is a signalling NaN, at which NumPy's arithmetic would warn."""
    for piece in _pieces(values):
        if (missing := np.isnan(piece)).any():
            low_words = piece[missing].view(np.uint64) & 0xFFFF_FFFF
            piece[missing] = np.where(low_words == _NA_BITS & 0xFFFF_FFFF, np.nan, NAN)


def _expanded(description: Any, state: Any, encoding: str) -> RValue:
    """Spell out a compact form. `rdata` shortens ``n:1``, and spells numbers unlike R."""
    form = _decode(description.value[0], encoding).values
    if form in ("compact_intseq", "compact_realseq"):
        length, first, step = map(int, state.value)
        require_memory(16 * length, "a sequence in the file", "save a smaller object")
        values = np.arange(first, first + length * step, step)
        if form == "compact_intseq":
            return RValue("integer", values)
        return RValue("double", values.astype(float))
    if form.startswith("wrap_"):
        return _decode(state.value[0], encoding)
    if form == "deferred_string":
        numbers = _decode(state.value[0], encoding).values
        texts = character(None if x is None or x != x else label_text(x) for x in numbers.tolist())
        if numbers.dtype == float:
            texts.values[is_nan_proper(numbers)] = "NaN"
        return texts
    raise Unsupported(f'it holds a vector in the private form "{form}" of an R package')


def _node(
    kind: Any, value: Any, attributes: Any = None, tag: Any = None, is_object: bool = False
) -> Any:
    info = parser.RObjectInfo(kind, is_object, attributes is not None, tag is not None, 0, 0)
    return parser.RObject(info, value, attributes, tag)


def _encode(value: RValue) -> Any:
    if value.type == "dendrogram":
        value = nested(value.values)
    values = value.values
    if value.type == "NULL":
        return _node(Type.NILVALUE, None)
    if value.type == "language":
        return _chain(Type.LANG, list(zip(value.listed("names") or [], values, strict=True)))
    if value.type not in _TYPES:
        # Only a call can hold a function or the like, and then its place is merely marked.
        name = values if value.type == "symbol" else f"<{value.type}>"
        return _node(Type.SYM, name or " ")
    if value.type == "list":
        values = [_encode(item) for item in values]
    elif len(values) >= 2**31:
        raise ValueError(f"cannot write a vector of {len(values):,} values: the most is 2147483647")
    attributes = _chain(Type.LIST, list(value.attributes.items())) if value.attributes else None
    return _node(_TYPES[value.type], values, attributes, is_object="class" in value.attributes)


def _chain(kind: Any, pairs: list[tuple[str, RValue]]) -> Any:
    """Link named values into a pairlist, whose first cell is of this `kind`."""
    node = _encode(NULL)
    for name, value in reversed(pairs):
        tag = _node(Type.SYM, name) if name else None
        node = _node(Type.LIST, (_encode(value), node), tag=tag)
    node.info.type = kind
    return node
