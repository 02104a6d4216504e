import pytest
from matplotlib import pyplot


@pytest.fixture(autouse=True)
def _figures(monkeypatch):
    pyplot.switch_backend("agg")
    pyplot.close("all")
    monkeypatch.setattr(pyplot, "show", lambda: pytest.fail("a plot called show()"))
    yield
    pyplot.close("all")
