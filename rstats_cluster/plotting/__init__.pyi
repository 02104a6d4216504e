# What results call from below: their `plot` methods, and the display of their figures.

from .clusplot import plot_partition as plot_partition
from .clusterboot import plot_clboot as plot_clboot
from .clusters import plot_dbscan as plot_dbscan
from .clusters import plot_kmeans as plot_kmeans
from .components import screeplot as screeplot
from .dense_cells import plot_clique as plot_clique
from .draw.notebook import show_once as show_once
from .fviz.cluster import fviz_cluster as fviz_cluster
from .fviz.dendrogram import fviz_dend as fviz_dend
from .fviz.distances import fviz_dist as fviz_dist
from .gap import plot_gap as plot_gap
from .maps import plot_map as plot_map
from .mixture_bic import plot_bic as plot_bic
from .mixtures import plot_mixture as plot_mixture
from .nbclust import plot_nbclust as plot_nbclust
from .silhouette import plot_silhouette as plot_silhouette
from .support import plot_pvclust as plot_pvclust
from .tree_methods import plot_dendrogram as plot_dendrogram
from .tree_methods import plot_hclust as plot_hclust
from .tree_settings import set_look as set_look
from .twins import plot_mona as plot_mona
from .twins import plot_twins as plot_twins
