"""What is asked of every input of a batch, and what decides whether a result is redone."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.metadata import version
from importlib.resources import files
from typing import Any, Self

from akari.key import as_json_text, check_key_fits

from akari import UsageError
from akari.options import Options, Task

DIGEST_HEX_DIGITS = 32
MENDING_OPTIONS = ("set", "grid", "corners", "size", "reading")


@dataclass(frozen=True)
class BatchSettings:
    task: Task
    given: Mapping[str, Any] = field(default_factory=dict)
    """The options as JSON values. None of them names a file to read, so they can be stored."""

    @classmethod
    def of(cls, task: Task, flags: Mapping[str, Any]) -> Self:
        """From the command line. The key is read here, once. Raises UsageError."""
        options = Options.of(flags)
        check_key_fits(task, options)
        if options.repair and task == "check":
            raise UsageError("--repair is for solving. Leave it out, or --check.")
        given = {name: value for name, value in flags.items() if value is not None}
        if options.key is not None:
            given["key"] = as_json_text(options.key)
        if options.reading:
            given["reading"] = "\n".join(map(json.dumps, options.reading))
        return cls(task, given)

    @classmethod
    def loaded(cls, data: bytes) -> Self:
        fields = json.loads(data)
        return cls(fields["task"], fields["options"])

    def stored(self) -> bytes:
        lasting = {name: value for name, value in self.given.items() if name != "debug"}
        return json.dumps({"task": self.task, "options": lasting}, sort_keys=True).encode()

    @cached_property
    def name(self) -> str:
        return digest(self.stored())

    @cached_property
    def options(self) -> Options:
        return Options.of(self.given)

    def options_with(self, reading: Mapping[str, Any] | None) -> Options:
        """A correction overrules the options that say where a board is and what it holds."""
        if reading is None:
            return self.options
        overruled: dict[str, Any] = dict.fromkeys(MENDING_OPTIONS)
        return replace(replace(self.options, **overruled), reading=(reading,))

    @property
    def mends(self) -> bool:
        return any(getattr(self.options, name) for name in MENDING_OPTIONS)

    def fingerprint(self, relative: str, content: str, correction: object) -> str:
        """It changes with anything that could change the result or the overlay."""
        return digest(ascii((self._digest, relative, content, correction)).encode())

    @cached_property
    def _digest(self) -> str:
        return digest(ascii((own_version(), self.task, self.options)).encode())


def digest(data: bytes | str) -> str:
    hashed = hashlib.sha256(data if isinstance(data, bytes) else ascii(data).encode())
    return hashed.hexdigest()[:DIGEST_HEX_DIGITS]


@cache
def own_version() -> str:
    """With the models, since one that is retrained reads differently in the same release."""
    models = sorted((files("akari.vision") / "models").iterdir(), key=lambda file: file.name)
    weights = [digest(file.read_bytes()) for file in models if file.name.endswith(".onnx")]
    return f"{version('akari-vision')} with the models {digest(''.join(weights))[:12]}"
