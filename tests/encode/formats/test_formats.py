import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from akari.encode.board import SYMBOLS, Board
from akari.encode.formats import READERS, is_puzzle, losses, read_boards, read_text, write_board
from akari.errors import BadTextError, TooLargeError, UsageError
from tests.encode.formats.foreign import FORMATS, penpa_lines, penpa_link

BOARD = Board((".2..#", "#....", "..0.."))
PLAYED = Board(("*2x.#", "?*...", "..0.."))
each_format = pytest.mark.parametrize("format", READERS)


def sample(format: str) -> str:
    return FORMATS[format][0](BOARD)


def shown(text: str, format: str | None = None) -> tuple[str, str]:
    parsed = read_text(text, format)
    return " ".join("/".join(board.rows) for board in parsed.boards), " ".join(
        parsed.guesses + parsed.warnings
    )


@each_format
@settings(max_examples=40, derandomize=True, deadline=None)
@given(random=st.randoms(use_true_random=True), density=st.sampled_from([0.02, 0.3, 0.9]))
def test_each_format_is_detected_and_reads_back(
    format: str, random: random.Random, density: float
) -> None:
    write, symbols = FORMATS[format]
    width, height = random.randint(2, 14), random.randint(2, 14)
    cells = [
        random.choice(symbols) if random.random() < density else "." for _ in range(width * height)
    ]
    wall, floor = random.sample(range(width * height), 2)
    cells[wall], cells[floor] = "#", "."  # a dialect shows only in these
    board = Board(tuple("".join(cells[i : i + width]) for i in range(0, len(cells), width)))
    detected = read_text(write(board))
    assert (detected.format, detected.boards) == (format, [board])
    assert read_boards(write(board), format) == [board]


@pytest.mark.parametrize("board", [BOARD, PLAYED])
def test_a_written_penpa_link_reads_back_without_a_warning(board: Board) -> None:
    parsed = read_text(write_board(board, "penpa-url"))
    assert (parsed.boards, list(parsed.warnings)) == ([board], [])


@each_format
def test_each_format_reads_the_same_as_an_editor_leaves_it(format: str) -> None:
    lines = ["Sunday's puzzle, no. 12", "", *sample(format).split("\n"), ""]
    assert read_boards("\ufeff" + "".join(f"  {line} \r\n" for line in lines)) == [BOARD]


def mutated(text: str, dice: random.Random) -> str:
    scraps = [*"/:;,&%#?=-+|\"' \t\n0159xzB[]{}.\u00b2\u0663\ud800", "9" * 5000, "null", "[[]]", ""]
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(text) + 1)
        text = text[:start] + dice.choice(scraps) + text[start + dice.choice([0, 1, 1, 5, 999]) :]
    return text


def assert_valid_or_refused(text: str, format: str | None) -> None:
    try:
        boards = read_boards(text, format)
    except (BadTextError, TooLargeError):
        return
    assert boards, text
    for board in boards:
        assert {len(row) for row in board.rows} == {board.width} != {0}, text
        assert set("".join(board.rows)) <= set(SYMBOLS), text


@pytest.mark.parametrize(
    "seed",
    [*map(sample, READERS), "2 3\nX 1\n  X", ',"2",#\n,,\n1,,'],
    ids=[*READERS, "gaps", "csv"],
)
def test_damaged_text_gives_valid_boards_or_a_clean_error(seed: str) -> None:
    dice = random.Random(seed)
    for _ in range(400):
        text = mutated(seed, dice)
        assert_valid_or_refused(text, None)
        assert_valid_or_refused(text, dice.choice(list(READERS)))


def test_a_damaged_penpa_drawing_gives_a_valid_board_or_a_clean_error() -> None:
    dice = random.Random(1)
    for _ in range(1500):
        drawing = mutated("\n".join(penpa_lines(PLAYED)), dice).replace("\ud800", "")
        assert_valid_or_refused(penpa_link([drawing]), None)


