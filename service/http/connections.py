"""Drop a client that stalls in its headers, or stops reading its answer.

The service states that bound, and Uvicorn has no setting for it: it would wait for ever.
"""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol


def impatient_protocol(stall_seconds: float) -> type[H11Protocol]:
    class ImpatientProtocol(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._watch()

        def connection_lost(self, exc: Exception | None) -> None:
            self._next_look.cancel()
            super().connection_lost(exc)

        def _progress(self) -> object:
            answered = self.cycle is not None and self.cycle.response_complete
            return self.cycle, answered, self.transport.get_write_buffer_size()

        def _watch(self) -> None:
            self._next_look = self.loop.call_later(stall_seconds, self._look, self._progress())

        def _look(self, before: object) -> None:
            at_work = self.cycle is not None and not self.cycle.response_started
            unread = self.transport.get_write_buffer_size() > 0
            if self._progress() == before and (unread or not at_work):
                self.transport.abort()
            else:
                self._watch()

    return ImpatientProtocol
