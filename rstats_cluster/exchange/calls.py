"""A result's `call`, which is text here and code in R. Neither is ever evaluated."""

import json
import re
from typing import Any, Self

import numpy as np

from .._rbase.printing.number_format import label_text
from .._rbase.public import public
from .values import ATOMIC, NULL, RValue, character

_NAME = r"[A-Za-z.][\w.]*"
_TIGHT_OPERATORS = ("$", "@", ":", "::", ":::", "^", "/")
_LONGEST_SHOWN = 20


@public
class Call(str):
    """The text of R code from a file, such as a call, with the `code` to write back."""

    code: RValue

    @classmethod
    def of(cls, code: RValue) -> "Call":
        call = cls(_deparse(code))
        call.code = code
        return call

    def __deepcopy__(self, memo: Any) -> Self:
        return self  # pandas copies `attrs` at every step


def parse_call(text: str) -> RValue:
    """Parse nested calls on names and constants. Anything else is kept as one odd name."""
    if isinstance(text, Call):
        return text.code
    text = text.strip()
    call = re.fullmatch(rf"({_NAME})\((.*)\)", text, re.DOTALL)
    if call and (arguments := _split(call[2])) is not None:
        names, items = [""], [RValue("symbol", call[1])]
        for argument in arguments:
            named = re.fullmatch(rf"\s*({_NAME})\s*=(?!=)(.*)", argument, re.DOTALL)
            names.append(named[1] if named else "")
            items.append(parse_call(named[2] if named else argument))
        return RValue("language", items, {"names": character(names)})
    if re.fullmatch(r'"[^"\\]*"', text):
        return character([text[1:-1]])
    if re.fullmatch(r"-?\d+\.?\d*(e[-+]?\d+)?", text):
        return RValue("double", np.array([float(text)]))
    if text in ("TRUE", "FALSE"):
        return RValue("logical", np.array([text == "TRUE"]))
    return NULL if text == "NULL" else RValue("symbol", text)


def _split(text: str) -> list[str] | None:
    """Split at the commas outside brackets and quotes, or return None if brackets do not pair."""
    arguments, depth = [""], 0
    for token in re.findall(r'"(?:[^"\\]|\\.)*"|.', text, re.DOTALL):
        depth += (token in "([{") - (token in ")]}")
        if depth < 0:
            return None
        if token == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += token
    return None if depth else arguments if text.strip() else []


def _deparse(code: RValue) -> str:
    if code.type == "symbol":
        return code.values
    if code.type in ATOMIC and len(code.values) <= _LONGEST_SHOWN:
        texts = [_constant(value, code.type) for value in code.values.tolist()]
        return texts[0] if len(texts) == 1 else f"c({', '.join(texts)})"
    if code.type != "language":
        return "NULL" if code.type == "NULL" else f"<{code.type}>"
    function, *arguments = (
        f"{name} = {_deparse(item)}" if name else _deparse(item)
        for name, item in zip(code.listed("names") or [], code.values, strict=True)
    )
    if function in ("[", "[[") and arguments:
        return f"{arguments[0]}{function}{', '.join(arguments[1:])}{']' * len(function)}"
    if re.fullmatch(r"[-+*/^$@:<>=!&|~]+|%.*%", function) and len(arguments) in (1, 2):
        if len(arguments) == 1:
            return function + arguments[0]
        return (function if function in _TIGHT_OPERATORS else f" {function} ").join(arguments)
    return f"{'' if function == '(' else function}({', '.join(arguments)})"


def _constant(value: object, kind: str) -> str:
    if value is None or value != value:
        return "NA"
    if kind == "character":
        return json.dumps(value, ensure_ascii=False)
    return label_text(value) + "L" * (kind == "integer")
