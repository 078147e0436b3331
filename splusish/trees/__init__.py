"""Classification and regression trees."""

from splusish.trees.tree_controls import tree_control
from splusish.trees.tree_fit import misclass_tree
from splusish.trees.tree_model import tree
from splusish.trees.tree_prune import cv_tree, prune_misclass, prune_tree, snip_tree

__all__ = [
    "cv_tree",
    "misclass_tree",
    "prune_misclass",
    "prune_tree",
    "snip_tree",
    "tree",
    "tree_control",
]
