"""Tell in words why a supposed move fails. Each link is a sentence, and the conclusion is last."""

from typing import NamedTuple

from akari.encode.hints.chain import Chain, Link, follow, ways_to_meet
from akari.encode.hints.state import State
from akari.encode.hints.step import clue_at, lacking, names
from akari.encode.solver.bits import BitBoard, Mask, Spot, spots
from akari.encode.words import counted, listed, named

MAX_SPELLED_OUT_LINKS = 6  # a longer chain gives only the bulbs that it forces
MAX_CASES = 3


class Mood(NamedTuple):
    has: str
    needs: str
    lights: str
    can: str


CERTAIN = Mood("has", "needs", "lights", "can")
SUPPOSED = Mood("would have", "would need", "would light", "could")


def chain_story(board: BitBoard, state: State, bulb: Spot, chain: Chain) -> str:
    cell = names(board, 1 << bulb)
    return f"If a bulb stood at {cell}, {_told(board, state, bulb, chain)}. So {cell} stays empty."


def cases_story(board: BitBoard, state: State, bulb: Spot, core: Mask) -> str:
    """For a core that no single chain breaks: try each way to meet one of its demands."""
    cell = names(board, 1 << bulb)
    opening = follow(board, state.with_bulbs(board, 1 << bulb), core)
    if opening.fails:
        return chain_story(board, state, bulb, opening)
    splits = [split for spot in spots(core) if (split := _split(board, opening.end, spot, core))]
    if not splits:
        return (
            f"If a bulb stood at {cell}, no way of placing the other bulbs would "
            f"{_all_of(board, core)}: try them, and one of these always fails. "
            f"So {cell} stays empty."
        )
    demand, cases = min(splits, key=lambda split: sum(len(c.links) for c in split[1].values()))
    first = f"{_told(board, state, bulb, opening)}. Then " if opening.links else ""
    ways = named(board.cells(cases), "or")
    fork = (
        f"If a bulb stood at {cell}, {first}{_demand(board, demand)} would need a bulb at {ways}."
    )
    tried = [
        f"If that bulb stood at {names(board, 1 << way)}, {_told(board, opening.end, way, chain)}."
        for way, chain in cases.items()
    ]
    return " ".join([fork, *tried, f"Every way fails, so {cell} stays empty."])


def lit_for(board: BitBoard, state: State, bulbs: Mask, chain: Chain) -> Mask:
    """The free cells that the bulbs would light, as far as the chain rests on that."""
    return board.seen_from(bulbs) & state.free & chain.rests_on


def would_light(board: BitBoard, cells: Mask) -> str:
    return f"would light {names(board, cells)}, so no bulb could go there"


def consequence(board: BitBoard, link: Link, chain: Chain, mood: Mood = SUPPOSED) -> str:
    """One link, as a clause."""
    subject, symbol = _demand(board, link.demand), board.text[link.demand]
    if link.empty:
        reason = "allows no bulb beside it" if symbol == "0" else f"{mood.has} all its bulbs"
        return f"{subject} {reason}, which rules out {names(board, link.empty)}"
    if link.bulbs:
        lit = link.closes & ~link.bulbs if chain.fails else 0
        shining = f", and that {mood.lights} {names(board, lit)}" if lit else ""
        return f"{subject} {_forcing(board, link, mood)}{shining}"
    if not symbol.isdigit():
        return f"{subject} would stay dark, with no place left for a bulb that lights it"
    number = int(symbol)
    has = number - lacking(board, chain.end.bulbs, link.demand)
    if has > number:
        return f"{subject} would have {counted(has, 'bulb')} beside it, which is too many"
    return f"{subject} could not get {counted(number, 'bulb') if number > 1 else 'its bulb'}"


def _forcing(board: BitBoard, link: Link, mood: Mood) -> str:
    cells = names(board, link.bulbs)
    if link.bulbs == 1 << link.demand:
        return f"{mood.can} be lit only by a bulb of its own"
    if not board.clues >> link.demand & 1:
        return f"{mood.can} be lit only by a bulb at {cells}"
    if link.bulbs.bit_count() == 1:
        return f"{mood.needs} a bulb at {cells}, its last free neighbour"
    return f"{mood.needs} bulbs at {cells}, its last free neighbours"


def _split(
    board: BitBoard, state: State, demand: Spot, core: Mask
) -> tuple[Spot, dict[Spot, Chain]] | None:
    ways = spots(ways_to_meet(board, state, demand))
    if not 0 < len(ways) <= MAX_CASES:
        return None
    cases = {way: follow(board, state.with_bulbs(board, 1 << way), core) for way in ways}
    return (demand, cases) if all(chain.fails for chain in cases.values()) else None


def _told(board: BitBoard, state: State, bulb: Spot, chain: Chain) -> str:
    """What follows "If a bulb stood there,"."""
    *links, last = chain.links
    lit = lit_for(board, state, 1 << bulb, chain)
    parts = [f"it {would_light(board, lit)}"] if lit else []
    if len(chain.links) > MAX_SPELLED_OUT_LINKS and any(link.bulbs for link in links):
        bulbs = named(board.cells(spot for link in links for spot in spots(link.bulbs)))
        parts.append(f"bulbs would be forced in turn at {bulbs}")
    else:
        parts += [consequence(board, link, chain) for link in links]
    return ". Then ".join([*parts, consequence(board, last, chain)])


def _demand(board: BitBoard, spot: Spot) -> str:
    return clue_at(board, spot) if board.clues >> spot & 1 else names(board, 1 << spot)


def _all_of(board: BitBoard, core: Mask) -> str:
    jobs = []
    if clues := core & board.clues:
        jobs.append(f"satisfy {listed(clue_at(board, clue) for clue in spots(clues))}")
    if dark := core & board.floor:
        jobs.append(f"light {names(board, dark)}")
    return " and also ".join(jobs)
