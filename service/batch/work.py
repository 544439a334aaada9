"""What a worker does for one input: bytes in, bytes out. It needs no disk."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Self

from akari import AkariError, Result
from akari.errors import crashed
from akari.options import Options
from akari.outputs import overlay_format
from akari.pipeline import run
from akari.results.board import with_mesh
from akari.results.notes import Note
from akari.service.batch.corrections import Correction, Corrections
from akari.service.batch.facts import facts_of, file_time, is_same_board
from akari.service.batch.folder import PREVIEWS
from akari.service.batch.listing import Entry
from akari.service.batch.record import NO_BOARD, Record
from akari.service.batch.settings import CORRECTING, Settings, code_version, digest
from akari.service.shell.exits import exit_of_error, exit_of_result
from akari.source import Source

OVERRULED = (
    "Its stored correction is used, in place of the reading that the batch's options give. "
    "`akari correct --undo` takes it back."
)
OLD_PICTURES = "Its file is gone, so its pictures are from before it was corrected."


@dataclass(frozen=True, slots=True)
class Job:
    entry: Entry
    settings: Settings
    before: Record | None = None
    """The result that the new one is to replace."""
    index: int = 0
    content: bytes | str = b""
    digest: str | None = None
    """None until it holds its content."""
    correction: Correction | None = None

    @property
    def source(self) -> Source:
        return Source(self.entry.source, self.content)

    def holding(self, content: bytes | str, corrections: Corrections) -> Self:
        """Raises UsageError if its correction cannot be used."""
        digested = digest(content)  # the file may have changed since the run began
        before = self.before if self.before and self.before.content == digested else None
        correction = corrections.of(replace(before or Record(), content=digested))
        if correction:
            correction.as_result()  # so that a damaged one fails before it can replace a result
        return replace(self, before=before, content=content, digest=digested, correction=correction)

    def fingerprint(self, content: str | None, correction: Correction | None) -> str:
        """It changes with anything that could change the result or the files made with it."""
        asked = code_version(), self.settings.name, self.settings.given.get("debug")
        return digest(
            ascii((asked, self.entry.relative, content, correction and correction.digest))
        )

    def run(self, mesh: bool = False) -> Result:
        """A correction overrules the options that say where a board is and what it holds."""
        options = self.settings.options
        if self.correction:
            reading = replace(self.correction.as_result(), source=self.entry.source)
            options = replace(self.settings.without(*CORRECTING).options, reading=(reading,))
        debug = options.debug and options.debug / self.entry.relative
        options = replace(options, debug=debug, mesh=mesh or options.mesh, vouch_for_puzzle=True)
        result = run(self.settings.task, self.source, options)
        if self.correction and self.settings.given.keys() & set(CORRECTING):
            return replace(result, notes=[Note("ignored", OVERRULED), *result.notes])
        return result

    def after(self, before: Record | None, record: Record) -> Record:
        """In the place of an earlier one, whose date outlasts a file's being copied or tagged."""
        before = before or Record()
        taken = record.taken or before.taken or file_time(self.entry.source)
        return replace(record, id=before.id, taken=taken)


@dataclass(frozen=True)
class Done:
    record: Record
    overlay: bytes = b""
    format: str = ""
    previews: Mapping[str, bytes] = field(default_factory=dict)

    @classmethod
    def failed(cls, job: Job, error: AkariError) -> Self:
        """To be tried again by the next run."""
        result = Result.from_error(job.entry.source, error)
        return cls(_record(job).changed(result.to_dict(), exit=exit_of_error(error)))


def work(job: Job) -> Done:
    try:
        result = job.run()
        status = exit_of_result(job.settings.task, result)
    except AkariError as error:
        if error.code == "crashed":
            return Done.failed(job, error)
        result, status = Result.from_error(job.entry.source, error), exit_of_error(error)
    changed = job.correction.changed() if job.correction and result.boards else []
    boards = [facts_of(board, changed) for board in result.boards]
    fingerprint = job.fingerprint(job.digest, job.correction)
    done = Done(replace(_record(job), fingerprint=fingerprint, boards=boards))
    try:
        if result.boards:
            format = _format(job.entry, result)
            done = replace(done, overlay=result.render(format), format=format)
        if not result.error or result.error.code == NO_BOARD:
            done = _with_previews(done, job, result)
    except Exception as fault:
        cause = fault if isinstance(fault, AkariError) else crashed(fault)
        lacking = "overlay" if result.boards and not done.overlay else "picture for the gallery"
        note = Note("not-written", f"There is no {lacking}. {cause.message}")
        result = replace(result, notes=[*result.notes, note])
        status = max(status, exit_of_error(cause))
    if job.correction and result.boards and done.record.pages:  # which a reading does not tell of
        note = Note("blank-page", f"No board was found on page {', '.join(done.record.pages)}.")
        result = replace(result, notes=[note, *result.notes])
    return replace(done, record=done.record.changed(result.to_dict(), exit=status))


