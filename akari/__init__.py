"""Akari Vision."""
