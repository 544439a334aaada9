"""The kinds of puzzle. A new one is a folder here with a `Kind`, and an entry in KINDS."""

from collections.abc import Mapping

from akari.kinds.chaos.kind import Chaos
from akari.kinds.kind import Kind
from akari.kinds.lightup.kind import LightUp
from akari.results.board import KindName

KINDS: Mapping[KindName, Kind] = {"chaos": Chaos(), "akari": LightUp()}
"""A text goes to the first that claims it, and Akari claims any."""
