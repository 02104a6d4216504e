"""R as a peer. It is timed by its own clock, so rpy2 costs it nothing."""

from typing import Any

import numpy as np
from rpy2 import robjects
from rpy2.robjects import numpy2ri, pandas2ri

from .harness import Runner, Timed

_time = robjects.r("""
library(cluster)
function(code, answer, scope, times) {
  call <- compiler::cmpfun(eval(str2lang(paste("function() {", code, "}")), scope))
  suppressWarnings({
    start <- Sys.time()
    for (i in seq_len(times)) scope$value <- call()
    seconds <- as.numeric(Sys.time() - start, units = "secs")
  })
  on.exit(rm("value", envir = scope))
  list(seconds / times, as.numeric(eval(str2lang(answer), scope)))
}""")


def in_r(code: str, answer: str = "value", setup: str = "NULL", **variables: Any) -> Runner:
    """Time R `code`, after `setup`. The `answer` to compare is a vector made from its `value`."""
    scope = robjects.r["new.env"]()
    with (robjects.default_converter + numpy2ri.converter + pandas2ri.converter).context():
        for name, value in variables.items():
            scope[name] = value
    robjects.r["eval"](robjects.r["parse"](text=f"{{{setup}; NULL}}"), scope)

    def run(times: int) -> Timed:
        seconds, values = _time(code, answer, scope, times)
        return Timed(seconds[0], np.array(values.memoryview()))

    return run
