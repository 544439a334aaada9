"""What earlier releases stored, lifted to today's form as it is loaded.

Format 1 knew nothing of an input but its name, and stored no options. Format 2 had no ids, and
nothing about each board. Neither noted the digests of its tables.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from akari import AkariError, Result
from akari.options import Task
from akari.service.batch.corrections import Corrections
from akari.service.batch.facts import facts_of, file_time
from akari.service.batch.folder import GALLERY, OWN, Folder
from akari.service.batch.listing import content_of
from akari.service.batch.record import Record
from akari.service.batch.settings import Settings, digest
from akari.source import Source

LEAST_SHARE_ALIKE = 0.9  # of an unsure reading. Two pupils' sheets may differ in a single cell.
_OVERLAY = re.compile(r"(.*)-(?:solved|checked)(?:-\d+)?\.\w+", re.DOTALL)
_A_CHECKED_OVERLAY = re.compile(r'-checked(-\d+)?\.\w+",\s*"overlay_digest"')
_HEADER = re.compile(rb'\xef\xbb\xbf"source",("\w+",){10}"code"\r\n|.*,"code","link","text"\r\n')


@dataclass
class Lifter:
    folder: Folder
    settings: Callable[[str | None], Settings | None]
    corrections: Corrections
    text: str
    """Of all the lines."""

    @cached_property
    def _task(self) -> Task:
        """In format 1, all of a folder had one task, which shows in the names of its overlays."""
        return "check" if _A_CHECKED_OVERLAY.search(self.text) else "solve"

    def lifted(self, data: dict[str, Any]) -> Record:
        old, result = data["batch"], Result.from_dict(data)
        if not any("number" in board for board in data["boards"]):
            numbered = [replace(board, number=n) for n, board in enumerate(result.boards, 1)]
            result = replace(result, boards=numbered)
        named = _OVERLAY.fullmatch(old["overlay"] or "")
        settings = self.settings(old.get("settings"))
        path = old.get("path") or (None if old.get("content") else self._find(result.source))
        file = self.folder.locate(path) if path else ""
        now, taken = _digest_and_date(file)
        content = old.get("content") or (now if self._is_untouched(file, old["overlay"]) else None)
        record = Record(
            id=digest(f"{path or result.source} {old.get('content')}"),
            task=settings.task if settings else self._task,
            path=path,
            relative=old.get("relative") or (named[1] if named else Path(result.source).name),
            content=content,
            taken=taken if content in (None, now) else None,
            **{name: old.get(name) for name in ("settings", "overlay")},
            **{name: old[name] for name in ("exit", "overlay_digest")},
        )
        changed = []
        with suppress(AkariError):  # which the next run on that input reports
            if old.get("corrected") and (correction := self.corrections.of(record)):
                record, changed = (
                    replace(record, correction=correction.digest),
                    correction.changed(),
                )
        pictures = old.get("pictures") or [old["preview"] or old["overlay"]] * len(result.boards)
        boards = [
            replace(facts_of(board, changed), picture=picture)
            for board, picture in zip(result.boards, pictures, strict=True)
        ]
        return record.changed(result.to_dict(), boards=boards)

    def _is_untouched(self, file: str, overlay: str | None) -> bool:
        """Whether neither a file nor its folder has changed or moved since its overlay was made."""
        if not overlay:
            return False
        try:
            stats = Path(file).stat(), Path(file).parent.stat()
            changed = max(max(each.st_mtime_ns, each.st_ctime_ns) for each in stats)
            return changed < (self.folder.path / overlay).stat().st_mtime_ns
        except OSError:
            return False

    def _find(self, source: str) -> str | None:
        """It counts from where the batch was run: likely here, or above here or its folder."""
        places = [Path.cwd(), *Path(self.folder.real_path).parents, *Path.cwd().parents]
        files = (str(place / source) for place in places)
        return next((self.folder.way_to(f) for f in files if os.path.isfile(f)), None)  # noqa: PTH113


def is_alike(old: Record, new: Record) -> bool:
    """Whether a result of format 1 is of this file, as far as a better reader lets one tell."""

    def cells(board: dict[str, Any]) -> str:
        return "/".join(board.get("grid") or [str(board["puzzle"]), str(board.get("progress"))])

    def share(one: str, other: str) -> float:
        return sum(map(str.__eq__, one, other)) / max(len(one), len(other))

    now = list(map(cells, new.result["boards"]))
    for then in old.result["boards"]:
        least = 1 if then["sure"] and not old.correction else LEAST_SHARE_ALIKE
        if not any(share(cells(then), each) >= least for each in now):
            return False
    return True


def adopt_overview(folder: Folder, name: str) -> bool:
    """Whether a file looks as a release wrote it. A copy is kept, in case its rows were edited."""
    if name == GALLERY:
        return True
    table = (folder.path / name).read_bytes()
    if is_ours := bool(_HEADER.match(table)):
        folder.write(f"{OWN}/earlier/{name}", [table])
    return is_ours


def _digest_and_date(file: str) -> tuple[str | None, str | None]:
    from akari.vision.load.taken import time_taken

    try:
        data = content_of(Source.from_file(file))
    except AkariError:
        return None, None
    assert isinstance(data, bytes)
    return digest(data), time_taken(data) or file_time(file)
