import inspect
import re
import runpy

import pytest

import rstats_cluster as rs
from tests.oracle.stored import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_function_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"]()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_coverage_page_lists_just_our_functions():
    here, renamed, _ = (ROOT / "docs" / "coverage.md").read_text("utf-8").split("\n## ")[1:]
    listed = {name.replace(".", "_") for name in re.findall(r"`([\w.]+)`", here)}
    ours = {name for name in dir(rs) if name[0] != "_" and inspect.isfunction(getattr(rs, name))}
    assert listed - ours == set()
    additions = {"elbow_plot", "options", "unit_ranks"}
    assert ours - listed - set(re.findall(r"`(\w+)", renamed)) == additions
