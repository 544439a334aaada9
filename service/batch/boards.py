"""The boards of a batch one by one, as boards.csv and the gallery both show them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from akari.encode.board import Board
from akari.encode.formats import write_board
from akari.results import BoardResult, Doubt, Mistake, Repair, Score
from akari.results.summary import summary_of
from akari.service.batch.record import Record, outcome_of
from akari.service.batch.settings import digest


@dataclass(frozen=True)
class Original:
    """The first board that has certain walls and clues."""

    index: int
    source: str
    number: int


@dataclass(frozen=True)
class Row:
    record: Record
    board: Mapping[str, Any]
    """Its JSON. One that an earlier release wrote lacks the later keys."""
    number: int
    picture: str | None
    original: Original
    is_repeat: bool

    @property
    def outcome(self) -> str:
        return outcome_of(self.board)

    @property
    def warnings(self) -> str:
        """Those on its whole input, such as a page without a board, go with the first board."""
        shared = self.record.warnings_on(None) if self.is_first else []
        return " ".join([*shared, *self.record.warnings_on(self.number)])

    @property
    def is_first(self) -> bool:
        return self.board is self.record.answer["boards"][0]

    @property
    def link(self) -> str:
        """To play the puzzle from its start."""
        grid = self.board.get("grid")
        return write_board(Board(tuple(grid)), "pzpr-url") if grid else ""

    @property
    def summary(self) -> str:
        board, score = self.board, self.board.get("score")
        result = BoardResult(
            board["kind"],
            [],
            board["page"],
            sure=board["sure"],
            doubts=[Doubt(d["cell"], d["read"], d["or"], d["confidence"]) for d in board["doubts"]],
            status=board["status"],
            verdict=board["verdict"],
            mistakes=[Mistake(m["kind"], m["cells"], "", m["sure"]) for m in board["mistakes"]],
            score=Score(**score) if score else None,
            key=board.get("key"),
            repairs=[Repair(**repair) for repair in board.get("repairs", ())],
            _has_key="key" in board,
        )
        return summary_of([result], self.record.answer.get("complete", True))


def rows_by_input(records: Iterable[Record]) -> Iterator[tuple[Record, list[Row]]]:
    originals: dict[str, Original] = {}
    for record in records:
        rows, stamp = [], record.stamp
        for place, board in enumerate(record.boards):
            number, puzzle = board.get("number", place + 1), digest(_printed(board))
            is_repeat = puzzle in originals
            first = originals.setdefault(puzzle, Original(len(originals), record.source, number))
            picture = stamp.pictures[place] if stamp.pictures else stamp.preview or stamp.overlay
            rows.append(Row(record, board, number, picture, first, is_repeat))
        yield record, rows


def as_typed(board: Mapping[str, Any]) -> str:
    """The puzzle and the player's work, as `--grid` takes them."""
    if grid := board.get("grid"):
        return "\n".join(grid)
    if progress := board.get("progress"):
        return json.dumps({"puzzle": board["puzzle"], "progress": progress})
    return json.dumps(board["puzzle"])


def _printed(board: Mapping[str, Any]) -> str:
    if grid := board.get("grid"):
        return "/".join(Board(tuple(grid)).puzzle.rows)
    return json.dumps(board["puzzle"], sort_keys=True)
