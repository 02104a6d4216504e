"""Measures how often SciPy, scikit-learn and this package find the clusters that R finds.

    python scripts/agreement.py              # print the table
    python scripts/agreement.py --publish    # also put it in docs/validating.md

It needs the `sklearn` extra, and Rscript on the path.
"""

import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy
import sklearn
from scipy.cluster import hierarchy, vq
from sklearn import cluster

import rstats_cluster as rs

SCRIPTS = Path(__file__).parent
PAGE = SCRIPTS.parent / "docs" / "validating.md"
SETS, ROWS, COLUMNS, K = 200, 100, 4, 4


class Task(NamedTuple):
    """Ours returns the whole result, and the peers only labels. All take the data and a seed."""

    code: str
    ours: Callable
    scipy: Callable
    sklearn: Callable


def tree_task(method, peer_method):
    return Task(
        f'hclust(dist(x), "{method}")',
        lambda x, seed: rs.hclust(rs.dist(x), method),
        lambda x, seed: hierarchy.cut_tree(hierarchy.linkage(x, peer_method), K).ravel(),
        lambda x, seed: cluster.AgglomerativeClustering(K, linkage=peer_method).fit_predict(x),
    )


def first_rows(x):
    return pd.DataFrame(x).drop_duplicates().to_numpy()[:K]


def from_centres(algorithm):
    return Task(
        f'kmeans(x, unique(x)[1:k, ], 100, algorithm = "{algorithm}")',
        lambda x, seed: rs.kmeans(x, first_rows(x), 100, algorithm=algorithm),
        lambda x, seed: vq.kmeans2(x, first_rows(x), 100, minit="matrix")[1],
        lambda x, seed: cluster.KMeans(K, init=first_rows(x), max_iter=100, tol=0).fit_predict(x),
    )


TASKS = {
    "single linkage": tree_task("single", "single"),
    "complete linkage": tree_task("complete", "complete"),
    "average linkage": tree_task("average", "average"),
    "`ward.D2` against `ward`": tree_task("ward.D2", "ward"),
    "`ward.D` against `ward`": tree_task("ward.D", "ward"),
    "k-means, same seed, 25 starts": Task(
        "kmeans(x, k, nstart = 25)",
        lambda x, seed: rs.kmeans(x, K, nstart=25),
        lambda x, seed: vq.vq(x, vq.kmeans(x, K, 25, seed=seed)[0])[0],
        lambda x, seed: cluster.KMeans(K, n_init=25, random_state=seed).fit_predict(x),
    ),
    "k-means, same centres": from_centres("Hartigan-Wong"),
    "k-means, same centres, Lloyd in R": from_centres("Lloyd"),
}


def answers_of_r(data):
    job = {"codes": {name: task.code for name, task in TASKS.items()}, "data": data, "k": K}
    with tempfile.TemporaryDirectory() as folder:
        files = f"{folder}/job.rds", f"{folder}/answers.rds"
        rs.write_rds(job, files[0])
        subprocess.run(["Rscript", SCRIPTS / "agreement.R", *files], check=True)
        return rs.read_rds(files[1])


def partition(labels):
    """Number the clusters by first appearance, so that their own numbers do not count."""
    return pd.factorize(np.asarray(labels))[0].tolist()


def shares(task, data, answers):
    """Return how often each peer finds R's partition, and how often our whole result is R's."""
    hits = []
    for seed, (x, theirs) in enumerate(zip(data, answers, strict=True), 1):
        wanted = partition(theirs.cluster if "cluster" in theirs else rs.cutree(theirs, K))
        peers = [partition(peer(x, seed)) == wanted for peer in (task.scipy, task.sklearn)]
        rs.set_seed(seed)
        hits.append([*peers, bool(rs.all_equal(theirs, task.ours(x, seed), tolerance=0))])
    return np.mean(hits, axis=0)


def table():
    rng = np.random.default_rng(0)
    shape = SETS, ROWS, COLUMNS
    kinds = tuple(rng.normal(size=shape)), tuple(rng.integers(1, 6, shape).astype(float))
    answers = [answers_of_r(data) for data in kinds]
    tools = f"SciPy {scipy.__version__}", f"scikit-learn {sklearn.__version__}", "rstats_cluster"
    lines = [f"| Untied / tied data | {' | '.join(tools)} |", "|---|---:|---:|---:|"]
    for name, task in TASKS.items():
        found = (shares(task, data, r[name]) for data, r in zip(kinds, answers, strict=True))
        cells = [f"{100 * a:g}% / {100 * b:g}%" for a, b in zip(*found, strict=True)]
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    measured = table()
    print(measured, end="")
    if "--publish" in sys.argv:
        page = re.sub(r"\| Untied / tied data .*\n(\|.*\n)*", measured, PAGE.read_text("utf-8"))
        PAGE.write_text(page, "utf-8")
