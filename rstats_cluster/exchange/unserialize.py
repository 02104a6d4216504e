"""Reads R's serialised stream, as "R Internals" describes it, into `RValue`s.

A part that holds others is read by a generator, which yields a reader for each of them and is
sent what that returns. So no depth of nesting needs recursion.
"""

from collections.abc import Generator, Iterator
from types import GeneratorType
from typing import Any

import numpy as np

from .._rbase.missing import NAN
from .compact import Compact
from .stream_format import (
    CODES,
    DEEPEST,
    HAS_ATTRIBUTES,
    HAS_TAG,
    LATIN1,
    NA_BITS,
    NA_INTEGER,
    PAIRS,
    SHARED,
    TYPES,
    UTF8,
    Code,
    pieces,
)
from .streams import Source, Unsupported, open_source
from .values import NULL, RValue, character

_Reading = Generator[Any, Any, Any]
_DTYPES = {"logical": "i4", "integer": "i4", "double": "f8", "complex": "c16", "raw": "u1"}
_IN_BYTECODE = (
    Code.PAIRLIST,
    Code.LANGUAGE,
    Code.PAIRLIST_WITH_ATTRIBUTES,
    Code.CALL_WITH_ATTRIBUTES,
)


def load_object(stream: Any, most: float) -> RValue:
    """Read what `saveRDS` wrote. The stream cannot hold more than `most` bytes."""
    source, is_workspace = open_source(stream, most)
    if is_workspace:
        raise Unsupported("it is a workspace from save(); open it with read_rda")
    reader = _Reader(source)
    value = reader.object()
    source.finish()
    if isinstance(value, Exception):
        raise value
    return value


