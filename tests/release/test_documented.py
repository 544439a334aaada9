"""What the user docs of 7007aa7 show still holds. More may be added, and sentences reworded."""

import csv
import io
import json
import pickle
from pathlib import Path
from unittest.mock import ANY
from urllib.parse import unquote

import numpy as np
import pytest
from PIL import Image

import akari
from tests.service.serving import serving

PICTURE = Path(__file__).parent / "batch/in/pictures/screen.png"
PICTURED = ["......", "..2...", ".#..3.", ".2..#.", "...2..", "......"]
PUZZLE = "1../..#"
CHAOS = {
    "size": 4,
    "lights": [3, 4],
    "givens": {"r1c1": 4, "r1c2": 1, "r1c3": 3, "r2c1": 2, "r2c3": 1, "r3c1": 1, "r3c3": 4},
    "kings": [],
    "arrows": {"r1c2": ["W"]},
    "borders": [["r2c1", "r3c1"], ["r2c2", "r2c3"], ["r3c3", "r3c4"], ["r4c1", "r4c2"]],
}
CHAOS_DIGITS = ["4132", "2314", "1243", "3421"]

# A flag that ends in = takes a value.
CHOOSING = "--from= --timeout= --ocr= --page= --board= --corners= --size= --kind= --lights="
CORRECTING = "--set= --grid= --reading="
COMMON = f"{CHOOSING} {CORRECTING} --json --debug= --crosses= --mesh -o="
FLAGS = {
    "solve": f"{COMMON} --view= --to= --repair --repair-timeout=",
    "read": f"{COMMON} --view= --to=",
    "check": f"{COMMON} --view= --key=",
    "hint": f"{COMMON} --view= --all",
    "batch": f"{COMMON} --add --check --key= --repair --to= --jobs= --scheduler= --deadline=",
    "correct": f"{CORRECTING} --board= --page= --corners= --size= --undo",
    "print": f"{CHOOSING} {CORRECTING} -o= --title= --answers --per-page= --paper= --font=",
    "generate": "--difficulty= --seed= --count= --to= --json -o=",
    "serve": "--host= --port= --workers= --queue= --deadline= --allow-origin= --https --cert= "
    "--cert-key=",
}
RESULT_KEYS = ["source", "warnings", "summary", "complete", "boards"]
BOARD_KEYS = [
    *("kind", "page", "corners", "number", "sure", "unsure", "doubts", "corrections", "status"),
    *("solution", "ambiguous", "conflict", "verdict", "score", "mistakes", "unlit", "steps"),
    "difficulty",
]
WRITTEN = [
    *("text", "pzpr-url", "pzprv3", "pzprv3-url", "penpa-url"),
    *("tatham-id", "tatham-url", "tatham-save"),
]
ONLY_READ = [
    *("kanpen-url", "tatham-ascii", "janko", "task"),
    *("text-dash", "text-x", "text-triples"),
]

