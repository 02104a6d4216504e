"""R's answers behind scikit-learn's interface. This needs the `sklearn` extra."""

try:
    import sklearn  # noqa: F401
except ImportError as error:
    raise ImportError("the estimators need scikit-learn: pip install scikit-learn") from error

__all__ = ["AgglomerativeClustering", "KMeans", "KMedoids"]

from .agglomerative import AgglomerativeClustering
from .kmeans import KMeans
from .kmedoids import KMedoids
