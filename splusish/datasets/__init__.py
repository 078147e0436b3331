"""The textbook data sets."""
