"""From a position with no mistake to the end, by the plainest step each time."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

from akari.encode.chaos.hints import digits, light, regions
from akari.encode.chaos.hints.candidates import Candidates
from akari.encode.chaos.hints.search import Search
from akari.encode.chaos.hints.step import Step
from akari.encode.chaos.position import Position
from akari.encode.chaos.solve import Solutions
from akari.encode.sat import Deadline

RULES: tuple[Callable[[Candidates], Iterator[Step]], ...] = (
    digits.last_place,
    digits.last_digit,
    regions.equal_digits,
    regions.region_full,
    light.arrow_way,
    light.lone_arrow,
    light.lights_apart,
    regions.region_apart,
    light.arrow_count,
    light.arrow_sets_out,
    light.only_light,
    regions.region_grows,
)
SHORT_WORDS = 32
"""A reason this short is taken at once. Otherwise the shortest of all the rules' wins."""


def steps(position: Position, solved: Solutions, deadline: Deadline) -> Iterator[Step]:
    """Each holds in every solution that fits the position. They end where none is forced."""
    only, search = solved.solution if solved.status == "unique" else None, None
    with ExitStack() as stack:
        while position.empty or position.undecided:
            deadline.check()
            if not (step := _by_a_named_rule(position)):
                search = search or stack.enter_context(Search(position.puzzle, deadline))
                if not (step := search.step(position, only)):
                    return
            yield step
            position = position.after(step.move)


def named_steps(candidates: Candidates) -> Iterator[Step]:
    """All that the named rules show at once, the plainest rules first."""
    return (step for rule in RULES for step in rule(candidates))


def _by_a_named_rule(position: Position) -> Step | None:
    long = []
    for step in named_steps(Candidates(position)):
        if _words(step) <= SHORT_WORDS:
            return step
        long.append(step)
    return min(long, key=_words, default=None)


def _words(step: Step) -> int:
    return len(step.message.split())
