"""Chaos Construction: Akari."""
