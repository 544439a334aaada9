"""The cells on which a region's solutions differ."""

from collections import Counter, defaultdict

from akari.encode.sat import Deadline, OutOfTime, Solver
from akari.encode.solver.regions import DarkCell, Region, RunId
from akari.encode.solver.rules import encode


def varying_bulbs(
    region: Region, first: set[int], second: set[int], deadline: Deadline
) -> tuple[set[int], bool]:
    """The variables that differ between solutions, and whether there was time to find them all.

    Most are found by moving a bulb. That matters on open boards, where each search wanders
    through pigeonhole problems and then settles only one bulb a row.
    """
    varying = first ^ second
    try:
        deadline.check()
        moves = _Moves(region, first)
        for variable in range(1, len(region.free) + 1):
            if variable not in varying and variable not in first:
                deadline.check()
                varying |= moves.changed_by(variable)
    except OutOfTime:
        return varying, False
    if len(varying) == len(region.free):
        return varying, True
    with Solver(encode(region), deadline) as solver:
        return solver.varying(len(region.free), first, varying)


class _Moves:
    """Solutions close to a known one."""

    def __init__(self, region: Region, bulbs: set[int]) -> None:
        self._variable_of = {spot: variable for variable, spot in enumerate(region.free, 1)}
        self._runs_of: dict[int, tuple[RunId, RunId]] = {}
        self._cells_of: dict[RunId, list[DarkCell]] = defaultdict(list)
        for cell in region.dark:
            spot, across, down = cell
            self._cells_of[across].append(cell)
            self._cells_of[down].append(cell)
            if spot in self._variable_of:
                self._runs_of[self._variable_of[spot]] = across, down
        self._bulb_in = {run: bulb for bulb in bulbs for run in self._runs_of[bulb]}
        self._clues_of: dict[int, list[int]] = defaultdict(list)
        for clue, _, beside in region.clues:
            for variable in beside:
                self._clues_of[variable].append(clue)

    def changed_by(self, bulb: int) -> set[int]:
        """Place the bulb, take out those that it sees, and put bulbs in what goes dark.

        Returns the variables that changed if that is a solution, and else none.
        """
        bulb_in, runs_of = self._bulb_in, self._runs_of
        removed = {bulb_in[run] for run in runs_of[bulb] if run in bulb_in}
        emptied = {run for old in removed for run in runs_of[old]}
        added, filled = {bulb}, set(runs_of[bulb])

        def shines(run: RunId) -> bool:
            return run in filled or (run in bulb_in and run not in emptied)

        for run in emptied - filled:
            dark = [s for s, a, d in self._cells_of[run] if not (shines(a) or shines(d))]
            if dark:
                new = next(filter(None, map(self._variable_of.get, dark)), None)
                if new is None:
                    return set()
                added.add(new)
                filled.update(runs_of[new])
        return added ^ removed if self._counts(added) == self._counts(removed) else set()

    def _counts(self, bulbs: set[int]) -> Counter[int]:
        return Counter(clue for bulb in bulbs for clue in self._clues_of.get(bulb, ()))
