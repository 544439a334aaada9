"""Options are declared once, and reach every door."""

import pytest

import akari
from akari.options import OPTIONS, Options
from akari.service.cli.commands import cli
from akari.service.http.schema import request_of


@pytest.mark.parametrize("keyword", OPTIONS)
def test_each_option_is_a_flag_and_in_the_openapi(keyword):
    option = OPTIONS[keyword]
    name = option.alias or keyword
    for command in option.commands:
        assert any(
            f"--{name}".replace("_", "-") in flag.opts for flag in cli.commands[command].params
        )
    request = request_of(option.commands[0])
    form = request["requestBody"]["content"]["multipart/form-data"]["schema"]
    described = [*form["properties"], *(each["name"] for each in request["parameters"])]
    assert (name in described) != option.is_local


@pytest.mark.parametrize(
    "given",
    [
        "r3c4=2,r1c1=x",
        " R3C4 = 2; r1c1=X ",
        ["r3c4=2", "r1c1=x"],
        {"r3c4": 2, "r1c1": "x"},
        "r3c4\uff1d\uff12\uff0cr1c1=x",
    ],
)
def test_cells_are_set_however_they_are_typed(given):
    assert Options.of({"set": given}).set == (((0, 0), "x"), ((2, 3), "2"))


@pytest.mark.parametrize("given", ["2-4", "2 - 4", "2\N{EN DASH}4", range(2, 5)])
def test_a_range_of_pages(given):
    assert Options.of({"page": given}).page == range(2, 5)


@pytest.mark.parametrize(
    "wrong",
    [
        {"page": "4-2"},
        {"page": "0-2"},
        {"page": "1-2-3"},
        {"page": "-2"},
        {"view": "side"},
        {"set": "r1c1=5"},
        {"set": "r0c1=1"},
        {"set": "r1c1"},
        {"set": "r1c1=1,r1c1=2"},
        {"set": "r3c1=1"},
        {"reading": 3},
        {"colour": "red"},
        {"reading": {"grid": ["."]}, "size": "1x1"},
    ],
    ids=str,
)
def test_a_wrong_option_is_refused(wrong):
    with pytest.raises(akari.UsageError):
        akari.read("1../..#", **wrong)
