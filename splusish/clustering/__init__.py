"""Clustering: hierarchical, k-means and nearest-neighbour."""

from splusish.clustering.cutting import cophenetic, cutree, plclust, rect_hclust
from splusish.clustering.hierarchical import hclust
from splusish.clustering.measuring import dist
from splusish.clustering.neighbours import knn_cluster
from splusish.clustering.partitioning import kmeans

__all__ = [
    "cophenetic",
    "cutree",
    "dist",
    "hclust",
    "kmeans",
    "knn_cluster",
    "plclust",
    "rect_hclust",
]
