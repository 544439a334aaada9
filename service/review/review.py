"""A batch's folder under review. A change is stored at once, and the tables follow shortly."""

import threading
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

from akari import AkariError, NoBoardError, Result, UsageError
from akari.options import Options
from akari.results.summary import summary_of
from akari.service.batch.archive import Archive
from akari.service.batch.facts import outcome_of
from akari.service.batch.folder import PREVIEWS
from akari.service.batch.record import Record
from akari.service.batch.table import Json, spelled_out
from akari.service.review.publisher import Publisher
from akari.service.review.rows import counts_of, listed, rows_of


class Review:
    """Threads may share one."""

    def __init__(self, path: Path) -> None:
        self.archive, self._guard = Archive(path), threading.Lock()
        self.publisher = Publisher(self.archive)
        self._changes: list[Options] = []
        """Those that can be taken back."""

    def listing(self, everything: bool) -> Json:
        records = self.archive.records()
        return {
            "folder": spelled_out(str(self.archive.folder.path)),
            "counts": counts_of(records),
            "rows": listed(records, everything),
        }

    def show(self, id: str) -> Json:
        """An input as it now stands or, with the reason why it is `locked`, as it was stored."""
        record, result, locked = self.archive.record(id), None, None
        try:
            if record.outcome == "failed":
                locked = "It could not be read, so there is nothing to correct."
            else:
                result = self.archive.result(id)
        except NoBoardError:
            pass
        except AkariError as error:
            locked = error.message
        return {**_input(record, result), "locked": locked, **self._previews(record, locked)}

    def correct(self, id: str, change: Options) -> Json:
        with self._guard:
            result = self.archive.correct(id, change)
            self._changes.append(change)
            self.publisher.soon()
        return _input(self.archive.record(id), result)

    def undo(self) -> Json:
        """The input whose change was taken back, with that `board`."""
        with self._guard:
            if (id := self.archive.undo()) is None:
                raise UsageError("There is nothing to undo.")
            change = self._changes.pop()
            self.publisher.soon()
        if change.corners:  # only a new record tells of a page that is blank again
            self.publisher.catch_up()
        return {**self.show(id), "board": change.board}

    def close(self) -> None:
        self.publisher.catch_up()

    def _previews(self, record: Record, locked: str | None) -> Json:
        """By board, the writing above it. Without the file, also the small pictures."""
        numbers = [board["number"] for board in record.result["boards"]]
        boards = dict(zip(numbers, record.boards, strict=True))
        names = {
            "strips": {number: facts.strip for number, facts in boards.items()},
            "boards": {number: facts.picture for number, facts in boards.items() if locked},
            "pages": record.pages if locked else {},
        }
        return {
            sort: {key: self._data_url(name) for key, name in named.items() if name}
            for sort, named in names.items()
        }

    def _data_url(self, name: str) -> str | None:
        with suppress(OSError):
            jpeg = (self.archive.folder.path / PREVIEWS / Path(name).name).read_bytes()
            return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
        return None


def _input(record: Record, newer: Result | None) -> Json:
    if newer:
        result = newer.to_dict()
        judged = [(outcome_of(board), summary_of([board])) for board in newer.boards]
    else:
        result, judged = record.result, []
    return {"id": record.id, "result": result, "rows": rows_of(record, result, judged)}
