"""Draws labelled pictures and trains the shipped models. Not installed."""
