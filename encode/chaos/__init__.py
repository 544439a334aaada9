"""Chaos Construction: Akari, Niverio's variant: digits in regions that the solver must find."""
