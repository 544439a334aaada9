"""The one way from an input to its result. It is a pure function of the content and options.

bytes → boards as read → corrected → doubts weighed → answered → sure? → Result
"""

from dataclasses import replace
from functools import lru_cache

from akari.answer_key import as_set, notes_on_key
from akari.confidence import with_matters, with_sure
from akari.corrections import with_corrections
from akari.errors import AkariError, TooLargeError, UsageError, crashed
from akari.inputs import boards_in
from akari.kinds import KINDS
from akari.options import Options, Task
from akari.other_rules import with_claim_weighed
from akari.progress import OnProgress, silent
from akari.results.board import BoardResult, noted, with_mesh
from akari.results.notes import Note
from akari.results.result import Result
from akari.results.warnings import notes_on
from akari.source import Source


def run(task: Task, source: Source, options: Options, on_progress: OnProgress = silent) -> Result:
    """Find the puzzles and do the task on each. It raises AkariError and nothing else."""
    try:
        key = None if options.key is None else read_key(options.key)
        result = with_corrections(boards_in(source, options, on_progress), options)
        boards = []
        for place, board in enumerate(result.boards, 1):
            on_progress("board", place, len(result.boards))
            try:
                if board._claim and not (options.kind or board.accepted):
                    status, is_alone = (
                        KINDS[board.kind].status(board, options),
                        len(result.boards) == 1,
                    )
                    board = with_claim_weighed(board, board._claim, status, is_alone=is_alone)
                boards.append(_answered(board, task, key, options))
            except TooLargeError as error:
                if len(result.boards) == 1:
                    raise
                boards.append(noted(board, Note("too-large", error.message)))
                result = replace(result, complete=False)
        notes = [*(notes_on_key(key) if key else ()), *result.notes, *notes_on(boards)]
        return replace(result, boards=boards, notes=notes)
    except AkariError:
        raise
    except Exception as error:
        raise crashed(error) from error


def _answered(board: BoardResult, task: Task, key: Result | None, options: Options) -> BoardResult:
    kind, is_known = KINDS[board.kind], False
    if board.printed_answer:
        task = "solve" if task == "solve" else "read"  # it is nobody's work
    elif key:
        board, is_known = as_set(board, key)
        task = "read" if board.is_unmatched else task
    if board.accepted:  # not before now, since a key needs the doubts to find its puzzle
        board = replace(board, unsure=[], doubts=[], corrections=[], open_sides=[])
    if board.doubts:
        board = with_matters(board, kind.doubts_that_matter(board, task, options))
    if task == "solve":
        board = kind.solve(board, options)
    elif task != "read":
        steps = 0 if task == "check" else None if options.all else 1
        board = kind.check(board, options, steps)
    is_suspect = (board.page or "improper" in board.unsure) and not (board.accepted or is_known)
    board = with_sure(board, (board.status or kind.status(board, options)) if is_suspect else None)
    if options.to:
        board = kind.write(board, options.to)
    return with_mesh(board) if options.mesh else board


@lru_cache(maxsize=1)  # one key serves every input of a command
def read_key(content: bytes | str) -> Result:
    try:
        return run("read", Source("<key>", content), Options())
    except AkariError as error:
        raise UsageError(f"The key cannot be read. {error}") from None
