"""A booklet of blank puzzles, with their answers at the back if they are wanted."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from akari.errors import TooLargeError, UsageError
from akari.kinds import KINDS
from akari.limits import MAX_PER_PAGE, MAX_PICTURE_SIDE_CELLS, MAX_TITLE_CHARACTERS
from akari.options import Options
from akari.outputs import BOOKLET_FORMATS
from akari.results.board import BoardResult
from akari.results.result import Result
from akari.results.summary import STATUSES
from akari.vision.booklet.fonts import Fonts, fonts_for
from akari.vision.booklet.layout import PAPERS, Booklet, CaptionedBoard, lay_out

_REMARKS = {"multiple": "one of several", "none": "no solution", "timeout": "not solved in time"}


@dataclass(frozen=True)
class Design:
    """How a booklet is to look. A bad choice fails here, before any puzzle is read."""

    format: str = "pdf"
    title: str = "Akari"
    paper: str = "a4"
    per_page: int | None = None
    answers: bool = False
    font: Path | None = None

    def __post_init__(self) -> None:
        if self.format not in BOOKLET_FORMATS:
            raise UsageError(f"A booklet is a .pdf or an .svg, not {self.format!r:.20}.")
        if self.paper not in PAPERS:
            raise UsageError(f"The paper must be {' or '.join(PAPERS)}, not {self.paper!r:.20}.")
        if self.per_page is not None and self.per_page not in range(1, MAX_PER_PAGE + 1):
            raise UsageError(f"A page holds from 1 to {MAX_PER_PAGE} puzzles.")
        if len(self.heading) > MAX_TITLE_CHARACTERS:
            raise UsageError(f"The title is over {MAX_TITLE_CHARACTERS} characters. Shorten it.")
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Cn") for letter in self.heading):
            raise UsageError("The title holds something that is not text. Type it again.")
        _ = self.fonts

    @cached_property
    def heading(self) -> str:
        return " ".join(unicodedata.normalize("NFC", self.title).split())

    @cached_property
    def fonts(self) -> Fonts:
        """An SVG is set in the fonts of whoever opens it, so ours need not have its letters."""
        return fonts_for(self.heading, self.font) if self.format == "pdf" else Fonts()


def checked_for_print(result: Result) -> Result:
    side = MAX_PICTURE_SIDE_CELLS
    for board in result.boards:
        if max(board.width, board.height) > side:
            raise TooLargeError(
                f"Board {board.number} is over {side}x{side} cells, which no page can show."
            )
    return result


def distinct(results: Sequence[Result]) -> list[BoardResult]:
    """Each puzzle once, so that a book's answer section does not come out as more puzzles."""
    boards: dict[str, BoardResult] = {}
    for result in results:
        for board in [each for each in result.boards if not each.printed_answer] or result.boards:
            kind = KINDS[board.kind]
            earlier = (other for other in boards.values() if other.kind == board.kind)
            # An answer is printed small, so a clue of it may have been misread.
            matched = kind.match(board, list(earlier)) if board.doubts else None
            if not (matched and kind.is_solved(matched)):
                boards.setdefault(kind.puzzle_id(board), board)
    return list(boards.values())


def print_booklet(solved: Sequence[BoardResult], design: Design, options: Options) -> bytes:
    puzzles, answers, rules = [], [], []
    for number, board in enumerate(solved, 1):
        printed, status = KINDS[board.kind].printed(board, options), board.status
        flaw = STATUSES[status] if status in ("none", "multiple") else ""
        note = ", ".join(filter(None, [printed.caption, flaw]))
        puzzles.append(CaptionedBoard(number, note, printed.puzzle))
        rules += [paragraph for paragraph in printed.rules if paragraph not in rules]
        if design.answers:
            remark = _REMARKS.get(status or "", "")
            answers.append(CaptionedBoard(number, remark, printed.solution or printed.puzzle))
    booklet = Booklet(design.heading, rules, puzzles, answers)
    pages = lay_out(booklet, design.paper, design.per_page, design.fonts)
    if design.format == "svg":
        from akari.vision.booklet.to_svg import to_svg

        return to_svg(pages)
    from akari.vision.booklet.to_pdf import to_pdf  # fpdf2 takes long to import

    return to_pdf(pages, design.fonts)
