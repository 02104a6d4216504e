"""R reads what we write."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstats_cluster as rs
from rstats_cluster._rbase.missing import NAN
from tests.exchange import samples
from tests.exchange.objects import FILES, RESULTS, stored
from tests.exchange.samples import CLOSE, EXACT
from tests.strategies import matrices

_HELPERS = """
library(cluster)
without_calls <- function(x) {
  if (is.list(x) && !inherits(x, "dendrogram")) {
    if (!is.null(names(x))) x[names(x) == "call"] <- list(NULL)
    for (i in seq_along(x)) if (!is.null(x[[i]])) x[[i]] <- without_calls(x[[i]])
  }
  if (!is.null(x)) attr(x, "call") <- NULL
  x
}
verdict <- function(a, b) {
  if (identical(a, b, num.eq = FALSE)) "identical" else paste(deparse(a), deparse(b), collapse = "")
}
"""


@pytest.fixture(scope="module")
def run(r):
    """Run R code, and return its value as a list."""
    from rpy2 import robjects

    scope = robjects.r["new.env"]()

    def run(code):
        return list(robjects.r["eval"](robjects.r["parse"](text=code), scope))

    run(f"{_HELPERS}TRUE")
    return run


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return (tmp_path_factory.mktemp("rds") / "object.rds").as_posix()


@pytest.mark.parametrize("source", ["results", "data", "anything"])
def test_a_round_trip_is_identical(run, file, source):
    rs.write_rds(stored(source), file)
    run(f'ours <- readRDS("{file}"); theirs <- readRDS("{(FILES / source).as_posix()}.rds"); 0')
    if source == "anything":  # no copy of an environment is identical, so these are used instead
        assert run("identical(ours$enclosing()$me, ours$enclosing())") == [True]
        assert run("identical(predict(ours$model, mtcars), predict(theirs$model, mtcars))") == [
            True
        ]
        run("ours$enclosing <- theirs$enclosing <- NULL; 0")
    assert run("names(ours)") == run("names(theirs)")
    verdicts = dict(zip(run("names(ours)"), run("mapply(verdict, ours, theirs)"), strict=True))
    assert {name: text for name, text in verdicts.items() if text != "identical"} == {}


@pytest.mark.parametrize("name", RESULTS)
def test_our_results_are_identical_to_those_of_r(run, file, name):
    rs.write_rds(RESULTS[name](), file)
    theirs = f'readRDS("{FILES.as_posix()}/results.rds")[["{name}"]]'
    verdict = run(f'verdict(without_calls(readRDS("{file}")), without_calls({theirs}))')
    assert verdict == ["identical"]


@pytest.mark.parametrize("name", EXACT | CLOSE)
def test_every_class_goes_back_identical(run, file, name):
    rs.write_rds(samples.theirs(name), file)
    original = f'readRDS("{FILES.as_posix()}/samples/{name}.rds")'
    assert run(f'verdict(readRDS("{file}"), {original})') == ["identical"]
    if name in EXACT and name != "pam_scaled":  # whose data lack the scaling of the input
        rs.write_rds(samples.ours(name), file)
        verdict = run(f'verdict(without_calls(readRDS("{file}")), without_calls({original}))')
        assert verdict == ["identical"]


@pytest.mark.parametrize(
    "name", ["hclust", "dendrogram", "pam", "clara", "agnes", "diana", "silhouette"]
)
def test_r_prints_and_plots_what_we_write(run, file, name):
    ours = RESULTS[name]()
    rs.write_rds(ours, file)
    printed = run(f"""
        x <- readRDS("{file}")
        pdf(NULL); plot(x); dev.off()
        capture.output(print(x))""")
    assert printed == repr(ours).split("\n")


@pytest.mark.parametrize("name", ["hclust", "agnes", "diana"])
def test_r_cuts_our_trees(run, file, name):
    ours = RESULTS[name]()
    rs.write_rds(ours, file)
    assert run(f'cutree(readRDS("{file}"), 4)') == rs.cutree(rs.as_hclust(ours), 4).tolist()


@pytest.mark.parametrize("compress", [True, False, "bzip2", "xz"])
def test_r_reads_each_compression(run, file, compress):
    rs.write_rds(np.array([np.nan, NAN, 1]), file, compress=compress)
    assert run(f'verdict(readRDS("{file}"), c(NA, NaN, 1))') == ["identical"]


def test_r_reads_a_gzip_stream_of_many_blocks(run, file):
    rs.set_seed(1)
    rs.write_rds(np.concatenate([rs.runif(700_000), np.zeros(700_000), [np.nan]]), file)
    code = f'set.seed(1); identical(readRDS("{file}"), c(runif(7e5), numeric(7e5), NA))'
    assert run(code) == [True]


def test_r_continues_our_random_stream(run, file):
    rs.set_seed(5)
    rs.rnorm(333)
    rs.write_rds(rs.get_random_seed(), file)
    draws = run(f'assign(".Random.seed", readRDS("{file}"), globalenv()); runif(700)')
    assert draws == rs.runif(700).tolist()


_GENERATED = {
    "dist(x)": rs.dist,
    'hclust(dist(x), "average")': lambda x: rs.hclust(rs.dist(x), "average"),
    "as.dendrogram(hclust(dist(x)))": lambda x: rs.as_dendrogram(rs.hclust(rs.dist(x))),
    "agnes(x)": rs.agnes,
    "diana(x)": rs.diana,
    "pam(x, 2)": lambda x: rs.pam(x, 2),
}


@given(x=matrices(rows=(3, 25), columns=(1, 4)), code=st.sampled_from(list(_GENERATED)))
def test_generated_results_cross_both_ways(run, file, x, code):
    ours = _GENERATED[code](x)
    rs.write_rds({"x": x, "ours": ours}, file)
    assert run(f"""
        sent <- readRDS("{file}")
        theirs <- with(sent, {code})
        saveRDS(theirs, "{file}")
        verdict(without_calls(sent$ours), without_calls(theirs))""") == ["identical"]
    assert rs.all_equal(rs.read_rds(file), ours, tolerance=0)
