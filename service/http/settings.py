"""What the operator chooses. The command line imports this, so it must stay light."""

import os
from dataclasses import dataclass, field
from typing import Self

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

    @classmethod
    def of(cls, workers: int | None, queue: int | None, deadline_seconds: float) -> Self:
        from akari.service.workers.pool import usable_cores

        workers = workers or min(usable_cores(), MAX_DEFAULT_WORKERS)
        queue = QUEUE_PER_WORKER * workers if queue is None else queue
        # A token that comes from a file often ends in a newline, which no header can hold.
        return cls(workers, queue, deadline_seconds, os.environ.get("AKARI_TOKEN", "").strip())

    @property
    def stall_seconds(self) -> float:
        """How long a client may stay silent."""
        return min(MAX_STALL_SECONDS, self.deadline_seconds)
