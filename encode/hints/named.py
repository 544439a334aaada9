"""The rules that have names, easiest first. Each settles only cells that are still free."""

from akari.encode.hints.state import State
from akari.encode.hints.step import Deduction, clue_at, lacking, names
from akari.encode.solver.bits import BitBoard, Mask, Spot, first_spot, mask_of, spots
from akari.encode.solver.propagate import by_light, diagonals, tally
from akari.encode.words import counted, lighting, sentence


def named_step(board: BitBoard, state: State) -> Deduction | None:
    unfinished = board.clues & board.beside(state.free)
    full, starved, one_to_spare = tally(board, state.bulbs, state.free)
    for clues, rule in ((board.clues_of[0], _zero), (starved, _just_enough), (full, _full)):
        if clues & unfinished:
            return rule(board, state, _with_most_free_sides(board, state, clues & unfinished))
    if bulbs := by_light(board, state.free, state.dark):
        return _only_place(board, state, bulbs)
    if corners := diagonals(board, one_to_spare, state.free) & state.free:
        for clue in spots(one_to_spare & board.around(first_spot(corners), 1)):
            if own := diagonals(board, 1 << clue, state.free) & state.free:
                return _diagonal(board, state, clue, own)
    return None


def lit_step(board: BitBoard, state: State, marks: Mask) -> Deduction | None:
    """That a bulb's row and column take no other. The other rules count on this unasked."""
    unmarked = board.seen_from(state.bulbs) & ~marks
    if not unmarked:
        return None
    bulb = 1 << first_spot(board.seen_from(unmarked) & state.bulbs)
    empty = board.seen_from(bulb) & unmarked
    message = (
        f"The bulb at {names(board, bulb)} lights its row and column up to the walls, "
        f"and a lit cell cannot take a bulb, so {_stay_empty(board, empty)}."
    )
    return Deduction("lit", message, bulb, empty=empty)


def _with_most_free_sides(board: BitBoard, state: State, clues: Mask) -> Spot:
    at_least = board.neighbours_at_least(state.free)
    return first_spot(next(clues & places for places in reversed(at_least) if clues & places))


def _zero(board: BitBoard, state: State, clue: Spot) -> Deduction:
    empty = board.beside(1 << clue) & state.free
    message = f"{clue_at(board, clue)} allows no bulb beside it, so {_stay_empty(board, empty)}"
    return Deduction("zero", sentence(message), 1 << clue, empty=empty)


def _just_enough(board: BitBoard, state: State, clue: Spot) -> Deduction:
    sides = board.beside(1 << clue) & board.floor
    bulbs = sides & state.free
    has = f"has just {counted(bulbs.bit_count(), 'free neighbour')}"
    get = "gets a bulb" if bulbs.bit_count() == 1 else "each get a bulb"
    claim = f"{_needs(board, state, clue)} and {has}, so {names(board, bulbs)} {get}"
    lamps, note = _lit_sides(board, state, sides)
    taken = sides & (state.bulbs | state.dark & ~state.free)
    return Deduction("just-enough", note + sentence(claim), 1 << clue | taken | lamps, bulbs)


def _full(board: BitBoard, state: State, clue: Spot) -> Deduction:
    sides = board.beside(1 << clue)
    bulbs, empty = sides & state.bulbs, sides & state.free
    its = "its bulb" if bulbs.bit_count() == 1 else f"its {counted(bulbs.bit_count(), 'bulb')}"
    message = f"{clue_at(board, clue)} already has {its}, so {_stay_empty(board, empty)}"
    return Deduction("full", sentence(message), 1 << clue | bulbs, empty=empty)


def _only_place(board: BitBoard, state: State, bulbs: Mask) -> Deduction:
    # A cell that has to light itself is the easier one to see.
    bulb = 1 << first_spot(bulbs & ~board.seen_from(state.free) or bulbs)
    in_sight = spots(bulb) + spots(board.seen_from(bulb) & state.dark)
    dark = next(1 << spot for spot in in_sight if state.lamps(board, 1 << spot) == bulb)
    if dark == bulb:
        message = (
            f"Nothing else can light {names(board, dark)}: no other cell that it sees "
            f"can take a bulb. So {names(board, dark)} needs a bulb of its own."
        )
    else:
        message = (
            f"{names(board, dark)} is marked empty but still needs light, and the only free cell "
            f"that it sees is {names(board, bulb)}. So {names(board, bulb)} gets a bulb."
        )
    marks = board.seen_from(dark) & state.dark & ~state.free
    return Deduction("only-place", message, dark | marks, bulb)


def _diagonal(board: BitBoard, state: State, clue: Spot, corners: Mask) -> Deduction:
    sides = board.beside(1 << clue) & board.floor
    free = sides & state.free
    message = sentence(
        f"{_needs(board, state, clue)} and has {counted(free.bit_count(), 'free neighbour')}, "
        f"so it can spare only one. A bulb at {names(board, corners, 'or')} would light two of "
        f"them, so {_stay_empty(board, corners)}"
    )
    lamps, note = _lit_sides(board, state, sides)
    return Deduction("diagonal", note + message, 1 << clue | free | lamps, empty=corners)


def _needs(board: BitBoard, state: State, clue: Spot) -> str:
    noun = "more bulb" if board.beside(1 << clue) & state.bulbs else "bulb"
    return f"{clue_at(board, clue)} needs {counted(lacking(board, state.bulbs, clue), noun)}"


def _lit_sides(board: BitBoard, state: State, sides: Mask) -> tuple[Mask, str]:
    """The bulbs that shine on a clue's neighbours, and an opening sentence on why that matters."""
    lit = spots(sides & ~state.dark & ~state.bulbs)
    lamps = [first_spot(board.seen_from(1 << side) & state.bulbs) for side in lit]
    reason = lighting(dict(zip(board.cells(lit), board.cells(lamps), strict=True)))
    return mask_of(lamps), f"A lit cell cannot take a bulb, and {reason}. " if lit else ""


def _stay_empty(board: BitBoard, cells: Mask) -> str:
    return f"{names(board, cells)} {'stays' if cells.bit_count() == 1 else 'stay'} empty"
