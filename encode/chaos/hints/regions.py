"""The named rules that settle a border or a join from the shapes and digits of regions."""

from collections.abc import Iterator

from akari.encode.board import Cell, cell_name
from akari.encode.chaos.hints.candidates import Candidates
from akari.encode.chaos.hints.step import Step, sharing, step
from akari.encode.chaos.position import Position, region_name
from akari.encode.chaos.progress import border, join
from akari.encode.words import counted, named


def equal_digits(candidates: Candidates) -> Iterator[Step]:
    position = candidates.position
    for one, other in position.undecided:
        theirs = {position.digits.get(cell): cell for cell in position.piece[other]}
        for cell in position.piece[one]:
            if (digit := position.digits.get(cell)) and digit in theirs:
                ends = cell, theirs[digit]
                equal = f"the {digit}s at {named(ends)} lie in different regions"
                joined = sharing(position, (one, other), ends)
                yield step("equal-digits", border(one, other), ends, equal, *joined)
                break


def region_full(candidates: Candidates) -> Iterator[Step]:
    position = candidates.position
    for pair in position.undecided:
        small, large = sorted(pair, key=lambda cell: len(position.piece[cell]))
        few, many = position.piece[small], position.piece[large]
        if len(many) == position.size:
            full = f"{region_name(large)} has all its {position.size} cells"
            yield step("region-full", border(*pair), many, full)
        elif len(few) + len(many) > position.size:
            sizes = f"{region_name(large)} has {len(many)} cells so far, and that of"
            together = f"together they would have more than {position.size}"
            sizes += f" {cell_name(small)} has {len(few)}"
            yield step("region-full", border(*pair), few + many, sizes, together)


def region_apart(candidates: Candidates) -> Iterator[Step]:
    position = candidates.position
    parted = {
        frozenset(map(position.piece.__getitem__, pair)): pair for pair in sorted(position.borders)
    }
    for pair in position.undecided:
        if drawn := parted.get(frozenset(map(position.piece.__getitem__, pair))):
            premise, joined = f"a border parts {named(drawn)}", sharing(position, pair, drawn)
            yield step("region-apart", border(*pair), drawn, premise, *joined)


def region_grows(candidates: Candidates) -> Iterator[Step]:
    """A piece that is too small has one way out, or too little room without one."""
    position = candidates.position
    for pair in position.undecided:
        for inside, outside in (pair, pair[::-1]):
            piece, room = position.piece[inside], _room_without(position, inside, outside)
            if len(room) >= position.size:
                continue
            has = f"{region_name(inside)} needs {position.size} cells"
            if room == piece:
                way = f"it has {counted(len(piece), 'cell')}, and can grow only into"
                yield step("region-grows", join(*pair), piece, has, f"{way} {cell_name(outside)}")
            else:
                mates = [cell for cell in position.piece[outside] if cell != outside]
                way = f"without {cell_name(outside)}"
                way += f", which shares a region with {named(mates)}," if mates else ""
                way += f" it would have room for only {len(room)}"
                yield step("region-grows", join(*pair), room, has, way)


def _room_without(position: Position, inside: Cell, outside: Cell) -> tuple[Cell, ...]:
    """How far the region of `inside` could spread if it did not hold `outside`, up to its size."""
    barred = position.piece[outside]
    return position.spread(
        position.piece[inside],
        lambda a, b: b not in barred and position.is_open(a, b),
        position.size,
    )