# The task, the input, its options, the exit status, and what the only board holds.
ANSWERS = {
    "read": (
        "read",
        "1*./x.#",
        {},
        0,
        {"kind": "akari", "grid": ["1*.", "x.#"], "page": None, "corners": None, "status": None},
    ),
    "unique": (
        "solve",
        "1*./..#",
        {"to": "text"},
        0,
        {"status": "unique", "solution": ["1.*", "*.#"], "sure": True, "unsure": [], "text": ANY},
    ),
    "multiple": (
        "solve",
        "#*.",
        {"timeout": "5"},
        0,
        {"status": "multiple", "solution": ["#*."], "ambiguous": ["r1c2", "r1c3"]},
    ),
    "none": (
        "solve",
        "3../..#",
        {"repair": True},
        1,
        {"status": "none", "conflict": ["r1c1"], "repairs": [{"cell": "r1c1", "to": ANY}] * 3},
    ),
    "mistakes": (
        "check",
        "1*./..#",
        {},
        1,
        {
            "verdict": "mistakes",
            "solution": None,
            "unlit": ["r2c1"],
            "score": {"right": 0, "wrong": 1, "missing": 2},
            "mistakes": [{"kind": "wrong-bulb", "cells": ["r1c2"], "message": ANY, "sure": True}],
        },
    ),
    "marked": (
        "check",
        "1.x/x.#",
        {"crosses": "bulbs", "key": PUZZLE},
        0,
        {"verdict": "solved", "key": 1},
    ),
    "unmatched": ("check", "2../.../...", {"key": PUZZLE}, 1, {"verdict": None, "key": None}),
    "hint": (
        "hint",
        "2../.../...",
        {},
        0,
        {
            "verdict": "incomplete",
            "steps": [
                {"rule": "just-enough", "bulbs": ["r1c2", "r2c1"], "empty": []}
                | {"because": ["r1c1"], "message": ANY}
            ],
        },
    ),
    "grade": ("hint", "2../.../...", {"all": True}, 0, {"difficulty": "easy"}),
    "chosen": (
        "read",
        "X..\n...\n\n1..\n..X\n",
        {"board": "2", "from": "text-x", "set": "r1c3=*"},
        0,
        {"number": 2, "grid": ["1.*", "..#"]},
    ),
    "picture": (
        "read",
        PICTURE,
        {"page": "1", "ocr": "builtin", "set": "r1c1=x", "mesh": True},
        0,
        {"grid": ["x.....", *PICTURED[1:]], "pictured": PICTURED, "page": 1}
        | {"mesh": [[[ANY, ANY]] * 7] * 7},
    ),
    "placed": (
        "solve",
        PICTURE,
        {"corners": "15,15,105,15,105,75,15,75", "size": "3x2", "grid": PUZZLE},
        0,
        {"solution": ["1.*", "*.#"], "sure": True, "corners": [[ANY, ANY]] * 4},
    ),
    "chaos": (
        "solve",
        json.dumps(CHAOS),
        {"kind": "chaos", "lights": "3,4"},
        0,
        {
            "kind": "chaos",
            "puzzle": {key: CHAOS[key] for key in ("size", "lights", "givens", "kings", "arrows")},
            "progress": None,
            "solution": {"digits": CHAOS_DIGITS, "regions": ["AABB", "AABB", "CCCD", "CDDD"]},
            "code": "24-31",
        },
    ),
    "chaos hint": (
        "hint",
        json.dumps(CHAOS),
        {},
        0,
        {
            "steps": [
                dict.fromkeys(("rule", "digits", "borders", "joins", "because", "message"), ANY)
            ]
        },
    ),
}
CLASSES = {
    "boards": akari.BoardResult,
    "mistakes": akari.Mistake,
    "steps": (akari.Step, akari.ChaosStep),
    "score": akari.Score,
    "repairs": akari.Repair,
}


def blank_picture():
    Image.new("L", (200, 200), "white").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


ERRORS = {
    "not-found": (PICTURE.read_bytes(), {"page": "2"}, akari.NotFoundError, 422, 3),
    "unsupported": (bytes(range(256)) * 4, {}, akari.UnsupportedError, 415, 3),
    "damaged": (b"", {}, akari.DamagedError, 422, 3),
    "too-large": (b"#" + b"." * 1000, {}, akari.TooLargeError, 413, 3),
    "no-board": (blank_picture(), {}, akari.NoBoardError, 422, 3),
    "bad-text": (b"1.\n.\n", {}, akari.BadTextError, 422, 3),
    "usage": (b"1..\n..#\n", {"set": "r9c9=1"}, akari.UsageError, 422, 2),
}


def part_of(actual, shown):
    """`actual` without the keys that `shown` lacks."""
    if isinstance(shown, dict):
        return {key: part_of(actual[key], shown[key]) for key in shown}
    if isinstance(shown, list):
        return [part_of(*pair) for pair in zip(actual, shown, strict=True)]
    return actual


def attributes_of(actual, shown, expected_class=akari.Result):
    """The same for Python's objects, in which keys are attributes."""
    if isinstance(shown, list) and expected_class:
        return [attributes_of(*pair, expected_class) for pair in zip(actual, shown, strict=True)]
    if isinstance(shown, dict) and expected_class:
        assert isinstance(actual, expected_class)
        return {k: attributes_of(getattr(actual, k), shown[k], CLASSES.get(k)) for k in shown}
    return part_of(actual, shown)


def result_with(board):
    return dict.fromkeys(RESULT_KEYS, ANY) | {"boards": [dict.fromkeys(BOARD_KEYS, ANY) | board]}


def as_flags(options):
    return [
        f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()
    ]


def format_of(file):
    return "PDF" if file.startswith(b"%PDF") else Image.open(io.BytesIO(file)).format


