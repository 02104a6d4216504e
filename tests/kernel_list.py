"""A pytest plugin that notes which kernels the tests call: those are what a release ships.

Releases are also built where there is no R, so a run of the whole suite fails if only tests that
need R reach a kernel. Such a run has a process for each core, whose notes are put together here.
"""

import ast
import inspect
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "rstats_cluster"

_called = set()
_called_without_r = set()
_unreached_by_workers = []


def definitions(*decorators):
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if any(ast.unparse(each) in decorators for each in getattr(node, "decorator_list", ())):
                yield file, node


def unreached(kernels):
    """Name the package's kernels that are neither among these nor called by them."""
    functions = [kernel.py_func for kernel in kernels]
    for function in functions:
        used = inspect.getclosurevars(function)
        values = [*used.nonlocals.values(), *used.globals.values()]
        values += [
            vars(each).get(name)
            for each in values
            if inspect.ismodule(each)
            for name in function.__code__.co_names
        ]
        functions += {each.py_func for each in values if hasattr(each, "py_func")} - set(functions)
    reached = {(Path(f.__code__.co_filename), f.__code__.co_firstlineno) for f in functions}
    return {
        f"{file.relative_to(PACKAGE).as_posix()}: {node.name}"
        for file, node in definitions("kernel")
        if (file, node.decorator_list[0].lineno) not in reached
    }


def _is_whole_suite(config):
    return config.args_source == config.ArgsSource.TESTPATHS and not any(
        config.getoption(name, None)
        for name in ("keyword", "markexpr", "deselect", "ignore_glob", "lf", "collectonly")
    )


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """A few tests are done before more processes would have started."""
    return None if _is_whole_suite(config) else 0


def pytest_collection_modifyitems(items):
    """A process sees only a kernel's first call, so the tests that need R go last."""
    items.sort(key=lambda item: "r" in item.fixturenames)


def pytest_sessionstart():
    """Some kernels are first called while the tests are collected."""
    from rstats_cluster._runtime.kernel import Kernel

    compile_kernel = Kernel.compile

    def note(kernel, signature):
        _called.add(kernel)
        return compile_kernel(kernel, signature)

    Kernel.compile = note


def pytest_runtest_teardown(item):
    if "r" not in item.fixturenames:
        _called_without_r.update(_called)


def pytest_testnodedown(node, error):
    if error is None:
        _unreached_by_workers.append(node.workeroutput["unreached"])


def pytest_sessionfinish(session):
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["unreached"] = unreached(_called_without_r)
    elif _is_whole_suite(config) and session.exitstatus == pytest.ExitCode.OK:
        for name in sorted(unreached(_called_without_r).intersection(*_unreached_by_workers)):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
            config.get_terminal_writer().line(
                f"\nFAILED: no test without R reaches {name}. Add a stored case.", red=True
            )


@pytest.fixture
def called_kernels():
    return _called
