import runpy

from matplotlib import pyplot

from tests.oracle.stored import ROOT


def test_the_gallery_is_current_and_each_line_draws():
    script = runpy.run_path(str(ROOT / "scripts" / "draw_gallery.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"]()
    exec(script["SETUP"], names := {})
    for code in script["PLOTS"].values():
        exec(code, names)
        assert pyplot.gcf().axes[0].has_data(), code
        pyplot.close("all")
