"""Puzzles that several tests of the command share."""

PIGEONHOLE = "/".join(["0" + "." * 21] * 21)
"""21 rows need a bulb each, in 20 columns. The search outlasts any test."""
