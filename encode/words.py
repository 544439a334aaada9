"""Cells, clues and counts, as the sentences of mistakes and hints say them."""

from collections.abc import Iterable, Mapping

from akari.encode.board import Cell, cell_name

_NUMBERS = ("no", "one", "two", "three", "four")
MAX_LISTED = 12


def listed(items: Iterable[str], last: str = "and") -> str:
    """a, b and c. A very long list is cut short."""
    words = list(items)
    if len(words) > MAX_LISTED:
        words[MAX_LISTED - 1 :] = [f"{len(words) - MAX_LISTED + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]


def named(cells: Iterable[Cell], last: str = "and") -> str:
    return listed(map(cell_name, cells), last)


def lighting(lamp_of: Mapping[Cell, Cell]) -> str:
    """the bulb at r2c6 lights r2c5 and r3c6. `lamp_of` gives the bulb that lights each cell."""
    return ", and ".join(
        f"the bulb at {cell_name(bulb)} lights {named(c for c in lamp_of if lamp_of[c] == bulb)}"
        for bulb in dict.fromkeys(lamp_of.values())
    )


def counted(count: int, noun: str) -> str:
    """no bulbs, one bulb, two bulbs."""
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {noun}{'s' * (count != 1)}"


def clue_name(number: int | str, cell: Cell) -> str:
    return f"the {number} at {cell_name(cell)}"


def sentence(text: str) -> str:
    """With a capital and a full stop. A cell's name keeps its small r."""
    return (text if text[1].isdigit() else text[0].upper() + text[1:]) + "."
