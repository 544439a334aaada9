"""Past the named rules: a cell where a bulb would fail, and a minimal core that shows it.

Supposing bulbs is enough. Where a bulb is forced, each free cell that it sees is forced empty.
"""

from collections.abc import Iterator
from itertools import islice

from akari.encode.hints.chain import Chain, follow
from akari.encode.hints.state import State, forced, rounds_to_fail
from akari.encode.hints.step import Deduction, Rule
from akari.encode.hints.story import cases_story, chain_story
from akari.encode.sat import Deadline, Solver
from akari.encode.solver.ambiguity import varying_bulbs
from akari.encode.solver.bits import BitBoard, Mask, Spot, mask_of, spots
from akari.encode.solver.propagate import Position
from akari.encode.solver.regions import Region, split, whole
from akari.encode.solver.rules import encode

SEARCH_ROUNDS = (0, 2, 8, 60)  # of forced bulbs; a deeper search starts only if the last failed
MAX_FAILURES = 200  # enough to choose from, however large the board
MAX_COMPARED_CHAINS = 24
MAX_COMPARED_CORES = 24
PROGRESS_LINKS = 2.5  # how much longer a chain may be if a bulb follows from it at once


def lookahead_step(board: BitBoard, state: State, deadline: Deadline) -> Deduction | None:
    """None if every free cell holds a bulb in some solution."""
    for most in SEARCH_ROUNDS:
        if failures := sorted(islice(_failures(board, state, most, deadline), MAX_FAILURES)):
            bulb, chain = _best_chain(board, state, [spot for _, spot in failures])
            rule: Rule = "lookahead" if most else "blocking"
            return _by_chain(board, state, bulb, chain, rule, deadline)
    return _by_cases(board, state, deadline)


def _failures(
    board: BitBoard, state: State, most: int, deadline: Deadline
) -> Iterator[tuple[int, Spot]]:
    for spot in spots(state.free):
        deadline.check()
        if (rounds := rounds_to_fail(board, state, spot, most)) is not None:
            yield rounds, spot


def _best_chain(board: BitBoard, state: State, failing: list[Spot]) -> tuple[Spot, Chain]:
    """The shortest chain, with a head start for those that let the player place a bulb next."""
    useful = [spot for spot in failing if forced(board, state.without(1 << spot))[1]]
    compared = {*useful[:MAX_COMPARED_CHAINS], *failing[:MAX_COMPARED_CHAINS]}
    chains = {spot: follow(board, state.with_bulbs(board, 1 << spot)) for spot in sorted(compared)}
    best = min(chains, key=lambda spot: len(chains[spot].links) - PROGRESS_LINKS * (spot in useful))
    return best, chains[best]


def _by_chain(
    board: BitBoard, state: State, bulb: Spot, chain: Chain, rule: Rule, deadline: Deadline
) -> Deduction:
    if len(chain.links) > 1:
        core = _minimal_core(board, state, bulb, chain.demands, deadline)
        shorter = follow(board, state.with_bulbs(board, 1 << bulb), core)
        # Seldom, a core is smaller only at the price of cases. The chain then teaches better.
        if shorter.fails:
            chain = shorter
    message = chain_story(board, state, bulb, chain)
    return Deduction(rule, message, chain.demands, empty=1 << bulb)


def _by_cases(board: BitBoard, state: State, deadline: Deadline) -> Deduction | None:
    position = Position(state.bulbs, state.free, state.dark, board.clues & board.beside(state.free))
    found = (core for region in split(board, position) for core in _cores(board, region, deadline))
    cores = dict(islice(found, MAX_COMPARED_CORES))
    if not cores:
        return None
    bulb = min(cores, key=lambda spot: cores[spot].bit_count())
    core = _minimal_core(board, state, bulb, cores[bulb], deadline)
    return Deduction("cases", cases_story(board, state, bulb, core), core, empty=1 << bulb)


def _cores(board: BitBoard, region: Region, deadline: Deadline) -> Iterator[tuple[Spot, Mask]]:
    """Each cell that holds a bulb in no solution, with demands that are enough to show it."""
    formula = encode(region, switchable=True)
    with Solver(formula, deadline) as solver:
        solver.solve(list(formula.switches.values()))
        one = solver.true_among(len(region.free))
        varying, _ = varying_bulbs(region, one, one, deadline)
        deadline.check()
        for variable, bulb in enumerate(region.free, 1):
            if variable not in one and variable not in varying:
                demands = _nearest_first(board, bulb, list(formula.switches))
                solver.solve([variable, *(formula.switches[spot] for spot in demands)])
                core = solver.core()
                yield bulb, mask_of(spot for spot in demands if formula.switches[spot] in core)


def _minimal_core(
    board: BitBoard, state: State, bulb: Spot, demands: Mask, deadline: Deadline
) -> Mask:
    """Of demands that cannot all hold with the bulb, a set from which none can be left out."""
    dark, clues = demands & board.floor, demands & board.clues
    free = 1 << bulb | state.lamps(board, dark) | board.beside(clues) & state.free
    region = whole(board, Position(state.bulbs, free, dark, clues))
    formula = encode(region, switchable=True)
    switches = [formula.switches[spot] for spot in _nearest_first(board, bulb, spots(demands))]
    with Solver(formula, deadline) as solver:
        solver.add([region.free.index(bulb) + 1])
        if solver.solve(switches):
            raise AssertionError("a bulb that was refuted fits a solution")
        core, _ = solver.shrink(switches)
    return mask_of(spot for spot, switch in formula.switches.items() if switch in core)


def _nearest_first(board: BitBoard, bulb: Spot, demands: list[Spot]) -> list[Spot]:
    """The solver leans on its first assumptions, so this keeps a core close to its cell."""
    row, col = divmod(bulb, board.stride)
    return sorted(demands, key=lambda s: abs(s // board.stride - row) + abs(s % board.stride - col))
