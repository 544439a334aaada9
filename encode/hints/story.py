"""Tell in words why a supposed bulb fails."""

from functools import reduce
from operator import or_

from akari.encode.hints.chain import Chain, Link, follow, ways_to_meet
from akari.encode.hints.state import State
from akari.encode.hints.step import clue_at, lacking, names
from akari.encode.solver.bits import BitBoard, Mask, Spot, spots
from akari.encode.words import listed, named, sentence

MAX_SPELLED_OUT_LINKS = 6  # a longer chain gives only the bulbs that it forces
MAX_CASES = 3


def chain_story(board: BitBoard, state: State, bulb: Spot, chain: Chain) -> str:
    cell = names(board, 1 << bulb)
    used = reduce(or_, (link.rests_on for link in chain.links))
    lit = board.seen_from(1 << bulb) & state.free & used
    light = f"its light would rule out {names(board, lit)}. Then " if lit else ""
    return f"If a bulb stood at {cell}, {light}{_told(board, chain)}. So {cell} stays empty."


def cases_story(board: BitBoard, state: State, bulb: Spot, core: Mask) -> str:
    """For a core that no single chain breaks: try each way to meet one of its demands."""
    cell = names(board, 1 << bulb)
    opening = follow(board, state, bulb, core)
    splits = [split for spot in spots(core) if (split := _split(board, opening.end, spot, core))]
    if not splits:
        return (
            f"If a bulb stood at {cell}, no way of placing the other bulbs would "
            f"{_all_of(board, core)}: try them, and one of these always fails. "
            f"So {cell} stays empty."
        )
    demand, cases = min(splits, key=lambda split: sum(len(c.links) for c in split[1].values()))
    first = f"{_told(board, opening)}. Then " if opening.links else ""
    ways = named(board.cells(cases), "or")
    fork = (
        f"If a bulb stood at {cell}, {first}{_demand(board, demand)} would need a bulb at {ways}."
    )
    tried = [
        sentence(f"with one at {names(board, 1 << way)}, {_told(board, chain)}")
        for way, chain in cases.items()
    ]
    return " ".join([fork, *tried, f"Every way fails, so {cell} stays empty."])


def _split(
    board: BitBoard, state: State, demand: Spot, core: Mask
) -> tuple[Spot, dict[Spot, Chain]] | None:
    ways = spots(ways_to_meet(board, state, demand))
    if not 0 < len(ways) <= MAX_CASES:
        return None
    cases = {way: follow(board, state, way, core) for way in ways}
    return (demand, cases) if all(chain.fails for chain in cases.values()) else None


def _told(board: BitBoard, chain: Chain) -> str:
    *links, last = chain.links
    if len(chain.links) > MAX_SPELLED_OUT_LINKS and any(link.bulbs for link in links):
        bulbs = named(board.cells(spot for link in links for spot in spots(link.bulbs)))
        parts = [f"bulbs would be forced in turn at {bulbs}"]
    else:
        parts = [_consequence(board, link, chain) for link in links]
    ending = _consequence(board, last, chain)
    return f"{'; '.join(parts)}; and {ending}" if parts else ending


def _consequence(board: BitBoard, link: Link, chain: Chain) -> str:
    subject, is_clue = _demand(board, link.demand), board.clues >> link.demand & 1
    if link.empty:
        return f"{subject} would be full, which rules out {names(board, link.empty)}"
    lit = link.closes & ~link.bulbs
    shining = f", lighting {names(board, lit)}" if lit and chain.fails else ""
    if link.bulbs == 1 << link.demand:
        return f"{subject} would need a bulb of its own{shining}"
    if link.bulbs:
        bulbs = "a bulb" if link.bulbs.bit_count() == 1 else "bulbs"
        needs = f"would need {bulbs} at" if is_clue else "could be lit only by a bulb at"
        return f"{subject} {needs} {names(board, link.bulbs)}{shining}"
    if not is_clue:
        return f"nothing could light {subject}"
    if lacking(board, chain.end.bulbs, link.demand) < 0:
        return f"{subject} would have too many bulbs"
    return f"{subject} would have too few free neighbours left"


def _demand(board: BitBoard, spot: Spot) -> str:
    return clue_at(board, spot) if board.clues >> spot & 1 else names(board, 1 << spot)


def _all_of(board: BitBoard, core: Mask) -> str:
    jobs = []
    if clues := core & board.clues:
        jobs.append(f"satisfy {listed(clue_at(board, clue) for clue in spots(clues))}")
    if dark := core & board.floor:
        jobs.append(f"light {names(board, dark)}")
    return " and also ".join(jobs)
