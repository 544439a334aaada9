"""The one way from an input to its result. It is a pure function of the content and options."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from akari.errors import AkariError, CrashedError, TooLargeError
from akari.found import Findings, Found
from akari.key import AnswerKey, check_key_fits, read_key
from akari.kinds import Task, kind_of
from akari.kinds.answer import Answer, with_mesh
from akari.mend import chosen, mended, numbered
from akari.options import Options
from akari.progress import Progress, silent, tracked
from akari.results import Origin, Result
from akari.sources import Source, as_text
from akari.summary import summary_of
from akari.texts import find_in_text
from akari.vision.load.sniff import picture_format

if TYPE_CHECKING:
    from akari.vision.page import Pixels


def run(task: Task, source: Source, options: Options, progress: Progress = silent) -> Result:
    """Find the puzzles and do the task on each. It raises AkariError and nothing else."""
    try:
        return _run(task, source.unpacked(), options, progress)
    except AkariError:
        raise
    except Exception as error:
        raise crashed(error) from error


def crashed(error: Exception) -> CrashedError:
    return CrashedError(
        f"Something went wrong in akari itself ({type(error).__name__}: {error}). "
        "Please report this, with the input."
    )


def _run(task: Task, source: Source, options: Options, progress: Progress) -> Result:
    check_key_fits(task, options)
    key = read_key(options.key) if options.key is not None else None
    findings = find_puzzles(source, options, progress)
    answers = []
    for found in tracked(findings.puzzles, "board", progress):
        try:
            answer = _answer(task, found, key, options)
        except TooLargeError as error:
            if len(findings.puzzles) == 1:
                raise
            answer = replace(_answer("read", found, None, options), warnings=[error.message])
            findings = replace(findings, complete=False)
        answers.append(_with_extras(answer, options))
    warnings = [*(key.warnings if key else ()), *findings.warnings]
    for answer in answers:
        label = f"Board {answer.found.number}: " if len(answers) > 1 else ""
        warnings += [label + warning for warning in (*answer.found.warnings, *answer.warnings)]
    boards = [answer.board for answer in answers]
    inputs = (source.path, *options.files) if source.path else options.files
    origin = Origin(answers, _picture_in(source), inputs, options.view)
    summary = summary_of(boards, findings.complete)
    return Result(source.name, boards, warnings, origin, summary, findings.complete)


def _answer(task: Task, found: Found[Any], key: AnswerKey | None, options: Options) -> Answer:
    return key.mark(found, options) if key else kind_of(found).tasks[task](found, options)


def find_puzzles(source: Source, options: Options, progress: Progress = silent) -> Findings:
    """The puzzles that were asked for, numbered, and with the user's corrections."""
    source = source.unpacked()
    picture = _picture_in(source)
    # Each way is imported when it is taken: text must not pay for OpenCV.
    if options.reading:
        from akari.kept import find_in_reading

        findings = find_in_reading(source, picture, options)
    elif picture is not None:
        from akari.pictures import find_in_picture

        findings = find_in_picture(picture, options, progress)
    else:
        assert isinstance(source.content, bytes | str)
        text = source.content if isinstance(source.content, str) else as_text(source.content)
        findings = chosen(numbered(find_in_text(text, options)), options.board)
    return mended(findings, options)


def _picture_in(source: Source) -> bytes | Pixels | None:
    content = source.content
    if isinstance(content, str) or (isinstance(content, bytes) and not picture_format(content)):
        return None
    return content


def _with_extras(answer: Answer, options: Options) -> Answer:
    """With the keys that come only on request, whatever the kind and the task."""
    board, warnings = answer.board, answer.warnings
    if options.to:
        text, losses = kind_of(answer.found).write(answer, options.to)
        board, warnings = replace(board, text=text), [*warnings, *losses]
    if options.repair and board.status in ("none", "multiple") and not board.repairs_sought:
        warnings = [*warnings, "Repairs are sought only for a plain Akari, and only by `solve`."]
    if options.mesh:
        board = with_mesh(board, answer.found)
    return replace(answer, board=board, warnings=warnings)
