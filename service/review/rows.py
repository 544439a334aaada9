"""The list that the page steps through: a row for each board, and each page that has none."""

from collections import Counter
from collections.abc import Sequence

from akari.service.batch.record import NO_BOARD, OUTCOMES, Record
from akari.service.batch.table import Json, spelled_out

NEED_A_LOOK = ("unsure", "unmatched", NO_BOARD)
"""The outcomes that a correction may change. Those with no puzzle may be many, so they go last."""


def listed(records: Sequence[Record], everything: bool) -> list[Json]:
    if everything:
        return [row for record in records for row in rows_of(record, record.result)]
    # Most results need no look, and are never parsed.
    likely = (r for r in records if not r.complete or set(_outcomes(r)) & set(NEED_A_LOOK))
    rows = (row for record in likely for row in rows_of(record, record.result) if row["needsLook"])
    return sorted(rows, key=lambda row: row["outcome"] == NO_BOARD)


def counts_of(records: Sequence[Record]) -> list[tuple[str, int]]:
    """Each outcome in words, with the number of its rows."""
    counts = Counter(outcome for record in records for outcome in _outcomes(record))
    return [(words, counts[outcome]) for outcome, words in OUTCOMES.items() if counts[outcome]]


def rows_of(record: Record, result: Json, judged: Sequence[tuple[str, str]] = ()) -> list[Json]:
    """`judged` has each board's outcome and summary, for a result that is newer than the record."""
    boards = result["boards"]
    judged = judged or [(facts.outcome, facts.summary) for facts in record.boards]
    on_page = Counter(board["page"] for board in boards)
    blank = [page for page in map(int, record.pages) if page not in on_page]
    is_paged = bool({*on_page, *blank} - {None, 1})
    missed = {note["page"] for note in result["notes"] if note["code"] == "missed-board"}

    def row(outcome: str, summary: str, board: Json) -> Json:
        page, number = board.get("page"), board.get("number")
        place = [f"page {page}"] * is_paged + [f"board {number}"] * (on_page[page] > 1)
        may_miss = bool(number and missed & {page, None})
        return {
            "id": record.id,
            "board": number,
            "page": page,
            "name": spelled_out(record.name),
            "source": spelled_out(record.source),
            "place": ", ".join(place),
            "outcome": outcome,
            "label": OUTCOMES[outcome],
            "summary": spelled_out(summary),
            "score": board.get("score"),
            "mayMiss": may_miss,
            "needsLook": may_miss or outcome in NEED_A_LOOK,
        }

    rows = [row(*words, board) for words, board in zip(judged, boards, strict=True)]
    rows += [row(NO_BOARD, "No puzzle was found.", {"page": page}) for page in blank]
    rows.sort(key=lambda each: each["page"] or 1)
    return rows or [row(record.outcome, result["summary"], {})]


def _outcomes(record: Record) -> list[str]:
    outcomes = [facts.outcome for facts in record.boards] + [NO_BOARD] * len(record.pages)
    return outcomes or [record.outcome]
