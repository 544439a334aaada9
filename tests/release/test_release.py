"""What version 0.1.0 offered and wrote keeps working. That version made the files beside this."""

import inspect
import json
import shutil
from functools import reduce
from pathlib import Path

import click
import pytest

import akari
from akari.service.batch.record import Record
from akari.service.cli.commands import cli
from tests.service.serving import serving

HERE = Path(__file__).parent
OFFERED = json.loads((HERE / "offered.json").read_text())
ANSWERS = OFFERED["answers"]


def as_released(now, then):
    """`now` without the keys that `then` lacks. Sentences for a person may be reworded."""
    if isinstance(then, dict):
        return {key: as_released(now[key], then[key]) for key in then} | {
            key: then[key] for key in then if key == "message" and now[key]
        }
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize(("command", "flags"), OFFERED["flags"].items())
def test_each_command_has_its_flags_and_their_choices(command, flags):
    offered = {name: option for option in cli.commands[command].params for name in option.opts}
    assert set(flags) <= set(offered)
    for name in set(flags) & set(OFFERED["choices"]):
        assert isinstance(offered[name].type, click.Choice)
        assert set(OFFERED["choices"][name]) <= set(offered[name].type.choices)


def test_python_has_its_names_and_error_codes():
    assert set(OFFERED["names"]) <= set(akari.__all__)
    assert {name: getattr(akari, name).code for name in OFFERED["errors"]} == OFFERED["errors"]


@pytest.mark.parametrize(("name", "arguments"), OFFERED["arguments"].items())
def test_functions_and_classes_take_their_arguments_in_order(name, arguments):
    taken = inspect.signature(reduce(getattr, name.split("."), akari)).parameters
    assert list(taken)[: len(arguments)] == arguments


@pytest.mark.parametrize("keyword", OFFERED["keywords"])
def test_each_keyword_is_known(keyword):
    with pytest.raises(akari.UsageError, match=f"The {keyword} must be"):
        akari.read("1.", **{keyword: object()})


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: case["task"])
def test_the_json_has_its_keys_and_values(case):
    answer = getattr(akari, case["task"])(case["input"]).to_dict()
    assert as_released(answer, case["json"]) == case["json"]


def test_the_server_has_its_routes_and_parameters(akari_command, tmp_path):
    with serving(akari_command, tmp_path) as server:
        assert {server.client.get(route).status_code for route in OFFERED["routes"]} == {200}
        for case in ANSWERS:
            boards = server.client.post(f"/v1/{case['task']}", content=case["input"]).json()[
                "boards"
            ]
            assert as_released(boards, case["json"]["boards"]) == case["json"]["boards"]
        for name in OFFERED["parameters"]:
            refusal = server.client.post("/v1/hint", content="1.", params={name: "{!"})
            assert refusal.json()["code"] == "usage", name


def test_a_batch_folder_opens_whole(run_akari, tmp_path):
    shutil.copytree(HERE / "batch", tmp_path, dirs_exist_ok=True)
    journal = tmp_path / "results" / "results.jsonl"
    before = [Record.parse(line) for line in journal.read_bytes().splitlines(keepends=True)]
    assert [record.outcome for record in before] == ["failed", "solved", "solved"]
    overlays = set(tmp_path.glob("results/**/*.png"))

    assert run_akari("batch", "in", "-o", "results", "--jobs=1").returncode == 3
    after = [json.loads(line) for line in journal.read_bytes().splitlines()]
    for now, then in zip(after, before, strict=True):
        for board in then.answer["boards"]:
            del board["corners"]  # a better reader may move them by a fraction of a pixel
        assert as_released(now, then.answer) == then.answer
    assert set(tmp_path.glob("results/**/*.png")) == overlays


def test_a_stored_result_is_a_reading():
    line = (HERE / "batch/results/results.jsonl").read_text().splitlines()[-1]
    (board,) = akari.solve(HERE / "batch/in/pictures/screen.png", reading=line).boards
    assert as_released(board.to_dict(), stored := json.loads(line)["boards"][0]) == stored
