"""The routes as OpenAPI describes them. The types follow akari's results and options."""

import json
import operator
from functools import cache, reduce
from inspect import getdoc
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import BaseModel, Field, create_model

from akari import Result
from akari.limits import MAX_FILE_MEGABYTES
from akari.options import OPTIONS, Options, Task
from akari.results.to_json import JsonObject
from akari.service.http.forms import FIELD
from akari.service.http.parameters import Parameters, keywords_of
from akari.service.http.problems import PROBLEM_TYPE, problem_body
from akari.service.http.replies import MEDIA_TYPES, PAGE_HEADERS, RESULT_HEADERS
from akari.service.http.work import fulfil

Json = dict[str, Any]


@cache
def model_of(declared: Any) -> Any:
    """The type with each of our dataclasses and typed dicts in it as a pydantic model."""
    origin, arguments = get_origin(declared), get_args(declared)
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(model_of, arguments))
    if origin in (list, dict):
        return origin[tuple(map(model_of, arguments))]
    if is_typeddict(declared):
        fields = {
            name: Field(... if name in declared.__required_keys__ else None)
            for name in declared.__annotations__
        }
    elif isinstance(declared, type) and issubclass(declared, JsonObject):
        fields = {
            name: Field(
                None if key.only_with else ..., alias=key.name, description=key.description or None
            )
            for name, key in declared.json_fields().items()
        }
    else:
        return declared
    types = get_type_hints(declared, localns={"Lattice": Any})
    typed: Json = {name: (model_of(types[name]), field) for name, field in fields.items()}
    return create_model(declared.__name__, __doc__=getdoc(declared), **typed)


class Problem(BaseModel):
    """An error, as in RFC 9457."""

    type: str
    title: str
    status: int
    detail: str
    code: str
    parameter: str | None = None


class Health(BaseModel):
    status: Literal["ok"]


_EXAMPLES: dict[Task, str] = {
    "read": "1*./..#",
    "solve": "1../..#",
    "check": "1*./..#",
    "hint": "2../.../...",
}
_FILE = {"type": "string", "format": "binary"}
# Status -> its codes, and what the first of them may say.
_PROBLEMS = {
    401: (["unauthorized"], "The token is missing or wrong."),
    408: (["stalled"], "The upload stopped arriving."),
    413: (["too-large"], f"The input is over {MAX_FILE_MEGABYTES} MB, or over another limit."),
    415: (["unsupported"], "This is neither a picture nor text."),
    422: (["damaged", "no-board", "bad-text", "not-found", "usage"], "The input is empty."),
    500: (["crashed"], "Something went wrong in akari itself."),
    503: (["busy"], "The server is busy. Try again after Retry-After seconds."),
    504: (["timeout"], "The work ran past the server's deadline."),
}
_JSON_TYPES = {bool: "boolean", float: "number", int | None: "integer"}


def problem_response(status: int, codes: list[str], detail: str) -> Json:
    content = {
        "schema": Problem.model_json_schema(),
        "example": problem_body(status, codes[0], detail),
    }
    meaning = ", ".join(f"`{code}`" for code in codes)
    return {"description": meaning, "content": {PROBLEM_TYPE: content}}


def task_responses() -> dict[int | str, Json]:
    contents: Json = {media_type: {"schema": _FILE} for media_type in MEDIA_TYPES.values()}
    contents[MEDIA_TYPES["json"]] = {}
    contents[MEDIA_TYPES["text"]] = {"schema": {"type": "string"}}
    answer = {
        "model": model_of(Result),
        "description": "The boards: as JSON, or with these headers as a picture, a PDF or text.",
        "content": contents,
    }
    return _responses(answer, RESULT_HEADERS)


def page_responses() -> dict[int | str, Json]:
    answer = {"description": "The page.", "content": {MEDIA_TYPES["jpg"]: {"schema": _FILE}}}
    return _responses(answer, PAGE_HEADERS)


def _responses(answer: Json, headers: dict[str, str]) -> dict[int | str, Json]:
    described = {
        name: {"description": meaning, "schema": {"type": "string"}}
        for name, meaning in headers.items()
    }
    return {
        200: answer | {"headers": described},
        **{status: problem_response(status, *why) for status, why in _PROBLEMS.items()},
    }


def page_request() -> Json:
    page = {"name": "page", "in": "query", "schema": {"type": "integer", "minimum": 1}}
    form = {"type": "object", "properties": {FIELD: _FILE}, "required": [FIELD]}
    contents = {
        "multipart/form-data": {"schema": form},
        "application/octet-stream": {"schema": _FILE},
    }
    return {"parameters": [page], "requestBody": {"required": True, "content": contents}}


def request_of(task: Task) -> Json:
    """The routes read their own query and body, so FastAPI cannot work these out."""
    fields = {
        "format": {
            "type": "string",
            "description": "JSON, a picture, a PDF or plain text. It overrides Accept.",
            "enum": list(MEDIA_TYPES),
        }
    }
    if task == "read":
        drawn = "Draw the doubts on the picture, and the cells that differ from it."
        fields["overlay"] = {"type": "boolean", "description": drawn}
    fields |= {name: _schema_of(keyword) for name, keyword in keywords_of(task).items()}
    files = {name: schema for name, schema in fields.items() if schema.get("format") == "binary"}
    parameters = [
        {"name": name, "in": "query", "description": schema["description"], "schema": schema}
        for name, schema in fields.items()
        if name not in files
    ]
    # The docs page would fill any other field with a sample, and send it.
    form = {"type": "object", "properties": {FIELD: _FILE, **files}, "required": [FIELD]}
    contents = {  # it opens at the first
        "multipart/form-data": {"schema": form},
        "text/plain": {"schema": {"type": "string"}, "example": _EXAMPLES[task]},
        "application/octet-stream": {"schema": _FILE},
    }
    meaning = (
        "A picture, a PDF or a text: as the field `file`, or as the whole body. "
        "Each parameter may also be a field of the form."
    )
    body = {"required": True, "description": meaning, "content": contents}
    return {"parameters": parameters, "requestBody": body}


def _schema_of(keyword: str) -> Json:
    option, declared = OPTIONS[keyword], get_type_hints(Options)[keyword]
    schema: Json = {"type": _JSON_TYPES.get(declared, "string"), "description": option.help}
    if option.choices:
        schema["enum"] = list(option.choices)
    return schema | _FILE if option.is_file else schema


def add_example_answers(document: Json) -> None:
    """Each is the real answer to its route's example. FastAPI would drop their nulls."""
    for task, puzzle in _EXAMPLES.items():
        reply = fulfil(Parameters(task), bytearray(puzzle.encode()))
        contents = document["paths"][f"/v1/{task}"]["post"]["responses"]["200"]["content"]
        contents[MEDIA_TYPES["json"]]["example"] = json.loads(reply.body)
