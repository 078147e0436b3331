"""S's console layouts: arrays and options in, lines out."""
