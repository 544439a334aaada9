"""What a request asks for: from its query and headers, and then from the fields of its form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from akari import UsageError
from akari.encode.words import listed
from akari.limits import DEFAULT_TIMEOUT_SECONDS
from akari.options import OPTIONS, Option, Options, Task
from akari.results.notes import Note, notes_from
from akari.service.http.forms import FIELD
from akari.service.http.replies import MEDIA_TYPES, format_accepted


def keywords_of(task: Task) -> dict[str, str]:
    """For each of the task's parameters, its option."""
    own = {name: how for name, how in OPTIONS.items() if task in how.commands and not how.is_local}
    return {how.alias or name: name for name, how in own.items()}


@dataclass(frozen=True)
class Parameters:
    task: Task
    values: Sequence[tuple[str, bytes]] = ()
    """Names and values as they came. The last of a name counts, unless its option repeats."""
    accept: str = ""

    def with_fields(self, fields: Sequence[tuple[str, bytes]]) -> Self:
        return replace(self, values=[*self.values, *fields])

    def options(self) -> Options:
        """Raises UsageError. A request can lower the time limit, and not raise it."""
        given: dict[str, list[bytes]] = {}
        keywords = keywords_of(self.task)
        for name, value in self.values:
            if name in keywords:
                given.setdefault(keywords[name], []).append(value)
        options = Options.of({name: _value(OPTIONS[name], given[name]) for name in given})
        return replace(
            options,
            timeout=min(options.timeout, DEFAULT_TIMEOUT_SECONDS),
            repair_timeout=min(options.repair_timeout, DEFAULT_TIMEOUT_SECONDS),
        )

    def notes(self) -> list[Note]:
        """On what was sent, but has no effect."""
        known = {*keywords_of(self.task), "format", "overlay"}
        unused = dict.fromkeys(name for name, _ in self.values if name not in known)
        warnings = []
        if FIELD in unused:
            warnings.append(f"Only one {FIELD!r} is read. Send each other in a request of its own.")
        if unknown := [f"{name!r:.40}" for name in unused if name != FIELD]:
            warnings.append(
                f"Ignored, as this route has no such parameter or field: {listed(unknown)}. "
                "They are listed at /docs."
            )
        return notes_from("ignored", warnings)

    def overlay(self) -> bool:
        """Whether anything is drawn on the picture."""
        return self.task != "read" or dict(self.values).get("overlay") in (b"", b"true", b"1")

    def format(self) -> str:
        """Raises UsageError."""
        named = dict(self.values).get("format", b"").decode(errors="replace")
        if named and named not in MEDIA_TYPES:
            raise UsageError(f"The parameter 'format' must be one of {', '.join(MEDIA_TYPES)}.")
        return named or format_accepted(self.accept)


def _value(option: Option, values: list[bytes]) -> str | bytes | None:
    """An empty value is no value, but for a switch: a bare ?all is on."""
    value = b",".join(filter(None, values)) if option.repeats else values[-1]
    if option.is_file:
        return value or None  # as bytes, which are never taken for a path
    return value.decode(errors="replace") or ("true" if option.is_switch else None)