@pytest.fixture(scope="module")
def client(akari_command, tmp_path_factory):
    with serving(akari_command, tmp_path_factory.mktemp("server"), token="secret") as server:
        server.client.headers["Authorization"] = "Bearer secret"
        yield server.client


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_takes_its_flags(command, run_akari):
    # An unknown flag is refused even beside --help, but no value is looked at.
    done = run_akari(command, *FLAGS[command].replace("=", " 1").split(), "--help")
    assert done.returncode == 0, done.stderr


def test_an_unknown_flag_is_wrong_usage(run_akari):
    assert run_akari("solve", "--unknown", "--help").returncode == 2


@pytest.mark.parametrize("case", ANSWERS)
def test_each_door_gives_the_answer(case, run_akari, client):
    task, source, options, status, board = ANSWERS[case]
    shown = result_with(board)

    keywords = {"format" if name == "from" else name: value for name, value in options.items()}
    result = pickle.loads(pickle.dumps(getattr(akari, task)(source, **keywords)))
    assert attributes_of(result, shown) == shown

    done = run_akari(task, source, "--json", *as_flags(options))
    assert done.returncode == status, done.stderr
    body = source.read_bytes() if isinstance(source, Path) else source
    reply = client.post(f"/v1/{task}", content=body, params=options)
    assert reply.status_code == 200

    shown |= {"error": None, "complete": True}
    for answer in (result.to_dict(), json.loads(done.stdout), reply.json()):
        assert part_of(answer, shown) == shown


@pytest.mark.parametrize("code", ERRORS)
def test_each_door_gives_the_error(code, run_akari, client, tmp_path):
    data, options, error, http_status, exit_status = ERRORS[code]
    with pytest.raises(error) as raised:
        akari.solve(data, **options)
    assert isinstance(raised.value, akari.AkariError)
    assert raised.value.code == code and raised.value.message

    (tmp_path / "input").write_bytes(data)
    done = run_akari("solve", "input", "--json", *as_flags(options))
    shown = {"source": "input", "error": {"code": code, "message": ANY}, "boards": []}
    assert (done.returncode, part_of(json.loads(done.stdout), shown)) == (exit_status, shown)

    reply = client.post("/v1/solve", content=data, params=options)
    shown = {"type": ANY, "title": ANY, "status": http_status, "detail": ANY, "code": code}
    assert (reply.status_code, part_of(reply.json(), shown)) == (http_status, shown)
    assert reply.headers["Content-Type"] == "application/problem+json"


def test_running_out_of_time_is_a_status(run_akari, samples):
    done = run_akari("solve", samples / "chaos.json", "--timeout=0.001", "--json")
    assert (done.returncode, json.loads(done.stdout)["boards"][0]["status"]) == (4, "timeout")


@pytest.mark.parametrize("format", WRITTEN)
def test_each_format_is_written_and_read(format):
    text = akari.read(PUZZLE, to=format).boards[0].text
    assert akari.read(text.encode(), format=format).boards[0].grid == PUZZLE.split("/")


@pytest.mark.parametrize("format", ONLY_READ)
def test_each_other_format_is_known(format):
    with pytest.raises(akari.BadTextError):  # an unknown format is a UsageError
        akari.read(b"no puzzle", format=format)


def test_python_takes_each_kind_of_source_and_value(tmp_path):
    data, pixels = PICTURE.read_bytes(), np.asarray(Image.open(PICTURE).convert("RGB"))
    for source in (str(PICTURE), data, io.BytesIO(data), pixels, PICTURED):
        assert akari.read(source).boards[0].grid == PICTURED

    corners = [(15, 15), (105, 15), (105, 75), (15, 75)]
    placed = akari.read(PICTURE, corners=corners, size=(3, 2), grid=["1..", "..#"], page=1)
    (tmp_path / "reading").write_text(text := json.dumps(placed.to_dict()))
    for reading in (placed, placed.to_dict(), text, text.encode(), tmp_path / "reading"):
        checked = akari.check(PICTURE, reading=reading, set={"r1c3": "*"}, key=placed, timeout=5)
        assert (checked.boards[0].grid, checked.boards[0].key) == (["1.*", "..#"], 1)

    assert akari.solve("3../..#", repair=True, repair_timeout=2).boards[0].repairs
    assert akari.read('{"size": 4}', lights=[2, 4]).boards[0].puzzle["lights"] == [2, 4]
    assert akari.CrashedError.code == "crashed"


def test_an_edited_reading_keeps_its_corrections():
    reading = akari.read(PICTURE).to_dict()
    reading["boards"][0]["corrections"] = [shown := {"cell": "r2c3", "seen": "3", "used": "2"}]
    corrections = akari.read(PICTURE, reading=reading).boards[0].corrections
    assert attributes_of(corrections, [shown], akari.Correction) == [shown]


