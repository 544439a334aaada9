"""Puzzles and their logic, with no pixels: the board, its text forms and the solver."""
