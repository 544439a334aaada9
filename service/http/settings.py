"""What the operator chooses. The command line imports this, so it must stay light."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from akari.errors import UsageError
from akari.limits import DEFAULT_TIMEOUT_SECONDS

MAX_DEFAULT_WORKERS = 8
QUEUE_PER_WORKER = 32
DEFAULT_DEADLINE_SECONDS = round(2 * DEFAULT_TIMEOUT_SECONDS)
MAX_DEADLINE_SECONDS = 86_400
MAX_STALL_SECONDS = 30


@dataclass(frozen=True)
class Settings:
    workers: int
    queue: int
    """How many requests may wait for a worker."""
    deadline_seconds: float
    """How long a worker may spend on one request."""
    token: str = field(repr=False)
    origins: Sequence[str] = ()
    """The sites whose pages may call the API."""

    @classmethod
    def of(
        cls,
        workers: int | None,
        queue: int | None,
        deadline_seconds: float,
        origins: Sequence[str] = (),
    ) -> Self:
        from akari.service.workers.pool import usable_cores

        workers = workers or min(usable_cores(), MAX_DEFAULT_WORKERS)
        queue = QUEUE_PER_WORKER * workers if queue is None else queue
        # A token that comes from a file often ends in a newline, which no header can hold.
        token = os.environ.get("AKARI_TOKEN", "").strip()
        return cls(workers, queue, deadline_seconds, token, [*map(_origin, origins)])

    @property
    def stall_seconds(self) -> float:
        """How long a client may stay silent."""
        return min(MAX_STALL_SECONDS, self.deadline_seconds)


def _origin(given: str) -> str:
    """As a browser sends it, since it is compared letter by letter."""
    origin = given.strip().lower().removesuffix("/")
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/?#*\s]+", origin):
        raise UsageError(
            f"An origin is a scheme and a host, as in https://example.org, or *. Not {given!r:.60}."
        )
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin)
