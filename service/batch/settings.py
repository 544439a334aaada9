"""What decides a result besides its input: the task, the options and this program's own code."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

import akari.encode
import akari.vision
from akari import UsageError
from akari.options import Options, Task
from akari.pipeline import read_key

DIGEST_HEX_DIGITS = 32
OF_ONE_READING = ("set", "grid", "reading", "accept")
CORRECTING = (*OF_ONE_READING, "corners", "size")
"""The options that say what one input holds, so that no other input may inherit them."""
ANOTHER_READING = {"page", "board", "corners", "size", "grid", "reading"}
"""With one of these changed, what was said of the earlier reading no longer holds."""


@dataclass(frozen=True)
class Settings:
    task: Task
    given: Mapping[str, Any] = field(default_factory=dict)
    """The options as JSON values. None of them names a file to read, so they can be stored."""

    @classmethod
    def of(cls, task: Task, flags: Mapping[str, Any]) -> Self:
        """From the command line. The key is read here, once. Raises UsageError."""
        options = Options.of(flags)
        given = {name: value for name, value in flags.items() if value is not None}
        if options.key is not None:
            given["key"] = json.dumps(read_key(options.key).to_dict())
        if options.reading:
            given["reading"] = "\n".join(json.dumps(each.to_dict()) for each in options.reading)
        return cls(task, given)

    def over(self, earlier: "Settings") -> "Settings":
        """With the earlier task and options where these give none."""
        if any(self.given[n] != earlier.given.get(n) for n in self.given.keys() & ANOTHER_READING):
            earlier = earlier.without(*OF_ONE_READING)
        if self.task == "check":
            return Settings("check", {**earlier.without("repair").given, **self.given})
        return Settings(earlier.task, {**earlier.given, **self.given})

    def without(self, *names: str) -> "Settings":
        return Settings(self.task, {k: v for k, v in self.given.items() if k not in names})

    @cached_property
    def options(self) -> Options:
        """Raises UsageError."""
        if self.task == "check" and "repair" in self.given:
            raise UsageError("--repair is for solving, and this batch checks. Leave it out.")
        if self.task != "check" and "key" in self.given:
            raise UsageError("A key is for marking. Add --check.")
        return Options.of(self.given)

    @cached_property
    def stored(self) -> bytes:
        lasting = self.without("debug").given
        return json.dumps({"task": self.task, "options": lasting}, sort_keys=True).encode()

    @cached_property
    def name(self) -> str:
        return digest(self.stored)


def digest(data: bytes | str) -> str:
    hashed = hashlib.sha256(data if isinstance(data, bytes) else ascii(data).encode())
    return hashed.hexdigest()[:DIGEST_HEX_DIGITS]


@cache
def code_version() -> str:
    """A digest of all the code, models and constants that shape a result. The doors shape none."""
    files = {Path(__file__).with_name(name).resolve() for name in ("work.py", "facts.py")}
    for package in (akari, akari.encode, akari.vision):
        for folder, below, names in os.walk(package.__path__[0]):
            below[:] = set(below) - {"service"}
            shaping = (name for name in names if name.endswith((".py", ".onnx", ".json")))
            files |= {Path(folder, name).resolve() for name in shaping}
    # A checkout on Windows has other line ends, and may share a cluster with others.
    return digest("".join(sorted(digest(f.read_bytes().replace(b"\r", b"")) for f in files)))
