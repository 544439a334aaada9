"""Pixels, no solver: load pictures, find lattices, read cells, draw overlays."""
