"""R's `predict`. Each kind of fit registers its own method."""

import functools
from typing import Any


@functools.singledispatch
def predict(object: Any, newdata: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Assign new rows to the clusters of a fit. Each kind of fit describes its own result."""
    raise TypeError(f"no applicable method for 'predict': got {type(object).__name__}")