@pytest.mark.parametrize(
    "text",
    [
        "Puzzle 7 (easy)\n.2..#\n#....\n..0..\nFrom the Sunday paper",
        "\x1b[1m.2..#\x1b[0m\n#....\n..0..",
        "```text\n.2..#\n#....\n..0..\n```",
        "# my puzzle\n5x3\n\n_2__#\n#____\n__0__",
        "\uff0e\uff12\uff0e\uff0e\uff03\n#....\n..\uff10..",
        'Title,,,,\n,,,,\n.,2,.,.,#\n"#",".",".",".","."\n.,.,0,.,.\n,,,,',
        ";.;2;.;.;#;\n;#;.;.;.;.;\n;.;.;0;.;.;",
        ".\t2\t.\t.\t#\n#\t.\t.\t.\t.\n.\t.\t0\t.\t.",
        "Try [this one](https://pzv.jp/p.html?lightup/5/3/gc..la&fbclid=12).",
        "https://puzz.link/p?lang=en&fbclid=Iw-A_1&akari/5/3/gc..la",
        "https://puzz.link/p?type=player&ref=x&pzprv3/lightup/3/5/.%202%20.%20.%20-/"
        "-%20.%20.%20.%20./.%20.%200%20.%20.",
        "[InternetShortcut]\nURL=https://puzz.link/p?type=editor&akari_edit/5/3/gc..la",
    ],
)
def test_text_as_people_type_it_reads_without_a_warning(text: str) -> None:
    assert shown(text) == ("/".join(BOARD.rows), "")


@pytest.mark.parametrize(
    ("text", "boards", "warning"),
    [
        ("1x\n..", "1x/..", "format text-x"),
        ("- x\n1 o", ".#/1*", "read as text-dash"),
        ("BW\nW1", "#./.1", "W is a white cell"),
        ("X  1\n\n 2\n", "#..1/..../.2..", "Line 2 is short"),
        (",1,\n,,\n#,,", ".1./.../#..", "Empty fields are taken as open"),
        ("2 2\n. #\n1 .", ".#/1.", "Line 1 is taken as the size"),
        (".,1\n,\n#,.", ".1 #.", "into 2 boards"),
        ("..#\nOOO\n...", "..# ...", "Line 2 is taken as a title"),
        ("2\n2\n1 2 5", "../#.", "upside down"),
        ("aBb", ".#/..", "taken as 2x2"),
        ("puzz.link/p?akari/2/2/6g", "1./..", "lost a final dot. r2c2"),
        ("akari/2/1/h1", "..", "more cells than fit"),
        ("akari/2/1/h\n2x2:d\nakari/2/1/g", ".. ../.. ..", "Link 3: "),
        ("From akari/2/2/j\n*.\n.*", "*./.*", "a grid and a link"),
    ],
)
def test_each_choice_made_for_the_user_is_reported(text: str, boards: str, warning: str) -> None:
    read, warnings = shown(text)
    assert read == boards
    assert warning in warnings


@pytest.mark.parametrize(
    ("text", "format", "board"),
    [("1x\n..", "text-x", "1#/.."), ("- .\n# 1", "pzprv3", "#./*1"), ("1x\n..", "text", "1x/..")],
)
def test_naming_the_format_settles_a_doubt(text: str, format: str, board: str) -> None:
    assert shown(text, format) == (board, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- .\n# 1", "or pzprv3"),
        ("X*\n.1", "format text-x"),
        ("BW\n.1", "format text-x"),
        ("7x7\n.......\n..#....", "nor the size of the 7x2 grid"),
        ("aB1b", "Give its size"),
        ("7x7b20s4d0#123", "random seed"),
        ("3x3:aB", "2 cells, but 3x3 needs 9"),
        ("https://puzz.link/p?nurikabe/2/2/j", "'nurikabe', not Akari"),
        ("akari/2/2/g!", "'!'"),
        ("..abc\n.....", "Line 1 has 'a'"),
        ("1.. oops\n..#", "Line 1 has ' '"),
        ("E E 1\n. . #", "Line 1 has 'E'"),
        ("10 10", "Line 1 has ' '"),
        (",1,\n2,#REF!,\n,,#", "Line 2 has words"),
        (".,1\n2.0,#", "Line 2 has '2.0'"),
        ("Dear diary", "no puzzle"),
        (sample("tatham-save").replace("8:Light Up", "3:Net"), "'Net'"),
        (sample("tatham-save").replace("STATEPOS:1:1", "STATEPOS:1:2"), "moves are missing"),
        (sample("tatham-ascii")[:-12], "not whole"),
        (sample("pzprv3")[:-12], "3 rows, not 2"),
        (sample("penpa-url")[:-8], "cut short"),
        (penpa_link([*penpa_lines(BOARD)[:5], "[30,1,1,9]"]), "holes"),
        (penpa_link(["hex,3,3,38,0,1,1", *penpa_lines(BOARD)[1:]]), "Only square"),
    ],
    ids=lambda value: value[:24],
)
def test_a_text_that_cannot_be_read_names_the_cause(text: str, cause: str) -> None:
    with pytest.raises(BadTextError, match=cause):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "akari/99999/99999/",
        f"{'9' * 5000}x2:a",
        "pzprv3/lightup/1001/2/",
        "99999\n99999\n1 1 5",
        "akari/1000/1000\n" * 65,
        penpa_link([" " * 9_000_000]),
        penpa_link(["square,9999,9999,38,0,1,1", *penpa_lines(BOARD)[1:]]),
    ],
    ids=lambda text: text[:20],
)
def test_a_small_text_cannot_ask_for_a_huge_board(text: str) -> None:
    with pytest.raises(TooLargeError):
        read_text(text)


