import json

import pytest
from click.testing import CliRunner

import akari
from akari.service.cli.commands import cli

LINK = "https://puzz.link/p?akari/3/2/bh./"


@pytest.mark.parametrize("given", [LINK, "3x2:1dB", "akari/3/2/bh."])
def test_a_link_or_id_is_an_input(given: str) -> None:
    assert CliRunner().invoke(cli, ["solve", given, "--to", "text"]).stdout == "1.*\n*.#\n"
    assert akari.solve(given).boards[0].solution == ["1.*", "*.#"]


def test_what_a_format_loses_is_in_the_warnings() -> None:
    ran = CliRunner().invoke(cli, ["read", "1../*.#", "--to", "pzpr-url", "--json"])
    result = json.loads(ran.stdout)
    assert result == {**akari.read("1../*.#", to="pzpr-url").to_dict(), "source": "1../*.#"}
    assert result["boards"][0]["text"] == LINK
    assert "bulbs are left out" in result["warnings"][0]
    assert result["warnings"][0] in ran.stderr


def test_from_settles_a_doubt_that_is_otherwise_a_warning() -> None:
    assert "text-x. See --from." in CliRunner().invoke(cli, ["read", "1../..x"]).stderr
    told = CliRunner().invoke(cli, ["read", "1../..x", "--from", "text-x"])
    assert (told.stdout, told.stderr) == ("1..\n..#\n", "")


def test_a_task_string_takes_its_size_from_the_option() -> None:
    ran = CliRunner().invoke(cli, ["read", "1dB", "--size", "3x2"])
    assert (ran.stdout, ran.stderr) == ("1..\n..#\n", "")
