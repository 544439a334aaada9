"""The boards of one input, with what is to be said of them, and their picture."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

from akari.errors import AkariError, UsageError, crashed
from akari.outputs import PICTURE_FORMATS, format_of, write_atomically
from akari.results.board import BoardResult
from akari.results.notes import Note
from akari.results.summary import summary_of
from akari.results.to_json import JsonObject, about

if TYPE_CHECKING:
    from akari.vision.page import Pixels

View = Literal["picture", "board"]


@dataclass(frozen=True)
class Failure(JsonObject):
    """Why an input could not be read."""

    code: str
    message: str


@dataclass(frozen=True)
class Origin:
    """What a result was made from, which its JSON does not hold."""

    picture: bytes | Pixels | None = None
    files: Sequence[Path] = ()
    """No output may replace these."""
    view: View = "picture"
    pages: Sequence[int] | None = None
    """Those that were asked for, if not all. A PDF holds nothing of the others."""


@dataclass(frozen=True, kw_only=True)
class Result(JsonObject):
    """The boards of one input, in reading order."""

    source: str = field(default="<result>", metadata=about("The input's name."))
    boards: list[BoardResult] = field(default_factory=list)
    warnings: list[str] = field(init=False, metadata=about("The message of each of `notes`."))
    notes: list[Note] = field(default_factory=list)
    summary: str = field(init=False, metadata=about("For a person. It never holds a solution."))
    complete: bool = field(
        default=True, metadata=about("False if something that looks like a board was not reported.")
    )
    error: Failure | None = None
    sha256: str | None = field(
        default=None, metadata=about("Of a picture's file, to tell it from any other.")
    )
    _origin: Origin = field(default=Origin(), repr=False, compare=False)

    def __post_init__(self) -> None:
        summary = self.error.message if self.error else summary_of(self.boards, self.complete)
        object.__setattr__(self, "summary", summary)
        object.__setattr__(self, "warnings", [note.message for note in self.notes])

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`, for the JSON of any release. Raises BadTextError."""
        from akari.results.from_json import loaded  # pydantic takes longer to import than a solve

        return loaded(cls, data)

    @classmethod
    def from_error(cls, source: str, error: AkariError) -> Self:
        return cls(source=source, complete=False, error=Failure(error.code, error.message))

    def render(
        self, format: str = "png", *, overlay: bool = True, view: View | None = None
    ) -> bytes:
        """The answer drawn on the picture, or else on a clean board: png, jpg, webp or pdf.

        Only a PDF holds several pages; the others show the first that has a board.
        With `overlay=False`, nothing is drawn on a picture. `view` overrides the option.
        """
        if format not in PICTURE_FORMATS:
            raise UsageError(f"Cannot draw {format!r}. Choose from: {', '.join(PICTURE_FORMATS)}.")
        if view not in (None, *get_args(View)):
            raise UsageError(f"The view must be one of {', '.join(get_args(View))}, not {view!r}.")
        if not self.boards:
            raise UsageError("There is no board to draw. Give a picture or a puzzle.")
        try:
            return self._drawn(PICTURE_FORMATS[format], overlay, view or self._origin.view)
        except AkariError:
            raise
        except Exception as error:
            raise crashed(error) from error

    def _drawn(self, format: str, overlay: bool, view: View) -> bytes:
        from akari.results.overlays import overlay_of
        from akari.vision.draw import render, render_boards

        picture, drawings = self._origin.picture, list(map(overlay_of, self.boards))
        page = None if format == "pdf" else self.boards[0].page
        if view == "board":
            return render_boards(picture, drawings, format, page, overlay=overlay)
        pages = [page] if page else self._origin.pages
        return render(picture, drawings if overlay or picture is None else [], format, pages)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the overlay, in the format that the suffix names. It never replaces an input."""
        target = Path(path)
        write_atomically(target, self.render(format_of(target)), never_over=self._origin.files)
        return target

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows."""
        return self.render() if self.boards else None
