"""Replays a recorded line of R in Python, by the documented mechanical rule."""

import contextlib
import io
import itertools
import operator
import re
import warnings
from collections.abc import Mapping

import numpy as np

import rstats_cluster as rs

from .compare import assert_same
from .values import to_python

_R_SYNTAX = {
    "{": lambda *values: values[-1],
    "(": lambda value: value,
    "$": operator.getitem,
    "+": operator.add,
    "-": lambda left, right=None: -left if right is None else left - right,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "abs": np.abs,
    "sqrt": np.sqrt,
    "identity": lambda value: value,
}


def evaluate(node, variables):
    if "value" in node:
        return to_python(node["value"])
    if "name" in node:
        name = node["name"]
        if name in variables:
            return variables[name]
        return getattr(rs, name.replace(".", "_"), None) or rs.data(name)
    values = [evaluate(argument, variables) for argument in node["arguments"]]
    if node["call"] == "<-":
        variables[values[0]] = values[1]
        return values[1]
    function = _R_SYNTAX.get(node["call"]) or getattr(rs, node["call"].replace(".", "_"))
    pairs = list(zip(node["keywords"] or [""] * len(values), values, strict=True))
    return function(
        *[value for keyword, value in pairs if not keyword],
        **{keyword.replace(".", "_"): value for keyword, value in pairs if keyword},
    )


def key_phrase(message):
    """R's message up to where it starts to list details."""
    return re.split(r' \(|: |\n|(?<=one of) ["\']', message.strip())[0]


def _without_echoes(messages):
    """R repeats some warnings for every cell; Python shows a repeated warning only once."""
    return [next(run) for _, run in itertools.groupby(messages, key_phrase)]


def assert_replays(case, inputs, compare=assert_same):
    """Check the value, printout, warnings, error and random stream against R's."""
    variables = {name: to_python(value) for name, value in dict(inputs).items()}
    rs.set_seed(0, sample_kind="default")
    value = error = None
    with (
        warnings.catch_warnings(record=True) as caught,
        contextlib.redirect_stdout(io.StringIO()) as printed,
    ):
        warnings.simplefilter("error")
        warnings.simplefilter("always", rs.RWarning)
        try:
            value = evaluate(case["replay"], variables)
        except (ValueError, TypeError) as raised:
            if "error" not in case:
                raise
            error = str(raised)

    messages = [str(warning.message) for warning in caught]
    ours = _without_echoes(m for m in messages if key_phrase(m) != case.get("chance_warning"))
    theirs = _without_echoes(case["warnings"])
    if "error" in case:
        assert error is not None, f"R stops with: {case['error']}"
        ours.append(error)
        theirs.append(case["error"])
    else:
        compare(value, case["value"])
        assert len(ours) == len(theirs), f"{ours} != {theirs}"
        if case["print"]:
            if isinstance(value, Mapping) and value.get("call") is not None:
                value["call"] = "CALL"
            with contextlib.redirect_stdout(printed):
                rs.print_r(value)
        assert printed.getvalue().splitlines() == case["printed"]
    if not case.get("any_message"):
        assert len(ours) == len(theirs), f"{ours} != {theirs}"
        for text, message in zip(ours, theirs, strict=True):
            assert text.startswith(key_phrase(message)), f"{text!r} != {message!r}"
    assert_same(rs.runif(2), case["next_draws"], "the random stream afterwards")
