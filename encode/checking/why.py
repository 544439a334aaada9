"""Say why a move is wrong: the chain from it to a broken rule, as the hints would follow it.

A mistake's message names no bulb that the chain forces, as that may be one of the solution.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import reduce
from operator import or_

from akari.encode.board import BULB, MARK, Board, Cell
from akari.encode.checking.check import Mistake, ToldLink, accusation
from akari.encode.hints.chain import Chain, Link, follow, shortened
from akari.encode.hints.state import State
from akari.encode.hints.step import names
from akari.encode.hints.story import CERTAIN, consequence, lit_for, would_light
from akari.encode.solver.bits import BitBoard, Mask, first_spot
from akari.encode.words import counted, sentence

MAX_LINKS = 12  # a longer chain teaches nothing
REACH_CELLS = 25  # how far from the move a chain may lead
MAX_MOVES_TIMES_CELLS = 250_000  # each chain costs the whole board: 400 moves on a 25x25
NO_SHORT_CHAIN = "No short chain of steps shows this: it takes many, or trial and error."


def explained(
    board: Board, mistakes: tuple[Mistake, ...], doubtful: Collection[Cell] = ()
) -> tuple[Mistake, ...]:
    """Each wrong move with its chain, from the print and the right moves that are not in doubt."""
    bits = BitBoard(board)
    moves = [mistake for mistake in mistakes if mistake.is_move]
    trusted = ~bits.mask([*doubtful, *(cell for move in moves for cell in move.cells)])
    blank = State.blank(bits)
    right = blank.with_bulbs(bits, bits.holding(BULB) & trusted)
    right = right.without(bits.holding(MARK) & trusted)
    most = max(1, MAX_MOVES_TIMES_CELLS // (board.width * board.height))
    # Which of the moves that go with a set are right is a matter of choice, so it rests on none.
    told = [
        _explained(
            bits, right if len(move.cells) == 1 else blank, move, accusation(board, move.cells)
        )
        for move in moves[:most]
    ]
    return (*told, *mistakes[len(told) :])


def _explained(board: BitBoard, start: State, move: Mistake, claim: str) -> Mistake:
    cells = board.mask(move.cells)
    bulbs, it = cells & board.holding(BULB), "it" if len(move.cells) == 1 else "they"
    if met := board.seen_from(bulbs) & (start.bulbs | bulbs):
        whom = "each other" if met & bulbs else f"the {_bulbs_at(board, met, 'bulb')}"
        message = sentence(f"{claim}: {it} would shine on {whom}, and no bulb may light another")
        link = ToldLink(message, board.cells_in(met))
        return replace(move, message=message, because=link.because, why=(link,))
    state = start.with_bulbs(board, bulbs).without(cells)
    chain = follow(board, state, board.around(first_spot(cells), REACH_CELLS))
    if chain.fails and len(chain.links) <= 2 * MAX_LINKS:
        chain = shortened(board, state, chain)
    if not chain.fails or len(chain.links) > MAX_LINKS:
        return replace(move, message=f"{move.message} {NO_SHORT_CHAIN}")
    lit, marks = lit_for(board, start, bulbs, chain), cells & ~bulbs
    ending = consequence(board, chain.links[-1], chain)
    if len(chain.links) > 1:
        steps = counted(len(chain.links), "step")
        reason = f"{it} would lead to a dead end in {steps}, where {ending}"
    else:
        reason = _opening(board, bulbs, marks, lit, it if cells == bulbs else "") + ending
    ruled_out = reduce(or_, (link.closes & ~link.bulbs for link in chain.links), lit)
    opening = _opening(board, bulbs, marks, lit)
    *links, last = _told(board, chain, start.free & ~state.free, opening, lit)
    return replace(
        move,
        message=sentence(f"{claim}: {reason}"),
        because=tuple(dict.fromkeys(last.because + board.cells_in(chain.demands | ruled_out))),
        why=(*links, replace(last, message=f"{last.message} So {claim}.")),
    )


def _told(
    board: BitBoard, chain: Chain, closed: Mask, opening: str, lit: Mask
) -> Iterator[ToldLink]:
    """First the links that hold without the move, which has `closed` cells, and then the rest."""
    supposed = []
    for link in chain.links:
        counted_on = board.beside(1 << link.demand & board.clues) & chain.end.bulbs
        if (link.rests_on | counted_on) & closed:
            supposed.append(link)
            closed |= link.closes | link.bulbs
        else:
            yield _told_link(board, link, consequence(board, link, chain, CERTAIN))
    first, *rest = supposed
    yield _told_link(board, first, opening + consequence(board, first, chain), lit)
    for link in rest:
        yield _told_link(board, link, f"then {consequence(board, link, chain)}")


def _told_link(board: BitBoard, link: Link, text: str, lit: Mask = 0) -> ToldLink:
    cells = 1 << link.demand, link.bulbs, link.closes & ~link.bulbs | lit
    return ToldLink(sentence(text), *map(board.cells_in, cells))


def _opening(board: BitBoard, bulbs: Mask, marks: Mask, lit: Mask, pronoun: str = "") -> str:
    """What the move itself does, up to where its first link begins."""
    placed = _bulbs_at(board, bulbs) if bulbs else ""
    given = [placed] if bulbs and not lit else []
    given += [f"no bulb at {names(board, marks, 'or')}"] if marks else []
    supposing = f"with {' and '.join(given)}, " if given else ""
    shining = f"{pronoun or placed} {would_light(board, lit)}, and then " if lit else ""
    return supposing + shining


def _bulbs_at(board: BitBoard, bulbs: Mask, one: str = "a bulb") -> str:
    return f"{one if bulbs.bit_count() == 1 else 'bulbs'} at {names(board, bulbs)}"
