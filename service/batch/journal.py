"""results.jsonl, and the files that its lines own. Only the places of the lines are in memory.

A line is written before its overlay, and an overlay is removed before its line. So wherever a run
is killed, every overlay has a line that owns it. A new result for an input is a further line,
which takes the place of the old one only once its overlay is there.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from akari import CrashedError
from akari.service.batch import table
from akari.service.batch.dispatch import Ticket
from akari.service.batch.folder import BOARDS, GALLERY, JOURNAL, PICTURES, SETTINGS, TABLE, Folder
from akari.service.batch.gallery import gallery
from akari.service.batch.listing import Entry
from akari.service.batch.record import Record, Stamp
from akari.service.batch.settings import BatchSettings, digest
from akari.service.batch.work import Done

Identity = tuple[str | None, str | None]
"""Of an input: the way to its file, or else its name."""


@dataclass(frozen=True, slots=True)
class Line:
    """Where a record is in the file, and whose it is."""

    place: int
    source: str
    path: str | None
    overlay: str | None

    @property
    def identity(self) -> Identity:
        return identity(self.path, self.source)


def identity(path: str | None, source: str) -> Identity:
    return (path, None) if path else (None, source)


class Journal:
    def __init__(self, folder: Folder) -> None:
        """The folder must be locked."""
        self.folder = folder
        self._path = folder.path / JOURNAL
        self._path.open("ab").close()
        self.lines: dict[Identity, Line] = {}
        for place, record in self._placed_records():
            line = _line(place, record)
            if line.identity not in self.lines or self.is_whole(record):
                self.lines[line.identity] = line
        self._overlays = {line.overlay for line in self.lines.values()}

    def record(self, line: Line) -> Record:
        (record,) = self._read([line])
        return record

    def records(self) -> Iterator[Record]:
        return self._read(self.lines.values())

    def is_whole(self, record: Record) -> bool:
        """Whether its overlay and pictures are there, as they were written."""
        stamp = record.stamp
        if not all((self.folder.path / name).exists() for name in stamp.small_pictures):
            return False
        return not stamp.overlay or self.folder.holds(stamp.overlay, stamp.overlay_digest)

    def settings_of(self, record: Record) -> BatchSettings | None:
        """None if they were not stored, as in format 1."""
        try:
            stored = self.folder.path / SETTINGS / f"{record.stamp.settings}.json"
            return BatchSettings.loaded(stored.read_bytes())
        except (FileNotFoundError, ValueError, KeyError):
            return None

    def keep_only(self, kept: Iterable[tuple[Line, Entry | None]]) -> None:
        """These results in this order, each under the name that its input now goes by, if given."""
        kept = list(kept)
        places = {line.place for line, _ in kept}
        owned = {_overlay(record) for record in self._read(line for line, _ in kept)}
        for place, record in self._placed_records():
            if place not in places and record.stamp.overlay and _overlay(record) not in owned:
                self.folder.discard(*_overlay(record))
        lines: dict[Identity, Line] = {}

        def rewritten() -> Iterator[bytes]:
            place = 0
            for record, (_, entry) in zip(self._read(line for line, _ in kept), kept, strict=True):
                renamed = _renamed(record, entry) if entry else record
                line, data = _line(place, renamed), renamed.line()
                lines[line.identity] = line
                place += len(data)
                yield data

        self.folder.write(JOURNAL, rewritten(), durable=True)
        self.lines, self._overlays = lines, {line.overlay for line in lines.values()}
        self.folder.write(TABLE, table.of_inputs(self.records()))

    def add(self, ticket: Ticket, done: Done) -> None:
        """The result takes the place of any that its input had."""
        entry, settings = ticket.entry, ticket.settings
        self.folder.write_once(f"{SETTINGS}/{settings.name}.json", settings.stored)
        crashed = (done.answer["error"] or {}).get("code") == CrashedError.code
        stamp = Stamp(
            None if crashed else ticket.fingerprint,
            done.exit,
            pictures=[f"{PICTURES}/{digest(picture)}.jpg" for picture in done.pictures],
            path=entry.path,
            relative=entry.relative,
            content=ticket.content,
            settings=settings.name,
            corrected=ticket.correction is not None,
        )
        if done.overlay:
            name = self._overlay_name(ticket, done)
            stamp = replace(stamp, overlay=name, overlay_digest=digest(done.overlay))
        record = Record(done.answer, stamp)
        line = _line(self._path.stat().st_size, record)
        with (
            self.folder.appending(JOURNAL, record.line()),
            self.folder.appending(TABLE, table.row(record)),
        ):
            for name, picture in zip(stamp.pictures, done.pictures, strict=True):
                self.folder.write(name, [picture])
            if stamp.overlay:
                self._write_overlay(stamp.overlay, done.overlay)
            self.lines[line.identity] = line
            self._overlays.add(line.overlay)

    def publish(self, order: Iterable[Identity], waiting: int = 0) -> None:
        """Results come as workers finish. Put them in order, and write what people look at."""
        ordered = dict.fromkeys([*order, *self.lines])
        self.keep_only((self.lines[each], None) for each in ordered if each in self.lines)
        self.folder.write(BOARDS, table.of_boards(self.records()))
        self.folder.write(GALLERY, gallery(self.records(), self.folder, waiting))
        needed = set()
        for record in self.records():
            needed |= {*record.stamp.small_pictures, f"{SETTINGS}/{record.stamp.settings}.json"}
        self.folder.sweep(needed)

    def _overlay_name(self, ticket: Ticket, done: Done) -> str:
        """One that is free, or its input's own as it was written. Never another result's."""
        entry = ticket.entry
        before = self.lines.get(identity(entry.path, entry.source))
        own = _overlay(self.record(before)) if before else ("", "")
        for name in self.folder.overlay_names(entry.relative, ticket.settings.task, done.format):
            if name == own[0] and self.folder.holds(*own):
                return name
            is_another_results = name in self._overlays and name != own[0]
            if not is_another_results and self.folder.is_free(name, digest(done.overlay)):
                return name
        raise AssertionError("the names ran out")

    def _write_overlay(self, name: str, overlay: bytes) -> None:
        try:
            self.folder.write(name, [overlay])
        except KeyboardInterrupt:  # its line is about to be taken back
            if name not in self._overlays:
                self.folder.discard(name, digest(overlay))
            raise

    def _placed_records(self) -> Iterator[tuple[int, Record]]:
        place = 0
        with self._path.open("rb") as file:
            for line in file:
                if record := Record.parse(line):
                    yield place, record
                place += len(line)

    def _read(self, lines: Iterable[Line]) -> Iterator[Record]:
        with self._path.open("rb") as file:
            for line in lines:
                file.seek(line.place)
                record = Record.parse(file.readline())
                assert record
                yield record


def _line(place: int, record: Record) -> Line:
    return Line(place, record.source, record.stamp.path, record.stamp.overlay)


def _overlay(record: Record) -> tuple[str, str]:
    return record.stamp.overlay or "", record.stamp.overlay_digest


def _renamed(record: Record, entry: Entry) -> Record:
    return Record({**record.answer, "source": entry.source}, replace(record.stamp, path=entry.path))
