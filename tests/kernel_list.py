"""A pytest plugin that notes which kernels the tests call: those are what a release ships.

Releases are also built where there is no R, so the tests that need it run after the check.
"""

import pytest

CHECK = "test_the_tests_without_r_reach_every_kernel"

_called = set()


def pytest_collection_modifyitems(config, items):
    whole_suite = config.args_source == config.ArgsSource.TESTPATHS and not any(
        config.getoption(name, None)
        for name in ("keyword", "markexpr", "deselect", "ignore_glob", "lf")
    )
    items.sort(key=lambda item: 2 if "r" in item.fixturenames else item.name == CHECK)
    for item in items:
        if item.name == CHECK and not whole_suite:
            item.add_marker(pytest.mark.skip(reason="needs the whole suite"))


def pytest_sessionstart():
    """Some kernels are first called while the tests are collected."""
    from rstats_cluster._runtime.kernel import Kernel

    compile_kernel = Kernel.compile

    def note(kernel, signature):
        _called.add(kernel)
        return compile_kernel(kernel, signature)

    Kernel.compile = note


@pytest.fixture
def called_kernels():
    return _called
