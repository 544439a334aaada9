"""The routes as OpenAPI describes them. The tests hold real answers to these types."""

import json
from typing import Any, Literal

from pydantic import BaseModel, Field

from akari.encode.chaos.check import BreachKind
from akari.encode.chaos.puzzle import KingDiagonal
from akari.encode.checking.check import MistakeKind, Verdict
from akari.encode.formats import READERS, WRITERS
from akari.encode.hints.step import Grade
from akari.encode.solver.solve import Status
from akari.kinds import Task
from akari.limits import DEFAULT_TIMEOUT_SECONDS, MAX_FILE_MEGABYTES
from akari.options import KIND_NAMES, OCR_ENGINES, Options
from akari.service.http.forms import FIELD
from akari.service.http.parameters import MEDIA_TYPES
from akari.service.http.problems import PROBLEM_TYPE
from akari.service.http.work import Parameters, fulfil

Json = dict[str, Any]


class Doubt(BaseModel):
    cell: str
    read: str
    other: str = Field(alias="or")
    confidence: float


class Correction(BaseModel):
    cell: str
    seen: str
    used: str


class Mistake(BaseModel):
    kind: MistakeKind | BreachKind
    cells: list[str]
    message: str
    sure: bool = Field(description="False if it rests on a doubtful cell.")


class Step(BaseModel):
    rule: str
    bulbs: list[str]
    empty: list[str]
    because: list[str]
    message: str


class Board(BaseModel):
    """Cells are named r1c1 from the top left. A key that does not apply is null or empty."""

    page: int | None
    corners: list[tuple[float, float]] | None = Field(description="Clockwise from top left.")
    sure: bool = Field(description="Whether the reading can be trusted without a look.")
    doubts: list[Doubt]
    corrections: list[Correction]
    status: Status | None
    ambiguous: list[str] = Field(description="The cells on which solutions differ.")
    conflict: list[str] = Field(description="Clues and cells that cannot all hold.")
    verdict: Verdict | None
    mistakes: list[Mistake]
    unlit: list[str]
    steps: list[Step]
    difficulty: Grade | None
    text: str | None = Field(None, description="With `to`: the solution, or else the grid.")


class AkariBoard(Board):
    kind: Literal["akari"]
    grid: list[str] = Field(description="The rows, with the player's bulbs and marks.")
    solution: list[str] | None = Field(description="Only from /v1/solve.")


class ChaosPuzzle(BaseModel):
    size: int
    lights: list[int] = Field(description="The digits that shine.")
    givens: dict[str, int]
    kings: list[str]
    arrows: dict[str, list[str]] = Field(description="By cell: N, NE, E, SE, S, SW, W or NW.")
    borders: list[tuple[str, str]] = Field(description="Neighbours in different regions.")
    king_diagonal: KingDiagonal = "region"


class ChaosSolution(BaseModel):
    digits: list[str]
    regions: list[str] = Field(description="Lettered in reading order.")


class ChaosBoard(Board):
    kind: Literal["chaos"]
    puzzle: ChaosPuzzle
    solution: ChaosSolution | None = Field(description="Only from /v1/solve.")
    code: str | None = Field(description="Of a unique solution: column 6, with - at each border.")


class Result(BaseModel):
    source: str = Field(description="The file's name in the form, or `upload`.")
    error: None
    warnings: list[str]
    boards: list[AkariBoard | ChaosBoard] = Field(description="In reading order.")


class Problem(BaseModel):
    """An error, as in RFC 9457."""

    type: str = Field(examples=["about:blank"])
    title: str = Field(examples=["Unprocessable Entity"])
    status: int = Field(examples=[422])
    detail: str = Field(examples=["The input is empty. Save or copy it again."])
    code: str = Field(examples=["damaged"])


class Health(BaseModel):
    status: Literal["ok"]


