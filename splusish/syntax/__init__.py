"""The one S parser and deparser, for formulas and scripts alike."""
