"""Solve an Akari, prove that the solution is the only one, or say why there is none."""
