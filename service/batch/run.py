"""Which result each input has, and so which results a run keeps, redoes and drops.

A result is its input's if it has the same content at the same place. Failing that, a new input
takes over a result whose file is gone, if that has its bytes or its pixels: it was moved, or
tagged. Any other result stays, unless it can be made again or the user prunes it.
"""

import math
import os
import stat
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from akari import AkariError
from akari.service.batch import older
from akari.service.batch.listing import Entry, content_of
from akari.service.batch.record import Record
from akari.service.batch.settings import CORRECTING, Settings, digest
from akari.service.batch.store import Store
from akari.service.batch.work import Done, Job
from akari.source import Source

SAME_PLACE_UNITS = 1.5  # pixels or points: a newer reader moves a corner less, another scan more

Presence = Literal["there", "gone", "unknown"]


class Run:
    def __init__(self, store: Store, entries: Sequence[Entry], asked: Settings, add: bool) -> None:
        """It changes nothing. Raises UsageError if the options do not fit the folder's."""
        self._store, self._entries, self._asked, self._add = store, entries, asked, add
        self._others = dict(store.records)
        """The results that no input has, so far."""
        self._by_key: defaultdict[str | None, list[Record]] = defaultdict(list)
        self._by_place: defaultdict[str, list[Record]] = defaultdict(list)
        for record in store.records.values():
            self._by_place[record.place].append(record)
            is_vague = not record.content or (record.correction and not record.pixels)
            for key in (record.content, record.pixels, record.name if is_vague else None):
                self._by_key[key].append(record)
        self._earlier = list(store.records)
        self._presence: dict[str, Presence] = {}
        self._merged: dict[str, Settings] = {}
        self._ids: dict[int, str] = {}
        """Of the result of each entry, by its index."""
        self._inherited = self._folders_settings() if add else None
        self.set_back: list[Record] = []
        """Failures that are not stored, since their inputs keep the results that they had."""
        contents = [self._digest(entry) for entry in entries]
        own = [self._own(*pair) for pair in zip(entries, contents, strict=True)]
        self.jobs = [
            self._job(index, own[index] or self._moved(content))
            for index, content in enumerate(contents)
        ]

    def needless(self, unreadable: Sequence[Path]) -> list[Record]:
        """Without --add, the other results that can be made again at any time."""
        folders = [os.path.realpath(folder) for folder in unreadable]
        return [
            record
            for record in ([] if self._add else self._others.values())
            if self._where(record) == "there"
            and not any(map(Path(self._file(record)).is_relative_to, folders))
        ]

    def begin(self, dropped: Iterable[Record]) -> None:
        """Leave in `jobs` only those whose results no longer hold."""
        self._drop(dropped)
        listed = {entry.place for entry in self._entries}
        failures = [record for record in self._others.values() if not record.boards]
        self._drop(  # a failure is worth keeping only while there is a file to mend
            r for r in failures if r.place in listed or not os.path.lexists(self._file(r))
        )
        if self._inherited is None or len(self._ids) > len(self._others):
            lasting = self._asked.over(self._inherited) if self._inherited else self._asked
            self._store.keep_settings(lasting)
            self._store.folder.set_state(settings=lasting.name)
        self.jobs = [job for job in self.jobs if not self._holds(job)]

    def loaded(self, jobs: Iterable[Job]) -> Iterator[Job]:
        """Each with its content and correction. One that has none to give is settled here."""
        for job in jobs:
            try:
                yield job.holding(job.entry.read(), self._store.corrections)
            except AkariError as error:
                self.accept(job, Done.failed(job, error))

    def accept(self, job: Job, done: Done) -> Job | None:
        """Store a result. If it turns out to have a correction or options, there is another job."""
        store, record = self._store, done.record
        if record.fingerprint is None:  # it could not be opened, or it crashed
            here = (store.records.get(each.id) for each in self._by_place[record.place])
            earlier = (r for r in (job.before, *here) if r and r.boards)
            if any(
                None in (r.content, record.content) or r.content == record.content for r in earlier
            ):
                self.set_back.append(record)
                return None
        before = job.before or self._moved(record.pixels) or self._alike(record)
        self._make_way(record.place)
        store.keep_settings(job.settings)
        record = store.put(replace(done, record=job.after(before, record)))
        self._ids[job.index] = record.id
        if record.fingerprint is None:
            return None
        store.corrections.follow(before, record)
        settings = (
            job.settings if before is job.before else self._settings_for(before, is_same=True)
        )
        if settings.name == job.settings.name and not store.corrections.is_ahead_of(record):
            return None
        return Job(job.entry, settings, record, job.index)

    def prune(self) -> int:
        """Drop the results whose files are gone; without --add, those that had none too."""
        return self._drop(
            record
            for record in self._others.values()
            if self._where(record) == "gone" and (record.path or not self._add)
        )

    def put_in_order(self) -> None:
        """Results come as workers finish. An archive grows at its end."""
        named, records = [id for _, id in sorted(self._ids.items())], self._store.records
        order = [*self._earlier, *named] if self._add else named
        self._store.records = {id: records[id] for id in (*order, *records) if id in records}

    @property
    def named(self) -> list[Record]:
        ids = set(self._ids.values())
        return [record for record in self._store.records.values() if record.id in ids]

    def _folders_settings(self) -> Settings | None:
        """Those of the latest run that was for most of it, or else of most of its results."""
        store = self._store
        stored = store.settings(store.folder.state().get("settings"))
        if stored or not store.records:
            return stored
        counts = Counter(record.settings for record in store.records.values())
        return store.settings_of(max(store.records.values(), key=lambda r: counts[r.settings]))

    def _digest(self, entry: Entry) -> str | None:
        try:
            return digest(entry.read()) if self._store.records else None
        except AkariError:
            return None

    def _own(self, entry: Entry, content: str | None) -> Record | None:
        here = self._by_place[entry.place]
        return self._claim(record for record in here if content and record.content == content)

    def _moved(self, key: str | None) -> Record | None:
        """Each record is looked at once, however many copies of a file there are."""
        alike = self._by_key[key] if key else []
        each = (alike.pop(0) for _ in range(len(alike)))
        return self._claim(r for r in each if r.id in self._others and self._where(r) == "gone")

    def _alike(self, new: Record) -> Record | None:
        """Where no digest can tell, its name and its boards do."""
        named = (old for old in self._by_key[new.name] if old.id in self._others)
        return self._claim(
            old
            for old in named
            if (old.place == new.place or self._where(old) == "gone")
            and (_reads_the_same if old.content else older.is_alike)(old, new)
        )

    def _claim(self, records: Iterable[Record]) -> Record | None:
        return next((self._others.pop(r.id) for r in records if r.id in self._others), None)

    def _job(self, index: int, before: Record | None) -> Job:
        entry = self._entries[index]
        opened = [r for r in self._by_place[entry.place] if r.path and (r.boards or r.content)]
        here = opened[-1] if opened and self._add else None
        if here:  # named alone, a file must not move to the top of the folder
            entry = replace(entry, relative=here.relative or entry.relative)
        settings = self._settings_for(before or here, is_same=bool(before))
        settings.options.check_fit(len(self._entries) if "reading" in self._asked.given else 1)
        if before:
            self._ids[index] = before.id
        return Job(entry, settings, before, index)

    def _settings_for(self, like: Record | None, is_same: bool) -> Settings:
        """For an input that has this result, or only its name, or none."""
        if not self._inherited:
            return self._asked
        earlier = self._store.settings_of(like) if like else self._inherited
        earlier = earlier if is_same else earlier.without(*CORRECTING)
        return self._merged.setdefault(earlier.name, self._asked.over(earlier))

    def _holds(self, job: Job) -> bool:
        before, entry = job.before, job.entry
        try:
            if not before or before.fingerprint != job.fingerprint(
                before.content, self._store.corrections.of(before)
            ):
                return False
        except AkariError:  # its correction is damaged
            return False
        if not self._store.is_whole(before):
            return False
        if (before.source, before.path) != (entry.source, entry.path):
            self._make_way(entry.place)
            renamed = before.changed(before.result | {"source": entry.source}, path=entry.path)
            self._store.put(Done(renamed))
        return True

    def _make_way(self, place: str) -> None:
        """Another file is at this place now, and gets the overlay's name too."""
        for old in (self._others.get(each.id) for each in self._by_place[place]):
            if old and old.path and not old.replaced:
                done = Done(old.changed(replaced=True, fingerprint=None))
                if old.overlay and self._store.is_whole(old):
                    file = self._store.folder.path / old.overlay
                    done = replace(done, overlay=file.read_bytes(), format=file.suffix[1:])
                self._others[old.id] = self._store.put(done, stem=f"{old.relative}-earlier")

    def _drop(self, records: Iterable[Record]) -> int:
        dropped = [self._others.pop(record.id) for record in list(records)]
        self._store.drop(dropped)
        return len(dropped)

    def _file(self, record: Record) -> str:
        return self._store.folder.locate(record.path) if record.path else ""

    def _where(self, record: Record) -> Presence:
        """Whether its input is still at its place."""
        if record.id not in self._presence:
            self._presence[record.id] = _presence(self._file(record), record)
        return self._presence[record.id]


def _reads_the_same(old: Record, new: Record) -> bool:
    """Whether the reader saw the same boards in the same places, as in a PDF that was tagged."""
    pairs = list(zip(old.result["boards"], new.result["boards"], strict=False))
    return len(old.boards) == len(new.boards) > 0 and all(
        one.get("pictured")
        and (one["page"], one["pictured"]) == (other["page"], other.get("pictured"))
        and max(map(math.dist, one["corners"], other["corners"])) < SAME_PLACE_UNITS
        for one, other in pairs
    )


def _presence(file: str, record: Record) -> Presence:
    try:
        if not stat.S_ISREG(Path(file).stat().st_mode):
            return "gone"
        if record.content is None:
            return "gone" if record.replaced else "unknown"
        return "there" if digest(content_of(Source.from_file(file))) == record.content else "gone"
    except (FileNotFoundError, NotADirectoryError):
        return "gone"
    except (OSError, AkariError):
        return "unknown"
