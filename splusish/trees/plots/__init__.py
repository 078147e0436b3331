"""Pictures of a tree of either kind, and of its pruning."""
