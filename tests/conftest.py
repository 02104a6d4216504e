import contextlib
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

# R may need a newer C++ library than the system's, and the first one that is loaded stays.
with contextlib.suppress(Exception):
    import rpy2.rinterface  # noqa: F401

pytest.register_assert_rewrite("tests.oracle")

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=2000)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _as_many_threads_as_asked():
    """A small machine must still test how work is cut up for a large one."""
    from rstats_cluster._runtime import options

    options.settings.cores = 1024


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_is_heard():
    """A shell starts a background job with Ctrl-C ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def r():
    """Live R. Without it the test skips, or fails if REQUIRE_R is set."""
    try:
        from tests.oracle.live import LiveR

        return LiveR()
    except Exception as error:
        if os.environ.get("REQUIRE_R"):
            raise
        pytest.skip(f"needs R with jsonlite, and rpy2 ({error})")


def pytest_configure(config):
    config.addinivalue_line("markers", "live: runs R")


def pytest_itemcollected(item):
    if "r" in item.fixturenames:
        item.add_marker("live")


@pytest.fixture(autouse=True)
def _count_agreed_cases(request):
    """The count goes in the test's report, which reaches the summary from any process."""
    if "r" not in request.fixturenames:
        yield
        return
    session = request.getfixturevalue("r")
    before = session.checked
    yield
    request.node.user_properties.append(("agreed", session.checked - before))


def pytest_terminal_summary(terminalreporter):
    passed = {report.nodeid for report in terminalreporter.getreports("passed")}
    agreed = sum(
        dict(report.user_properties).get("agreed", 0)
        for report in terminalreporter.getreports("")
        if report.nodeid in passed
    )
    if agreed:
        terminalreporter.line(f"{agreed:,} generated cases agreed with live R")