_EXAMPLES: dict[Task, str] = {
    "read": "1*./..#",
    "solve": "1../..#",
    "check": "1*./..#",
    "hint": "2../.../...",
}
_FILE = {"type": "string", "format": "binary"}
_PROBLEMS = {
    401: "`unauthorized`: the token is missing or wrong.",
    408: "`stalled`: the upload stopped arriving.",
    413: f"`too-large`: over {MAX_FILE_MEGABYTES} MB, or over another limit.",
    415: "`unsupported`: neither a known picture nor text.",
    422: "`damaged`, `no-board`, `bad-text`, `not-found` or `usage`.",
    500: "`crashed`: a fault in this program.",
    503: "`busy`: try again after `Retry-After` seconds.",
    504: "`timeout`: the work ran past the server's deadline.",
}
_PARAMETERS: dict[str, tuple[str, Json]] = {
    "format": ("JSON, or a picture. It overrides Accept.", {"enum": list(MEDIA_TYPES)}),
    "to": ("Adds `text` to each board, in this format.", {"enum": list(WRITERS)}),
    "from": ("The format of a text.", {"enum": list(READERS)}),
    "timeout": (
        f"Seconds to solve a board. It only lowers the limit of {DEFAULT_TIMEOUT_SECONDS:g}.",
        {"type": "number", "exclusiveMinimum": 0},
    ),
    "ocr": ("Who reads the digits.", {"enum": list(OCR_ENGINES)}),
    "page": ("Only this page.", {"type": "integer", "minimum": 1}),
    "board": ("Only this board, in reading order.", {"type": "integer", "minimum": 1}),
    "corners": ("The grid's corners, clockwise from top left: `10,10,90,10,90,90,10,90`.", {}),
    "size": ("Cells across and down: `10x14`.", {}),
    "grid": ("Your own reading, drawn on the picture: `1../..#`, or a JSON puzzle.", {}),
    "kind": ("The kind of puzzle, if it is not to be detected.", {"enum": list(KIND_NAMES)}),
    "lights": ("The digits that shine in a Chaos Construction: `7,8,9`.", {}),
    "all": ("Every step to the end, and the grade.", {"type": "boolean"}),
}


def problem_response(meaning: str) -> Json:
    return {
        "description": meaning,
        "content": {PROBLEM_TYPE: {"schema": Problem.model_json_schema()}},
    }


def task_responses() -> dict[int | str, Json]:
    contents: Json = {media_type: {"schema": _FILE} for media_type in MEDIA_TYPES.values()}
    contents[MEDIA_TYPES["json"]] = {}
    answer = {"model": Result, "description": "The boards, or a picture.", "content": contents}
    return {200: answer, **{status: problem_response(why) for status, why in _PROBLEMS.items()}}


def request_of(task: Task) -> Json:
    """The routes read their own query and body, so FastAPI cannot work these out."""
    parameters = [
        {"name": name, "in": "query", "description": meaning, "schema": {"type": "string"} | kind}
        for name, (meaning, kind) in _PARAMETERS.items()
        if name != "all" or task == "hint"
    ]
    form = {"type": "object", "properties": {FIELD: _FILE}, "required": [FIELD]}
    contents = {
        "text/plain": {"schema": {"type": "string"}, "example": _EXAMPLES[task]},
        "multipart/form-data": {"schema": form},
        "application/octet-stream": {"schema": _FILE},
    }
    meaning = "A picture, a PDF or a text: as the field `file`, or as the whole body."
    body = {"required": True, "description": meaning, "content": contents}
    return {"parameters": parameters, "requestBody": body}


def add_example_answers(document: Json) -> None:
    """Each is the real answer to its route's example. FastAPI would drop their nulls."""
    for task, puzzle in _EXAMPLES.items():
        order = Parameters(task, Options(), "json", "text/plain")
        contents = document["paths"][f"/v1/{task}"]["post"]["responses"]["200"]["content"]
        contents[MEDIA_TYPES["json"]]["example"] = json.loads(
            fulfil(order, bytearray(puzzle.encode()))
        )
