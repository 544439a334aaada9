"""results.jsonl, and the files that its lines own.

A line is written before its overlay, and an overlay is removed before its line. So wherever a run
is killed, every overlay has a line that owns it. A new result is a further line, which takes the
place of the old one only once its overlay is there. `tidy` then clears the old away.
"""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from akari import AkariError, UsageError
from akari.service.batch import older
from akari.service.batch.corrections import Corrections
from akari.service.batch.folder import PREVIEWS, RESULTS, SETTINGS, Folder
from akari.service.batch.record import FORMAT_VERSION, Record
from akari.service.batch.settings import Settings, digest
from akari.service.batch.work import Done

_NEXT_VALUE = re.compile(r"\S")
_CUT_SHORT = re.compile(r'"([^"\\]|\\.)*\\?|[\w\\.+-]*')  # a string, or a word, number or escape
_LEADS_OUTSIDE = re.compile(
    r"^[/\\]|:|(^|[/\\])\.\.($|[/\\])" if os.name == "nt" else r"^/|(^|/)\.\.(\Z|/)"
)


class Store:
    """Opening one changes nothing. Every change needs the folder's lock."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.corrections = folder, Corrections(folder)
        self.records: dict[str, Record] = {}
        self._owners: dict[str | None, str] = {}
        """The id of the record that has each overlay."""
        self._written: defaultdict[str, set[str]] = defaultdict(set)
        """The digests that any line, of now or before, gives each overlay."""
        self._settings: dict[str | None, Settings] = {}
        self._is_settled = False
        for record in self._load():
            self._note(record, wins=record.id not in self.records or self.is_whole(record))

    def is_whole(self, record: Record) -> bool:
        """Whether its overlay and previews are there, as they were written."""
        if not all((self.folder.path / name).exists() for name in record.previews):
            return False
        return not record.overlay or self.folder.digest_of(record.overlay) == record.overlay_digest

    def settings(self, name: str | None) -> Settings | None:
        if name and name not in self._settings:
            with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
                stored = json.loads((self.folder.path / _settings_file(name)).read_bytes())
                self._settings[name] = Settings(stored["task"], dict(stored["options"]))
        return self._settings.get(name)

    def settings_of(self, record: Record) -> Settings:
        return self.settings(record.settings) or Settings(record.task)

    def keep_settings(self, settings: Settings) -> None:
        if self.settings(settings.name) is None:
            self.folder.write(_settings_file(settings.name), [settings.stored], durable=True)

    def put(self, done: Done, stem: str | None = None) -> Record:
        """With an id, it takes that record's place. `stem` names its overlay, if not its input."""
        self.settle()
        record = done.record
        changes: dict[str, Any] = {"id": record.id or self._new_id(record)}
        if done.overlay:
            names = self.folder.overlay_names(stem or record.relative, record.task, done.format)
            name = next(each for each in names if self._is_free(each, changes["id"], done.overlay))
            changes |= {"overlay": name, "overlay_digest": digest(done.overlay)}
        record = record.changed(**changes)
        for name, preview in done.previews.items():
            self.folder.write(name, [preview])
        self._note(record, wins=False)
        with (self.folder.path / RESULTS).open("ab") as file:
            file.write(f"{record.line}\n".encode())
        if done.overlay:
            self.folder.write(changes["overlay"], [done.overlay])
        self._note(record, wins=True)
        return record

    def drop(self, records: Iterable[Record]) -> None:
        """They leave the disk at the next `tidy`."""
        for record in records:
            self._owners.pop(self.records.pop(record.id).overlay, None)

    def settle(self) -> None:
        """Before the first change: mend a torn end, and write what was lifted."""
        if not self._is_settled:
            self.tidy()

    def tidy(self) -> None:
        """Leave a line for each record, in their order, and only the files that these need."""
        for name in self._written.keys() - self._owners.keys():
            if self._is_ours(name):
                self.folder.remove(name)
            del self._written[name]
        records = self.records.values()
        self.folder.write(RESULTS, (f"{each.line}\n".encode() for each in records), durable=True)
        self._is_settled = True
        needed = {name for record in records for name in record.previews}
        with suppress(FileNotFoundError):
            for name in os.listdir(self.folder.path / PREVIEWS):  # noqa: PTH208 (for speed)
                if f"{PREVIEWS}/{name}" not in needed:
                    (self.folder.path / PREVIEWS / name).unlink()

    def _note(self, record: Record, wins: bool) -> None:
        if record.overlay:
            self._written[record.overlay].add(record.overlay_digest)
        if wins:
            if before := self.records.get(record.id):
                self._owners.pop(before.overlay, None)
            self.records[record.id], self._owners[record.overlay] = record, record.id

    def _new_id(self, record: Record) -> str:
        """Not by chance, so that the same inputs give the same file."""
        id = digest(f"{record.place} {record.content}")
        while id in self.records:
            id = digest(id)
        return id

    def _is_ours(self, name: str) -> bool:
        """Whether an overlay is there as a batch wrote it, or as a power cut left it: empty."""
        written = self._written.get(name)
        return bool(written and self.folder.digest_of(name) in {*written, digest(b"")})

    def _is_free(self, name: str, id: str, overlay: bytes) -> bool:
        if self._owners.get(name, id) != id:
            return False
        return self.folder.digest_of(name) in (None, digest(overlay)) or self._is_ours(name)

    def _load(self) -> Iterator[Record]:
        """However an editor has laid it out. Of what is damaged, only a torn end is passed over."""
        path, decoder, start = self.folder.path / RESULTS, json.JSONDecoder(), 0
        text = path.read_text("utf-8-sig", "surrogateescape") if path.exists() else ""
        self._is_settled, end = text.endswith("\n"), 0
        lifter = older.Lifter(self.folder, self.settings, self.corrections, text)
        try:
            while found := _NEXT_VALUE.search(text, end):
                data, end = decoder.raw_decode(text, start := found.start())
                line = text[start:end]
                _check(data["batch"])
                if data["batch"]["version"] < FORMAT_VERSION:
                    self._is_settled = False
                    yield lifter.lifted(data)
                else:
                    is_as_written = line.isascii() and "\n" not in line
                    yield Record.loaded(line if is_as_written else json.dumps(data), data)
        except UsageError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError, AkariError) as error:
            if not isinstance(error, json.JSONDecodeError) or not _is_torn(error, text[start:]):
                number = text.count("\n", 0, start) + 1
                raise UsageError(
                    f"{path} is damaged at line {number}, so nothing was changed. "
                    "Restore the file, or mend or delete that result in it."
                ) from None


def _is_torn(error: json.JSONDecodeError, rest: str) -> bool:
    """Whether this is what a kill, a full disk or a power cut leaves of one last line."""
    at_fault = error.doc[error.pos :]
    return "\n" not in rest and ("\0" in rest or bool(_CUT_SHORT.fullmatch(at_fault)))


def _check(batch: dict[str, Any]) -> None:
    if batch["version"] > FORMAT_VERSION:
        raise UsageError(
            f"These results are in format {batch['version']}, from a newer akari; this one reads "
            f"format {FORMAT_VERSION}. Upgrade akari-vision, or give -o another folder."
        )
    for name in (batch["overlay"], batch.get("relative")):
        if name and _LEADS_OUTSIDE.search(name):
            raise ValueError("it would own a file outside the folder")


def _settings_file(name: str | None) -> str:
    return f"{SETTINGS}/{name}.json"
