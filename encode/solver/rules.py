"""The three rules of Akari, as clauses."""

from akari.encode.sat import Formula, exactly
from akari.encode.solver.bits import Spot
from akari.encode.solver.regions import Region

# A longer run gets one variable for "it has a bulb", or its cells' clauses grow as its square.
MAX_SPELLED_OUT_RUN_CELLS = 8


def encode(region: Region, *, switchable: bool = False) -> Formula[Spot]:
    """The formula whose models are the region's solutions. Demands are named by their cell."""
    formula: Formula[Spot] = Formula(len(region.free), switchable=switchable)
    no_two_bulbs_in_a_run(region, formula)
    every_clue_has_its_bulbs(region, formula)
    every_cell_is_lit(region, formula)
    return formula


def no_two_bulbs_in_a_run(region: Region, formula: Formula[Spot]) -> None:
    for bulbs in region.runs.values():
        if len(bulbs) > 1:
            formula.at_most_one(bulbs)


def every_clue_has_its_bulbs(region: Region, formula: Formula[Spot]) -> None:
    for clue, lacking, bulbs in region.clues:
        formula.demand(clue, exactly(lacking, bulbs))


def every_cell_is_lit(region: Region, formula: Formula[Spot]) -> None:
    lamps = {
        run: bulbs if len(bulbs) <= MAX_SPELLED_OUT_RUN_CELLS else [formula.any_of(bulbs)]
        for run, bulbs in region.runs.items()
    }
    for cell, across, down in region.dark:
        formula.demand(cell, [lamps.get(across, []) + lamps.get(down, [])])
