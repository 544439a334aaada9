"""From puzzles to pages. Lengths are in points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from akari.errors import UsageError
from akari.vision.booklet.fonts import Fonts
from akari.vision.booklet.shapes import Figure, Frame, Line, Pages, Point, Shape, Text

MM = 72 / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}
MARGIN, FOOT = 17 * MM, 10 * MM
GAP = 9 * MM  # between boards: more than a cell, or two would read back as one
SPARE_ROOM_ABOVE = 0.35  # a little above the middle looks centred
GREY = 95

TITLE_SIZE, SECTION_SIZE, RULES_SIZE, FOOT_SIZE = 26, 18, 10, 8.5
LINE_HEIGHT = 1.4  # of the font's size
SMALLEST_CELL = 1.5 * MM


@dataclass(frozen=True)
class CaptionedBoard:
    number: int
    note: str
    figure: Figure


@dataclass(frozen=True)
class Section:
    """How the pages of one part of the booklet are filled."""

    counts: tuple[int, ...]
    """The boards that a page may hold. It takes the first that leaves cells of `wanted_cell`."""
    wanted_cell: float
    largest_cell: float
    caption_size: float

    @property
    def caption_height(self) -> float:
        return self.caption_size * 1.7


PUZZLES = Section((6, 4, 2, 1), wanted_cell=7.5 * MM, largest_cell=16 * MM, caption_size=12)
ANSWERS = Section((12, 9, 6, 4, 2, 1), wanted_cell=4.5 * MM, largest_cell=7 * MM, caption_size=9.5)


@dataclass(frozen=True)
class Booklet:
    title: str
    rules: Sequence[str]
    """A paragraph each."""
    puzzles: Sequence[CaptionedBoard]
    answers: Sequence[CaptionedBoard]


@dataclass(frozen=True)
class _Slots:
    """A page's boards in columns and rows, with cells of one size."""

    columns: int
    width: float
    height: float
    cell: float


def lay_out(booklet: Booklet, paper: str, per_page: int | None, fonts: Fonts) -> Pages:
    size = PAPERS[paper]
    pages = list(_filled(booklet.puzzles, PUZZLES, per_page, size, *_opening(booklet, size, fonts)))
    bookmarks = {0: "Puzzles"}
    if booklet.answers:
        bookmarks[len(pages)] = "Answers"
        heading, bottom = _heading("Answers", SECTION_SIZE, size)
        pages += _filled(booklet.answers, ANSWERS, None, size, heading, bottom + GAP / 2)
    for number, page in enumerate(pages, 1):
        page += _foot(booklet.title, number, size, fonts)
    return Pages(booklet.title, size, pages, bookmarks)


def _heading(words: str, font_size: float, paper: Point) -> tuple[list[Shape], float]:
    """Its shapes, and where they end."""
    baseline = MARGIN + font_size * 0.8
    bottom = baseline + 10
    rule = Line((MARGIN, bottom), (paper[0] - MARGIN, bottom), 0.8)
    return [Text(words, (MARGIN, baseline), font_size, bold=True), rule], bottom


def _opening(booklet: Booklet, paper: Point, fonts: Fonts) -> tuple[list[Shape], float]:
    room = paper[0] - 2 * MARGIN
    shapes, y = _heading(booklet.title, _fitting(booklet.title, TITLE_SIZE, room, fonts), paper)
    for paragraph in booklet.rules:
        y += RULES_SIZE / 2
        for line in _wrapped(paragraph, room, fonts):
            y += RULES_SIZE * LINE_HEIGHT
            shapes.append(Text(line, (MARGIN, y), RULES_SIZE))
    return shapes, y + GAP


def _foot(title: str, number: int, paper: Point, fonts: Fonts) -> list[Shape]:
    baseline = paper[1] - MARGIN + FOOT_SIZE
    size = _fitting(title, FOOT_SIZE, paper[0] - 2 * MARGIN - GAP, fonts)
    return [
        Text(title, (MARGIN, baseline), size, grey=GREY),
        Text(str(number), (paper[0] - MARGIN, baseline), FOOT_SIZE, "end", bold=True),
    ]


def _fitting(words: str, size: float, room: float, fonts: Fonts) -> float:
    return size * room / max(room, fonts.width(words, size, bold=True))


def _wrapped(paragraph: str, room: float, fonts: Fonts) -> Iterator[str]:
    line, *words = paragraph.split()
    for word in words:
        if fonts.width(f"{line} {word}", RULES_SIZE) > room:
            yield line
            line = word
        else:
            line += f" {word}"
    yield line


def _filled(
    boards: Sequence[CaptionedBoard],
    section: Section,
    per_page: int | None,
    paper: Point,
    heading: list[Shape],
    top: float,
) -> Iterator[list[Shape]]:
    """The pages of one section. The first has the heading, and its boards start at `top`."""
    done = 0
    while done < len(boards):
        room = paper[0] - 2 * MARGIN, paper[1] - MARGIN - FOOT - top
        for count in (per_page,) if per_page else section.counts:
            shown = boards[done : done + count]
            slots = _slots(shown, count, room, section)
            if slots.cell >= section.wanted_cell:
                break
        if slots.cell < SMALLEST_CELL:
            raise UsageError(
                f"With {count} on a page, the cells from puzzle {shown[0].number} on would be too "
                "small to print. Put fewer on a page.",
                option="per_page",
            )
        yield [*heading, *_placed(shown, slots, top, section)]
        done, heading, top = done + count, [], MARGIN


def _slots(boards: Sequence[CaptionedBoard], count: int, room: Point, section: Section) -> _Slots:
    """The columns that give these boards their largest cells; of equals, the fewest."""
    widest = max(board.figure.width for board in boards)
    tallest = max(board.figure.height for board in boards)

    def in_columns(columns: int) -> _Slots:
        rows = -(-count // columns)
        width, height = (room[0] + GAP) / columns, (room[1] + GAP) / rows
        fits = min((width - GAP) / widest, (height - GAP - section.caption_height) / tallest)
        return _Slots(columns, width, height, min(fits, section.largest_cell))

    return max(map(in_columns, range(1, count + 1)), key=lambda slots: slots.cell)


def _placed(
    boards: Sequence[CaptionedBoard], slots: _Slots, top: float, section: Section
) -> Iterator[Shape]:
    tallest = max(board.figure.height for board in boards) * slots.cell
    top += (slots.height - GAP - section.caption_height - tallest) * SPARE_ROOM_ABOVE
    for place, board in enumerate(boards):
        row, column = divmod(place, slots.columns)
        width = board.figure.width * slots.cell
        x = MARGIN + column * slots.width + (slots.width - GAP - width) / 2
        y = top + row * slots.height
        yield from _caption(board, (x, y + section.caption_size), width, section)
        frame = Frame(x, y + section.caption_height, slots.cell)
        yield from (shape.placed(frame) for shape in board.figure.shapes)


def _caption(board: CaptionedBoard, at: Point, width: float, section: Section) -> Iterator[Text]:
    size, number = section.caption_size, str(board.number)
    yield Text(number, at, size, bold=True)
    if board.note:
        # Half an em a letter is near enough to keep the note off the number.
        room = max(width, GAP * 2) - (len(number) + 1) * size * 0.6
        note_size = min(size * 0.8, 2 * room / len(board.note))
        right = at[0] + max(width, GAP * 2)
        yield Text(board.note, (right, at[1]), note_size, "end", grey=GREY)
