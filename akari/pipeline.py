"""The one way from an input to its result. It is a pure function of the content and options."""

from dataclasses import replace

from akari.encode.formats.decode import decode_text
from akari.errors import AkariError, CrashedError, DamagedError, NotFoundError, UnsupportedError
from akari.found import Findings, Found
from akari.kinds import KINDS, Task, answer_task, kind_of_text
from akari.kinds.answer import Answer
from akari.options import Options
from akari.results import Canvas, Result
from akari.sources import Source
from akari.vision.load.sniff import picture_format


def run(task: Task, source: Source, options: Options) -> Result:
    """Find the puzzles and do the task on each. It raises AkariError and nothing else."""
    try:
        return _run(task, source, options)
    except AkariError:
        raise
    except Exception as error:
        raise crashed(error) from error


def crashed(error: Exception) -> CrashedError:
    return CrashedError(
        f"Something went wrong in akari itself ({type(error).__name__}: {error}). "
        "Please report this, with the input."
    )


def _run(task: Task, source: Source, options: Options) -> Result:
    content = source.content
    if isinstance(content, bytes) and picture_format(content) is None:
        content = _as_text(content)
    if isinstance(content, str):
        picture = None
        puzzles, warnings = _find_in_text(content, options)
    else:
        from akari.pictures import find_in_picture  # text must not pay for importing OpenCV

        picture = content
        puzzles, warnings = find_in_picture(picture, options)

    answers = [answer_task(task, found, options) for found in puzzles]
    if options.to:
        answers = [written(given, options.to) for given in answers]
    for number, (found, given) in enumerate(zip(puzzles, answers, strict=True), 1):
        label = f"Board {number}: " if len(puzzles) > 1 else ""
        warnings += [label + warning for warning in (*found.warnings, *given.warnings)]
    canvas = Canvas(picture, [given.draw for given in answers], source.path)
    return Result(source.name, [given.board for given in answers], warnings, canvas)


def written(answer: Answer, format: str) -> Answer:
    """The answer with its board's `text`, and a warning for whatever the format cannot hold."""
    text, losses = KINDS[answer.board.kind].write(answer.board, format)
    board = replace(answer.board, text=text)
    return replace(answer, board=board, warnings=[*answer.warnings, *losses])


def _as_text(data: bytes) -> str:
    if not data:
        raise DamagedError("The input is empty. Save or copy it again.")
    text = decode_text(data)
    if text is None:
        raise UnsupportedError(
            "This is neither a picture nor text. "
            "Give a JPEG, PNG, HEIC, WebP, AVIF, GIF, BMP, TIFF or PDF, or a text grid."
        )
    return text


def _find_in_text(text: str, options: Options) -> Findings:
    if options.page not in (None, 1):
        raise NotFoundError(f"There is no page {options.page}: a text has one page.")
    puzzles, warnings = kind_of_text(text, options).find_in_text(text, options)
    puzzles = options.chosen(puzzles)
    return [Found(options.grid)] if options.grid else puzzles, warnings
