"""S's `tree`: its grower, its pruning and its reports."""
