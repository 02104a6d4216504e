import contextlib
import os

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

_SESSION = pytest.StashKey()


@pytest.fixture(scope="session", autouse=True)
def _as_many_threads_as_asked():
    """A small machine must still test how work is cut up for a large one."""
    from rstats_cluster._runtime import options

    options.settings.cores = 1024


@pytest.fixture(scope="session")
def r(pytestconfig):
    """Live R. Without it the test skips, or fails if REQUIRE_R is set."""
    try:
        from tests.oracle.live import LiveR

        pytestconfig.stash[_SESSION] = LiveR()
    except Exception as error:
        if os.environ.get("REQUIRE_R"):
            raise
        pytest.skip(f"needs R with jsonlite, and rpy2 ({error})")
    return pytestconfig.stash[_SESSION]


def pytest_terminal_summary(terminalreporter, config):
    if _SESSION in config.stash:
        terminalreporter.line(
            f"{config.stash[_SESSION].checked} generated cases agreed with live R"
        )
