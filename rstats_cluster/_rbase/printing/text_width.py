"""Text as R shows it in a UTF-8 terminal: escaped, and measured in columns."""

import unicodedata

_ESCAPES = {
    "\\": r"\\",
    "\a": r"\a",
    "\b": r"\b",
    "\f": r"\f",
    "\n": r"\n",
    "\r": r"\r",
    "\t": r"\t",
    "\v": r"\v",
}
_UNPRINTABLE = {"Cc", "Cn", "Cs", "Zl", "Zp"}
_ZERO_WIDTH = {"Cf", "Me", "Mn"}


def escape(text: str) -> str:
    """Spell out backslashes and the characters that cannot be shown."""
    if text.isprintable() and "\\" not in text:
        return text
    return "".join(map(_escape_character, text))


def quoted(text: str) -> str:
    return '"' + escape(text).replace('"', r"\"") + '"'


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_character_width, text))


def pad(text: str, width: int, right: bool) -> str:
    """Fill out to `width` columns, with the text at the right or the left."""
    spaces = " " * (width - width_of(text))
    return spaces + text if right else text + spaces


def _escape_character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if unicodedata.category(character) not in _UNPRINTABLE:
        return character
    code = ord(character)
    if code < 0x80:
        return f"\\{code:03o}"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{{{code:06x}}}"


def _character_width(character: str) -> int:
    if unicodedata.category(character) in _ZERO_WIDTH and character != "\N{SOFT HYPHEN}":
        return 0
    # The vowels and final consonants of decomposed Korean join the letter before them.
    if "\u1160" <= character <= "\u11ff":
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