def test_python_draws_generates_and_prints(tmp_path):
    result = akari.solve(PICTURE, view="board", debug=tmp_path / "stages")
    assert list((tmp_path / "stages").iterdir())
    for suffix, format in {"png": "PNG", "jpg": "JPEG", "webp": "WEBP", "pdf": "PDF"}.items():
        result.save(tmp_path / f"solved.{suffix}")
        assert format_of((tmp_path / f"solved.{suffix}").read_bytes()) == format
    assert result.render(format="png", overlay=False, view="board") != result.render()

    made = akari.generate((6, 5), difficulty="easy", seed=7, count=2)
    assert [(len(board.grid), board.difficulty) for board in made.boards] == [(5, "easy")] * 2
    layout = {"title": "Winter", "paper": "letter", "per_page": 2, "answers": True, "font": None}
    assert format_of(akari.booklet(made, PUZZLE, format="pdf", **layout)) == "PDF"


def test_the_server_has_its_routes_and_metrics(client):
    assert {client.get(route).status_code for route in ("/", "/docs", "/openapi.json")} == {200}
    assert client.get("/healthz").json()["status"] == "ok"
    page = client.post("/v1/page", files={"file": PICTURE.read_bytes()}, data={"page": "1"})
    assert (format_of(page.content), page.headers["Akari-Pages"]) == ("JPEG", "1")
    assert page.headers["Akari-Page-Size"]

    refusals = [client.get("/nowhere"), client.get("/v1/solve")]
    refusals.append(client.post("/v1/solve", content=PUZZLE, headers={"Authorization": "Bearer x"}))
    codes = {reply.status_code: reply.json()["code"] for reply in refusals}
    assert codes == {404: "not-found", 405: "usage", 401: "unauthorized"}

    metrics = client.get("/metrics").text
    for name in (
        *("requests_total", "request_seconds", "workers", "workers_busy"),
        *("queue_length", "upload_bytes", "worker_restarts_total"),
    ):
        assert f"# TYPE akari_{name} " in metrics


@pytest.mark.parametrize(
    ("format", "media_type"),
    {
        "png": "image/png",
        "jpg": "image/jpeg",
        "pdf": "application/pdf",
        "text": "text/plain",
    }.items(),
)
def test_a_reply_in_another_format_tells_the_result_in_headers(format, media_type, client):
    for asking in ({"params": {"format": format}}, {"headers": {"Accept": media_type}}):
        told = client.post("/v1/check", content="1*./..#", **asking).headers
        assert told["Content-Type"].startswith(media_type)
        words = [told[f"Akari-{name}"] for name in ("Status", "Verdict", "Sure")]
        assert words == ["unique", "mistakes", "true"]
        assert told["Akari-Summary"] and "r1c2" in unquote(told["Akari-Notes"])


def test_a_batch_has_its_files_and_columns(run_akari, tmp_path):
    (tmp_path / "in/a").mkdir(parents=True)
    (tmp_path / "in/b").mkdir()
    (tmp_path / "in/a/1.txt").write_text("1.*\n*.#\n")
    (tmp_path / "in/b/2.txt").write_text("1*.\n..#\n")
    done = run_akari("batch", "in", "-o", "out", "--check", "--key", PUZZLE, "--jobs=1")
    assert done.returncode == 1, done.stderr
    assert (tmp_path / "out/index.html").exists()

    def last_row(name):
        return list(csv.DictReader(io.StringIO((tmp_path / name).read_text("utf-8-sig"))))[-1]

    both = {"source": "in/b/2.txt", "outcome": "mistakes", "kind": "akari", "size": "3x2"}
    both |= {"status": "unique", "verdict": "mistakes", "sure": "yes", "code": ""}
    shown = both | {"board": "1", "corrected": "no", "right": "0", "wrong": "1", "missing": "2"}
    shown |= {"key": "1", "same_as": "in/a/1.txt", "same_as_board": "1"}
    shown |= dict.fromkeys(("page", "summary", "text", "warnings", "link"), ANY)
    assert part_of(last_row("out/boards.csv"), shown) == shown
    shown = both | {"boards": "1", "error": "", "message": ANY, "overlay": "b/2.txt-checked.png"}
    assert part_of(last_row("out/results.csv"), shown) == shown
    assert format_of((tmp_path / "out/a/1.txt-checked.png").read_bytes()) == "PNG"