def test_a_save_file_is_played_up_to_its_position() -> None:
    steps = ["MOVE    :4:L0,0", "RESTART :1:d", "MOVE    :9:I0,1;L1,0", "SOLVE   :11:S;L0,1;L1,0"]
    start = write_board(Board(("..", "..")), "tatham-save")
    saves = ["\n".join([start[:-1] + str(position), *steps]) for position in range(1, 6)]
    assert [shown(save)[0] for save in saves] == ["../..", "*./..", "../..", ".*/x.", "../*."]


def test_penpa_warns_of_what_is_no_part_of_an_akari() -> None:
    lines = penpa_lines(BOARD)
    lines[3] = lines[3].replace("{", '{"thermo": [[36, 37]], ', 1)
    board, warnings = shown(penpa_link(lines))
    assert board == "/".join(BOARD.rows)
    assert "'thermo'" in warnings


def test_a_penpa_link_may_hold_a_puzz_link() -> None:
    assert read_boards(f"https://example.org/#m=solve&p={sample('pzpr-url')}") == [BOARD]


@pytest.mark.parametrize(
    ("rows", "format", "text"),
    [
        ("1.#/..#", "pzpr-url", "https://puzz.link/p?akari/3/2/6.h./"),
        ("." * 21 + "4", "pzpr-url", "https://puzz.link/p?akari/22/1/zge"),
        ("*1/x?", "pzprv3", "pzprv3\nlightup\n2\n2\n# 1 \n+ - "),
        ("*1", "pzprv3-url", "https://puzz.link/p?pzprv3/lightup/1/2/%23%201%20/"),
        ("*1./..?", "tatham-id", "3x2:a1cB"),
    ],
)
def test_boards_are_written_as_other_programs_expect(rows: str, format: str, text: str) -> None:
    assert write_board(Board(tuple(rows.split("/"))), format) == text


def test_a_writer_says_what_it_loses() -> None:
    assert losses(PLAYED, "text") == losses(BOARD, "pzpr-url") == []
    assert ["? clue" in loss for loss in losses(PLAYED, "pzprv3")] == [True]
    assert "bulbs and marks are left out" in losses(PLAYED, "tatham-id")[1]
    with pytest.raises(UsageError, match="3x1"):
        write_board(Board(("...",)), "tatham-id")


def test_links_are_told_from_the_names_of_files() -> None:
    assert all(map(is_puzzle, ["2x2:d", "akari/2/2/j", "aBb", sample("penpa-url")]))
    names = ["photo1", "scan2024", "akari/12/25/photo.png", "https://example.org/a.png", "12:30"]
    assert not any(map(is_puzzle, names))


def test_our_own_grid_imports_no_other_reader() -> None:
    code = "import akari, sys; akari.solve('1../..#'); print(*sys.modules)"
    root = Path(__file__).parents[3]
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=root).split()
    loaded = {name.split(".")[3] for name in modules if name.startswith("akari.encode.formats.")}
    assert loaded == {"decode", "grid", "parsed"}
    assert not {"akari.encode.chaos.solve", "akari.vision.booklet"} & set(modules)
