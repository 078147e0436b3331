"""The pictures that methods share: arrays in, Axes out."""
