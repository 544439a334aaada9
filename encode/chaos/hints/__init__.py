"""Hints for a Chaos Construction: one digit, border or join at a time, with its reason."""
