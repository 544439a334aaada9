"""Keep a folder's tables, gallery and overlays up with its corrections."""

import threading

from akari import AkariError
from akari.service.batch.archive import Archive
from akari.service.shell.messages import tell

QUIET_SECONDS = 2


class Publisher:
    """A long PDF takes seconds to redraw, so it waits for a pause, and works in the background."""

    def __init__(self, archive: Archive) -> None:
        self._archive, self._working, self._is_behind = archive, threading.RLock(), False
        self._timer: threading.Timer | None = None

    def soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._is_behind, self._timer = True, threading.Timer(QUIET_SECONDS, self.catch_up)
        self._timer.daemon = True
        self._timer.start()

    def now(self) -> None:
        with self._working:
            self._is_behind = False  # first, since a change may come meanwhile
            try:
                self._archive.publish()
            except BaseException:
                self._is_behind = True
                raise

    def catch_up(self) -> None:
        with self._working:
            try:
                if self._is_behind:
                    self.now()
            except AkariError as error:
                tell("warning", "The tables are not up to date", error.message)
