"""`check` and `hint` for a Chaos Construction, with the solution kept back."""

from dataclasses import replace
from itertools import islice

from akari.encode.board import cell_name, named_cell
from akari.encode.chaos import as_json
from akari.encode.chaos.breaches import breaches
from akari.encode.chaos.check import Breach, broken_rules
from akari.encode.chaos.hints.step import Step
from akari.encode.chaos.hints.walk import steps as steps_from
from akari.encode.chaos.judge import judge
from akari.encode.chaos.position import Position
from akari.encode.chaos.progress import Progress
from akari.encode.chaos.questions import as_questions
from akari.encode.chaos.solve import Solutions, solve
from akari.encode.checking.check import Verdict
from akari.encode.sat import Deadline, OutOfTime
from akari.kinds.status import no_forced_step, with_status
from akari.options import Options
from akari.results.board import BoardResult, ChaosLink, ChaosStep, Mistake, Score, names_of, noted
from akari.results.mistakes import mistake_of
from akari.results.notes import Note
from akari.results.puzzles import chaos_of

EXPLAINING_SHARE = 0.05  # of the time limit: the verdict and the steps matter more
SHORT_SEARCH = Note(
    "out-of-time", "The cells listed were found in a short search. `solve` searches for longer."
)
A_CHOICE = "all that is left differs between solutions, so choose a digit or a border."


def checked(board: BoardResult, options: Options, most_steps: int | None) -> BoardResult:
    """A broken rule is named even if the puzzle's status allows no verdict."""
    position, deadline = chaos_of(board), Deadline(options.timeout)
    puzzle, typed = position.puzzle, board._lettered_grid
    lettered = None if typed is None else as_json.solution_from(typed, puzzle.size)
    solved = solve(puzzle, options.timeout, EXPLAINING_SHARE)
    verdict: Verdict | None = None
    steps: list[Step] = []
    mistakes = tuple(broken_rules(puzzle, lettered) if lettered else breaches(position))
    try:
        if solved.solution:
            judged = judge(position, solved, deadline, lettered)
            verdict, mistakes = judged.verdict, judged.mistakes
        if verdict == "incomplete":
            steps = list(islice(steps_from(position, solved, deadline), most_steps))
    except OutOfTime:
        solved, verdict = Solutions("timeout"), None
    doubts = {named_cell(doubt.cell): doubt.chances for doubt in board.doubts if doubt.matters}
    asked = list(as_questions(position, mistakes, doubts))
    board = replace(
        with_status(board, replace(solved, complete=True)),
        verdict=verdict,
        score=_score(position, solved) if verdict and most_steps == 0 else None,
        mistakes=[_reported(mistake, options.why) for mistake in asked],
        unlit=names_of(cell for m in asked if m.kind == "dark" for cell in m.cells),
        steps=[ChaosStep(s.rule, *_named(s.move), names_of(s.because), s.message) for s in steps],
    )
    board = noted(board, *[SHORT_SEARCH] * (not solved.complete))
    end = position.after(*(step.move for step in steps))
    ran_out = verdict == "incomplete" and len(steps) != most_steps
    return no_forced_step(board, A_CHOICE) if ran_out and (end.empty or end.undecided) else board


def _score(position: Position, solved: Solutions) -> Score | None:
    if solved.status != "unique" or not (solution := solved.solution):
        return None
    own = position.progress.digits
    right = sum(solution.digit(cell) == digit for cell, digit in own.items())
    return Score(right, len(own) - right, len(position.empty))


def _reported(mistake: Breach, why: bool) -> Mistake:
    links = [
        ChaosLink(link.message, names_of(link.because), *_named(link.supposed))
        for link in mistake.chain
    ]
    return mistake_of(mistake, links, why)


def _named(move: Progress) -> tuple[dict[str, int], list[list[str]], list[list[str]]]:
    digits = {cell_name(cell): digit for cell, digit in move.digits.items()}
    return digits, as_json.pairs_to_list(move.borders), as_json.pairs_to_list(move.joins)