def without_input(job: Job, before: Record) -> Done:
    """From its correction alone. It keeps its pictures, until a run finds its file again."""
    assert job.correction
    result, old, changed = job.run(), Result.from_dict(before.result), job.correction.changed()
    boards = [facts_of(board, changed) for board in result.boards]
    for index, board in enumerate(result.boards):
        for then, facts in zip(old.boards, before.boards, strict=True):
            if is_same_board(board, then):
                boards[index] = replace(boards[index], picture=facts.picture, strip=facts.strip)
    notes = [note for note in old.notes if note.code == "blank-page"] + result.notes
    notes += [Note("not-written", OLD_PICTURES)] * bool(changed)
    record = before.changed(
        replace(result, notes=notes, sha256=old.sha256).to_dict(),
        fingerprint=job.fingerprint(None, job.correction),
        correction=job.correction.digest,
        exit=exit_of_result(job.settings.task, result),
        boards=boards,
    )
    return Done(record)


def _record(job: Job) -> Record:
    return Record(
        task=job.settings.task,
        settings=job.settings.name,
        path=job.entry.path,
        relative=job.entry.relative,
        content=job.digest,
        correction=job.correction.digest if job.correction else None,
    )


def _format(entry: Entry, result: Result) -> str:
    path, pages = PurePosixPath(entry.relative), len({board.page for board in result.boards})
    is_photo = path.suffix.lower() in (".heic", ".heif", ".avif")  # many as PNG would fill a disk
    return overlay_format(path.with_suffix(".jpg") if is_photo else path, pages)


def _with_previews(done: Done, job: Job, result: Result) -> Done:
    from akari.results.overlays import overlay_of  # the parent imports this module, and no OpenCV
    from akari.vision.draw.board_view import thumbnails
    from akari.vision.draw.excerpts import excerpts_of

    previews: dict[str, bytes] = {}

    def kept(data: bytes, suffix: str = "jpg") -> str:
        previews[name := f"{PREVIEWS}/{digest(data)}.{suffix}"] = data
        return name

    picture, record = job.source.unpacked().picture, done.record
    drawings, boards = list(map(overlay_of, result.boards)), list(record.boards)
    for index, thumbnail in enumerate(thumbnails(picture, drawings) if drawings else ()):
        boards[index] = replace(boards[index], picture=kept(thumbnail))
    if isinstance(picture, bytes):
        sheets = drawings if job.settings.task == "check" else []
        shown = {board.page for board in result.boards}
        shown |= {note.page for note in result.notes if note.code == "bad-page"}
        excerpts = excerpts_of(picture, sheets, _searched(job.settings.options, result), shown)
        for index, strip in enumerate(excerpts.strips):
            boards[index] = replace(boards[index], strip=kept(strip) if strip else None)
        placed = (with_mesh(board).to_dict() for board in result.boards)
        meshes = json.dumps([{k: b.get(k) for k in ("mesh", "gutter")} for b in placed]).encode()
        record = replace(
            record,
            pixels=excerpts.pixels,
            taken=excerpts.taken,
            meshes=kept(meshes, "json") if drawings else None,
            pages={str(number): kept(page) for number, page in excerpts.pages.items()},
        )
    return replace(done, record=replace(record, boards=boards), previews=previews)


def _searched(options: Options, result: Result) -> range | None:
    """The pages, if not all. For one chosen board only its own, and with no board the first."""
    if result.boards and not (options.board or options.corners):
        return options.page
    first = (result.boards[0].page or 1) if result.boards else (options.page or [1])[0]
    return range(first, first + 1)