def load_workspace(stream: Any, most: float) -> Iterator[tuple[str, RValue | Exception]]:
    """Yield each object that `save` wrote, or why it cannot be read."""
    source, is_workspace = open_source(stream, most)
    if not is_workspace:
        raise Unsupported("it holds one object from saveRDS(); open it with read_rds")
    reader = _Reader(source)
    while (flags := source.integer()) & 0xFF != Code.NULL:
        name = reader.object() if flags & (0xFF | HAS_ATTRIBUTES | HAS_TAG) == 2 | HAS_TAG else None
        if not isinstance(name, RValue) or name.type != "symbol":
            raise ValueError("an object has no name")
        yield name.values, reader.object()
    source.finish()


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._compact = Compact()
        self._shared: list[RValue] = []
        self._problems: list[Exception] = []

    def object(self) -> RValue | Exception:
        """Read a whole object, even past a part that we cannot take, for others may follow."""
        self._problems.clear()
        waiting: list[_Reading] = []
        value: Any = self._item()
        while True:
            if type(value) is GeneratorType:
                if len(waiting) > 20 * DEEPEST:
                    raise RecursionError
                waiting.append(value)
                value = None
            elif not waiting:
                return self._problems[0] if self._problems else value
            try:
                value = waiting[-1].send(value)
            except StopIteration as stop:
                waiting.pop()
                value = stop.value

    def _item(self, flags: int | None = None) -> RValue | _Reading:
        source = self._source
        flags = source.integer() if flags is None else flags
        kind = TYPES.get(code := flags & 0xFF)
        if code == Code.NULL:
            return NULL
        if code == Code.REFERENCE:
            if not 0 < (number := flags >> 8 or source.integer()) <= len(self._shared):
                raise ValueError("a reference to nothing")
            return self._shared[number - 1]
        if code == Code.MISSING_ARGUMENT:
            return RValue("symbol", "")
        if code in SHARED:
            return RValue("environment", code)
        if kind == "symbol":
            self._shared.append(symbol := RValue(kind, self._text(*source.string()) or ""))
            return symbol
        if kind in PAIRS:
            return self._pairs(kind, flags)
        if kind in _DTYPES:
            value = RValue(kind, self._numbers(kind))
        elif kind == "character":
            value = self._texts()
        elif kind in ("builtin", "special"):
            value = RValue(kind, source.text(source.length()).decode("ascii"))
        else:
            return self._container(code, flags)
        if flags & HAS_ATTRIBUTES:
            return self._with_attributes(value)
        return _with_our_na(value)

    def _container(self, code: int, flags: int) -> _Reading:
        value = RValue(TYPES.get(code, "environment"), [])
        if value.type in ("list", "expression"):
            value.values = yield self._items(self._source.length(4))
        elif value.type in ("closure", "promise"):
            if flags & HAS_ATTRIBUTES:
                yield self._with_attributes(value)
            has_scope = bool(flags & HAS_TAG)
            value.values = [NULL] * (not has_scope) + (yield self._items(2 + has_scope))
            return value
        elif code == Code.COMPACT:
            return (yield self._with_attributes(self._expanded((yield self._items(2)))))
        elif code in (Code.NAMESPACE, Code.PACKAGE):
            self._source.integer()
            value.values = code, self._texts()
            self._shared.append(value)
        elif code == Code.ENVIRONMENT:
            self._shared.append(value)
            value.values = code, self._source.integer(), (yield self._items(3))
            return (yield self._with_attributes(value))
        elif value.type in ("externalptr", "weakref"):
            self._shared.append(value)
            value.values = yield self._items(2 * (value.type == "externalptr"))
        elif value.type == "bytecode":
            self._source.length()  # how many parts of the code are repeated
            value.values = [(yield self._bytecode({}))]
        elif value.type != "S4":
            raise ValueError(f"an object of the unknown type {code}")
        return (yield self._with_attributes(value)) if flags & HAS_ATTRIBUTES else value

    def _items(self, count: int) -> _Reading:
        items = []
        for _ in range(count):
            item = self._item()
            items.append(item if type(item) is RValue else (yield item))
        return items

    def _with_attributes(self, value: RValue) -> _Reading:
        pairs = yield self._item()
        if pairs.type == "pairlist":
            value.attributes = dict(
                zip(pairs.attributes["names"].values, pairs.values, strict=True)
            )
        elif pairs is not NULL:
            raise ValueError(f"attributes of type {pairs.type}")
        return value if value.listed("class") == ["integer64"] else _with_our_na(value)

    def _pairs(self, kind: str, flags: int) -> _Reading:
        value = RValue(kind, [])
        names: list[str] = []
        while TYPES.get(flags & 0xFF) in PAIRS:
            if flags & HAS_ATTRIBUTES:
                yield self._with_attributes(RValue(kind) if names else value)
            names.append(_name((yield self._item())) if flags & HAS_TAG else "")
            value.values.append((yield self._item()))
            flags = self._source.integer()
        if flags & 0xFF != Code.NULL:  # only compact forms end otherwise
            value.values.append((yield self._item(flags)))
            names.append("")
        value.attributes["names"] = character(names)
        return value

    def _bytecode(self, repeated: dict[int, Any]) -> _Reading:
        """Return the source of compiled code, which is its first constant."""
        yield self._item()
        constants = []
        for _ in range(self._source.length(4)):
            code = self._source.integer()
            reading = self._bytecode(repeated) if code == CODES["bytecode"] else None
            constants.append((yield reading or self._cells(code, repeated)))
        return _gathered(constants[0]) if constants else NULL

    def _cells(self, code: int, repeated: dict[int, Any]) -> _Reading:
        """Read a constant of compiled code, where calls are chains of cells that may be shared."""
        if code == Code.REPEATED:
            return repeated[self._source.integer()]
        number = None
        if code == Code.TO_BE_REPEATED:
            number, code = self._source.integer(), self._source.integer()
        if code not in _IN_BYTECODE:
            return (yield self._item())
        is_call = code in (Code.LANGUAGE, Code.CALL_WITH_ATTRIBUTES)
        head = RValue("language" if is_call else "pairlist")
        if code not in (Code.LANGUAGE, Code.PAIRLIST):
            yield self._with_attributes(head)
        name = _name((yield self._item()))
        first = _gathered((yield self._cells(self._source.integer(), repeated)))
        cell = head, name, first, (yield self._cells(self._source.integer(), repeated))
        if number is not None:
            repeated[number] = cell
        return cell

    def _numbers(self, kind: str) -> np.ndarray:
        values = self._source.numbers(np.dtype(_DTYPES[kind]))
        if kind not in ("logical", "integer"):
            return values
        missing = values == NA_INTEGER
        values = values != 0 if kind == "logical" else values
        return np.ma.array(values, mask=missing) if missing.any() else values

    def _texts(self) -> RValue:
        return character(self._source.strings(self._source.length(4), self._text))

    def _text(self, flags: int, data: bytes | None) -> str | None:
        if flags & 0xFF != Code.STRING:
            raise ValueError("text was expected")
        if data is None or data.isascii():
            return data if data is None else data.decode("ascii")
        if flags & LATIN1:
            # R takes Latin-1 for its Windows superset, in which five bytes are unassigned.
            return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in data)
        encoding = "utf-8" if flags & UTF8 else self._source.encoding
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            problem = (
                f"the text {data[:40]!r} is not valid {encoding}; convert it in R with iconv()"
            )
            self._problems[1:] = [Unsupported(problem)]
            return data.decode("latin-1")

    def _expanded(self, parts: list[RValue]) -> RValue:
        try:
            return self._compact.expand(*parts)
        except (Unsupported, MemoryError) as problem:
            self._problems[1:] = [problem]
            return RValue("list", [])


def _name(tag: RValue) -> str:
    return tag.values if tag.type == "symbol" else ""


def _gathered(cell: Any) -> RValue:
    """Turn a chain of cells into one call. Its head remembers that, as the chain may recur."""
    if isinstance(cell, RValue):
        return cell
    if not (value := cell[0]).values:
        value.values, names = [], []
        while not isinstance(cell, RValue):
            _, name, item, cell = cell
            names.append(name)
            value.values.append(item)
        value.attributes["names"] = character(names)
    return value


def _with_our_na(x: RValue) -> RValue:
    """R's NA is a signalling NaN, at which NumPy's arithmetic would warn."""
    for piece in pieces(x.values.view(float)) if x.type in ("double", "complex") else ():
        if (missing := np.isnan(piece)).any():
            low_words = piece[missing].view(np.uint64) & 0xFFFF_FFFF
            piece[missing] = np.where(low_words == NA_BITS & 0xFFFF_FFFF, np.nan, NAN)
    return x
