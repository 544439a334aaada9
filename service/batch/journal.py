"""results.jsonl is all that a run remembers. Only the places of its lines are held in memory.

A line is written before its overlay, and an overlay is removed before its line. So wherever a run
is killed, every overlay has a line that owns it, and a line without its overlay is done again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from akari import AkariError, UsageError
from akari.service.batch import table
from akari.service.batch.dispatch import Finished
from akari.service.batch.folder import GALLERY, JOURNAL, PREVIEWS, TABLE, Folder
from akari.service.batch.listing import Entry
from akari.service.batch.record import Record, Stamp
from akari.service.batch.work import BatchSettings, digest
from akari.service.cli.terminal import tell


class Journal:
    def __init__(self, folder: Folder, order: BatchSettings) -> None:
        self._folder = folder
        self._order = order
        self._path = folder.path / JOURNAL

    def resume(self, entries: list[Entry]) -> list[Entry]:
        """Keep the results that still hold, clear away the rest, and say what is left to do."""
        self._path.open("ab").close()
        places = self._places()
        if places and all(isinstance(entry.held, AkariError) for entry in entries):
            raise UsageError(  # a slip in a name must not clear away a finished batch
                f"{entries[0].source}: {entries[0].held!s} "
                f"The results in {self._folder.path} are left as they were."
            )
        kept, left = [], []
        for entry in entries:
            place = places.pop(entry.source, None)
            if place is not None and self._still_holds(place, entry):
                kept.append(place)
            else:
                left.append(entry)
        if places:
            tell("warning", f"Dropping the results of former inputs: {len(places):,}.")
        self._keep_only(kept)
        return left

    def add(self, finished: Finished) -> None:
        entry, fingerprint, done = finished
        stamp = Stamp(fingerprint, done.exit)
        if done.overlay:
            drawn, task = digest(done.overlay), self._order.task
            name = self._folder.overlay_name(entry.relative, task, done.format, drawn)
            preview = f"{PREVIEWS}/{drawn}.jpg" if done.preview else None
            stamp = replace(stamp, overlay=name, overlay_digest=drawn, preview=preview)
        record = Record(done.answer, stamp)
        with (
            self._folder.appending(JOURNAL, record.line()),
            self._folder.appending(TABLE, table.row(record)),
        ):
            if stamp.preview:
                self._folder.write(stamp.preview, [done.preview])
            if stamp.overlay:
                self._write_overlay(stamp.overlay, done.overlay)

    def put_in_order(self, entries: list[Entry]) -> None:
        """Results come as workers finish, and end up in the order of the inputs."""
        places = self._places()
        ordered = [places[entry.source] for entry in entries if entry.source in places]
        self._rewrite(ordered)

    def records(self) -> Iterator[Record]:
        return (record for _, record in self._placed_records())

    def _write_overlay(self, name: str, overlay: bytes) -> None:
        try:
            self._folder.write(name, [overlay])
        except KeyboardInterrupt:  # its line is about to be taken back
            self._folder.discard(name, digest(overlay))
            raise

    def _placed_records(self) -> Iterator[tuple[int, Record]]:
        place = 0
        with self._path.open("rb") as file:
            for line in file:
                if record := Record.parse(line):
                    yield place, record
                place += len(line)

    def _places(self) -> dict[str, int]:
        return {record.source: place for place, record in self._placed_records()}

    def _lines(self, places: Iterable[int]) -> Iterator[bytes]:
        with self._path.open("rb") as file:
            for place in places:
                file.seek(place)
                yield file.readline()

    def _still_holds(self, place: int, entry: Entry) -> bool:
        (record,) = map(Record.parse, self._lines([place]))
        assert record
        stamp = record.stamp
        try:
            if stamp.fingerprint != self._order.fingerprint(entry, entry.read()):
                return False
        except AkariError:
            return False
        if stamp.preview and not (self._folder.path / stamp.preview).exists():
            return False
        return not stamp.overlay or self._folder.holds(stamp.overlay, stamp.overlay_digest)

    def _keep_only(self, kept: list[int]) -> None:
        (self._folder.path / GALLERY).unlink(missing_ok=True)  # it may show what no longer holds
        wanted, previews = set(kept), set()
        for place, record in self._placed_records():
            if place in wanted:
                previews.add(record.stamp.preview or "")
            elif record.stamp.overlay:
                self._folder.discard(record.stamp.overlay, record.stamp.overlay_digest)
        self._folder.keep_previews(previews)
        self._rewrite(kept)

    def _rewrite(self, places: list[int]) -> None:
        self._folder.write(JOURNAL, self._lines(places), durable=True)
        self._folder.write(TABLE, table.whole(self.records()))
