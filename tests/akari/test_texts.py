"""A text that holds both kinds of puzzle."""

import json

import pytest

import akari

CHAOS = json.dumps({"size": 3, "lights": [3]})
GRID, LINK = "1..\n..#", "https://puzz.link/p?akari/4/2/c.j"


def kinds_in(*parts):
    return [board.kind for board in akari.read("\n\n".join(parts) + "\n").boards]


@pytest.mark.parametrize("akari_text", [GRID, LINK, "1../..#", "1 . .\n. . #"])
@pytest.mark.parametrize("chaos_text", [CHAOS, json.dumps(json.loads(CHAOS), indent=2)])
def test_every_puzzle_of_a_mixed_book_is_read_in_order(akari_text, chaos_text):
    read = kinds_in(akari_text, akari_text, chaos_text, akari_text, chaos_text)
    assert read == ["akari", "akari", "chaos", "akari", "chaos"]


def test_a_title_above_json_is_no_grid():
    assert kinds_in("Puzzles\n#12", CHAOS) == ["chaos"]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [((CHAOS, "1..\n..#\n.."), "from line 1"), ((GRID, CHAOS, CHAOS[:-1]), "JSON is not valid")],
)
def test_a_slip_in_one_part_is_an_error_and_loses_no_puzzle(parts, cause):
    with pytest.raises(akari.BadTextError, match=cause):
        kinds_in(*parts)


def test_a_grid_beside_a_chaos_link_is_not_dropped_in_silence(samples):
    link = akari.read(samples / "chaos.json", to="penpa-url").boards[0].text
    with pytest.raises(akari.BadTextError, match="Give each alone"):
        akari.read(f"1..\n..#\n\n{link}")
