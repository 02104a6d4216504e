# The functions that results have as their `plot` methods.

from .methods import plot_bic as plot_bic
from .methods import plot_clique as plot_clique
from .methods import plot_dbscan as plot_dbscan
from .methods import plot_dendrogram as plot_dendrogram
from .methods import plot_gap as plot_gap
from .methods import plot_hclust as plot_hclust
from .methods import plot_kmeans as plot_kmeans
from .methods import plot_map as plot_map
from .methods import plot_mixture as plot_mixture
from .methods import plot_partition as plot_partition
from .methods import plot_silhouette as plot_silhouette
from .methods import plot_twins as plot_twins
