"""A batch's folder, opened to correct it. It holds the lock only while it changes something."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from akari import AkariError, BoardResult, NoBoardError, NotFoundError, Result, UsageError
from akari.corrections import corrected
from akari.encode.board import BULB, MARK
from akari.options import Options
from akari.pipeline import run
from akari.service.batch.corrections import Correction
from akari.service.batch.facts import is_same_board
from akari.service.batch.folder import CORRECTIONS, OWN, RESULTS, Folder
from akari.service.batch.listing import Entry, content_of, named_input
from akari.service.batch.overviews import write_overviews
from akari.service.batch.record import Record
from akari.service.batch.settings import CORRECTING, digest
from akari.service.batch.store import Store
from akari.service.batch.table import spelled_out
from akari.service.batch.work import Done, Job, without_input, work
from akari.source import Source

GONE = "Its file is gone, or has changed. Without it, you can only accept it or set cells."


class Archive:
    """Threads may share one. While a batch runs in the folder, a change raises UsageError."""

    def __init__(self, path: Path) -> None:
        if not ((path / OWN).is_dir() and (path / RESULTS).is_file()):
            raise UsageError(f"{path} is no batch's folder. Give the one that `batch -o` wrote to.")
        self.folder, self._guard = Folder(path), threading.RLock()
        self._seen: tuple[int, ...] | None = self._signature()
        """What the store was loaded from; None while this is changing it."""
        self._loaded = Store(self.folder)
        self._given: dict[str, bytes | str] = {}
        """By its result's id, content that was handed in, which may be nowhere else."""
        self._history: list[tuple[str, str, Correction | None]] = []

    def records(self) -> list[Record]:
        """As of the last `publish`, or of the last batch."""
        with self._guard:
            return list(self._store.records.values())

    def find(self, name: str) -> str:
        """The id of the result for this input, or for its name as the tables spell it."""
        entry, records = named_input(name, self.folder), self.records()
        if isinstance(entry.held, AkariError):
            for record in sorted(records, key=lambda each: each.replaced):
                if record.place == entry.place or name in self._spellings(record):
                    return record.id
        content = entry.read()
        digested = digest(content)
        here = [
            r for r in records if r.place == entry.place or (r.source, r.content) == (name, None)
        ]
        same = (record for record in records if record.content == digested)
        for record in chain((r for r in here if r.content in (digested, None)), same):
            self._given[record.id] = content
            return record.id
        why = "has changed since its result was made" if here else "is not among the results"
        raise UsageError(f"It {why} in {self.folder.path}. Add it with `akari batch --add`.")

    def source(self, id: str) -> Source:
        record = self.record(id)
        if (content := self._content(record)) is None:
            raise NotFoundError(GONE)
        return Source(record.source, content)

    def result(self, id: str) -> Result:
        """The task done on its reading as it now stands, with meshes."""
        with self._guard:
            record = self.record(id)
            job = self._job(record, content_of(self.source(id)))
        if job.correction:
            return job.run(mesh=True)
        seen = self._as_seen(record, job)
        if not seen.boards:
            raise NoBoardError(seen.summary)
        settings = job.settings.without("page", "board", *CORRECTING)  # it has those in it already
        as_seen = Correction(id, seen.to_dict())
        return replace(job, settings=settings, correction=as_seen).run(mesh=True)

    def correct(self, id: str, change: Options) -> Result:
        """Store one more correction of an input. `publish` has the files follow."""
        with self._changing() as store:
            record = self.record(id)
            content = self._content(record)
            needs_file = change.grid or change.corners or change.size or change.reading
            if content is None and (needs_file or not record.boards):
                raise NotFoundError(GONE)
            if content and record.content is None:  # format 1 had only the name to go by
                nameless, record = record, store.put(Done(record.changed(content=digest(content))))
                store.corrections.follow(nameless, record)
            job = self._job(record, content)
            earlier, asked, source = job.correction, job.settings.options, job.source
            name = earlier.name if earlier else record.content or id
            if content is None and not earlier:  # for `undo`, since it cannot be read again
                earlier = Correction(name, self._as_seen(record, job).to_dict(), [], record.pixels)
            before = earlier.as_result() if earlier else self._whole(record, job)
            board = change.board or (None if change.page else asked.board)
            meant = replace(change, page=change.page or asked.page, board=board, reading=None)
            after = corrected(_given(change, source) if change.reading else before, source, meant)
            if content is None:  # with no picture to lie on, the boards have lost their meshes
                pairs = zip(after.boards, before.boards, strict=True)
                boards = [replace(new, mesh=old.mesh, gutter=old.gutter) for new, old in pairs]
                after = replace(after, boards=boards)
            changed = {each.number for each in earlier.changed()} if earlier else set()
            changed |= {each.number for each in _differing(after, before)}
            correction = Correction(name, after.to_dict(), sorted(changed), record.pixels)
            result = replace(job, correction=correction).run(mesh=True)
            store.corrections.put(correction)
            self._history.append((id, name, earlier))
            return result

    def undo(self) -> str | None:
        """Take back the last `correct` that this has done. Returns the id that it was of."""
        with self._changing() as store:
            if not self._history:
                return None
            id, name, earlier = self._history[-1]
            if earlier:
                store.corrections.put(earlier)
            else:
                store.corrections.remove(name)
            self._history.pop()
            return id

    def clear(self, id: str) -> None:
        """Take back all the corrections of an input."""
        with self._changing() as store:
            record = self.record(id)
            self.source(id)  # without it, the result could not follow
            if name := store.corrections.name_for(record):
                store.corrections.remove(name)
            elif not record.correction:  # or else the same command was stopped half way
                raise UsageError("It has no correction to take back.")

    def publish(self) -> None:
        """Redo each result whose correction has changed, and write the tables and the gallery."""
        for record, job in self._outdated():
            # With no lock, so that corrections can go on meanwhile.
            done = work(job) if job.digest else without_input(job, record)
            with self._changing() as store:
                is_still_there = store.records.get(record.id) == record
                if is_still_there and done.record.fingerprint:  # a crash replaces nothing
                    store.keep_settings(job.settings)
                    new = replace(job.after(record, done.record), replaced=record.replaced)
                    store.corrections.follow(None, store.put(replace(done, record=new)))
        with self._changing() as store:
            store.tidy()
            write_overviews(store)

    def _outdated(self) -> list[tuple[Record, Job]]:
        jobs = []
        with self._changing() as store:
            for record in store.records.values():
                with suppress(AkariError):  # the correction is damaged
                    if store.corrections.is_ahead_of(record):
                        jobs.append((record, self._job(record, self._content(record))))
        return [(record, job) for record, job in jobs if job.digest or job.correction]

    @property
    def _store(self) -> Store:
        with self._guard:
            if self._seen is not None and (now := self._signature()) != self._seen:
                self._seen, self._loaded = now, Store(self.folder)
            return self._loaded

    @contextmanager
    def _changing(self) -> Iterator[Store]:
        with self._guard, self.folder.locked():
            store, self._seen = self._store, None
            try:
                store.settle()
                yield store
                self._seen = self._signature()
            finally:
                self._seen = self._seen or ()  # after a failure, the disk has the last word

    def _signature(self) -> tuple[int, ...]:
        """It changes when another program writes a result or a correction."""
        paths = (self.folder.path / name for name in (RESULTS, CORRECTIONS))
        stats = [path.stat() for path in paths if path.exists()]
        return tuple(n for stat in stats for n in (stat.st_mtime_ns, stat.st_size, stat.st_ino))

    def record(self, id: str) -> Record:
        if record := self._store.records.get(id):
            return record
        raise NotFoundError("That result is no longer in the folder.")

    def _spellings(self, record: Record) -> set[str]:
        names = record.source, f"./{record.source}", self.folder.locate(record.path or "")
        return set(map(spelled_out, names))

    def _content(self, record: Record) -> bytes | str | None:
        if record.id in self._given:
            return self._given[record.id]
        with suppress(AkariError):
            content = content_of(Source.from_file(self.folder.locate(record.path or "")))
            if record.content in (None, digest(content)):
                return content
        return None

    def _job(self, record: Record, content: bytes | str | None) -> Job:
        entry, store = Entry(record.source, record.relative, record.path), self._store
        job = Job(entry, store.settings_of(record), record)
        if content is None:
            return replace(job, correction=store.corrections.of(record))
        return job.holding(content, store.corrections)

    def _as_seen(self, record: Record, job: Job) -> Result:
        if record.correction and job.digest:  # it has been taken back, so the input is read again
            try:
                return job.run(mesh=True)
            except NoBoardError as error:
                return Result.from_error(record.source, error)
        result = record.result
        with suppress(OSError, ValueError):  # the corners will do
            meshes = json.loads((self.folder.path / str(record.meshes)).read_bytes())
            for board, mesh in zip(result["boards"], meshes, strict=True):
                board |= mesh
        return Result.from_dict(result)

    def _whole(self, record: Record, job: Job) -> Result:
        """The boards that the user saw, with what `page`, `board` or `crosses` took from them."""
        seen, settings = self._as_seen(record, job), job.settings
        if not settings.given.keys() & {"page", "board", "crosses"}:
            return seen
        reader = {name: settings.given.get(name) for name in ("format", "ocr", "kind", "lights")}
        try:
            whole = run("read", job.source, Options.of(reader | {"mesh": True}))
        except NoBoardError:
            return seen
        boards = list(whole.boards)
        for board in seen.boards:
            index = next((i for i, each in enumerate(boards) if is_same_board(board, each)), None)
            if index is None:
                return seen
            read = boards[index]
            kept = _with_crosses_of(read, board) if "crosses" in settings.given else board
            boards[index] = replace(kept, number=read.number)
        return replace(whole, boards=boards)


def _with_crosses_of(read: BoardResult, seen: BoardResult) -> BoardResult:
    """As read, if taking crosses for bulbs is all that was done to it."""
    as_bulbs = [row.replace(MARK, BULB) for row in read.grid or ()]
    return replace(read, accepted=seen.accepted) if as_bulbs == seen.grid else seen


def _given(change: Options, source: Source) -> Result:
    reading = run("read", source, Options(reading=change.reading))
    for note in reading.notes:
        if note.code == "other-file":
            raise UsageError(f'{note.message} If the file was only renamed, change its "source".')
    return reading


def _differing(after: Result, before: Result) -> list[BoardResult]:
    def facts(board: BoardResult) -> object:
        doubted = [doubt.cell for doubt in board.doubts]
        return board.grid, board.puzzle, board.progress, board.corners, board.accepted, doubted

    earlier = {board.number: facts(board) for board in before.boards}
    return [board for board in after.boards if facts(board) != earlier.get(board.number)]
