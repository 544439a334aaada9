"""What the pre-pass leaves, cut into regions that have no bearing on one another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from akari.encode.board import FLOORS, OPEN, SYMBOLS, WALL
from akari.encode.solver.bits import BitBoard, Spot, spots
from akari.encode.solver.propagate import Position
from akari.errors import TooLargeError
from akari.limits import MAX_REGION_CELLS

# Starting a solver costs more than a small region does, so small ones share one.
REGION_CELLS = 600

RunId = int
DarkCell = tuple[Spot, RunId, RunId]
"""A cell that needs light, with its run across and its run down."""
Clue = tuple[Spot, int, list[Spot]]
"""A clue, the bulbs that it still lacks, and its free neighbours."""

_OPEN_OR_WALL = str.maketrans({s: OPEN if s in FLOORS else WALL for s in SYMBOLS})


@dataclass(frozen=True)
class Region:
    """Some undecided cells. Variable n says that `free[n - 1]` holds a bulb."""

    free: list[Spot]
    runs: dict[RunId, list[int]]
    """The variables in each run."""
    dark: list[DarkCell]
    clues: list[tuple[Spot, int, list[int]]]
    """Each clue, the bulbs that it still lacks, and the variables beside it."""

    def spots(self, variables: set[int]) -> list[Spot]:
        return [self.free[variable - 1] for variable in variables]


def split(board: BitBoard, position: Position) -> Iterator[Region]:
    """The regions of the position. Its solutions are all the combinations of theirs."""
    if not (position.dark or position.clues):
        return
    free = set(spots(position.free))
    dark, clues = _with_runs(board, spots(position.dark)), _open_clues(board, position, free)
    for some_dark, some_clues in _groups(dark, clues):
        yield _region([cell for cell in some_dark if cell[0] in free], some_dark, some_clues)


def whole(board: BitBoard, position: Position) -> Region:
    """The position as one region. Here a free cell need not be dark: it may go unlit."""
    free = spots(position.free)
    clues = _open_clues(board, position, set(free))
    return _region(_with_runs(board, free), _with_runs(board, spots(position.dark)), clues)


def _with_runs(board: BitBoard, cells: list[Spot]) -> list[DarkCell]:
    """Name each run after the wall before it: from 0 up for those across, below 0 for down."""
    stride, height = board.stride, board.height + 1
    rows = board.text.translate(_OPEN_OR_WALL)
    columns = WALL + WALL.join([rows[col::stride] for col in range(board.width)])
    in_row, in_column = rows.rfind, columns.rfind
    return [
        (
            spot,
            in_row(WALL, 0, spot) + 1,
            ~in_column(WALL, 0, spot % stride * height + spot // stride + 1),
        )
        for spot in cells
    ]


def _open_clues(board: BitBoard, position: Position, free: set[Spot]) -> list[Clue]:
    bulbs = set(spots(position.bulbs & board.beside(position.clues)))
    clues = []
    for spot in spots(position.clues):
        sides = (spot - board.stride, spot - 1, spot + 1, spot + board.stride)
        lacking = int(board.text[spot]) - len(bulbs.intersection(sides))
        clues.append((spot, lacking, [side for side in sides if side in free]))
    return clues


def _groups(dark: list[DarkCell], clues: list[Clue]) -> Iterator[tuple[list[DarkCell], list[Clue]]]:
    """Gather the cells and clues that are linked by runs, about REGION_CELLS at a time."""
    if len(dark) <= REGION_CELLS:
        yield dark, clues
        return
    links = _Links()
    across_of = {}
    for spot, across, down in dark:
        across_of[spot] = across
        links.join(across, down)
    for _, _, sides in clues:
        for side in sides[1:]:
            links.join(across_of[sides[0]], across_of[side])

    dark_of: dict[RunId, list[DarkCell]] = defaultdict(list)
    clues_of: dict[RunId, list[Clue]] = defaultdict(list)
    for cell in dark:
        dark_of[links.root(cell[1])].append(cell)
    for clue in clues:
        linked_run = across_of[clue[2][0]] if clue[2] else dark[0][1]
        clues_of[links.root(linked_run)].append(clue)

    some_dark: list[DarkCell] = []
    some_clues: list[Clue] = []
    for root, cells in dark_of.items():
        some_dark += cells
        some_clues += clues_of[root]
        if len(some_dark) >= REGION_CELLS:
            yield some_dark, some_clues
            some_dark, some_clues = [], []
    if some_dark:
        yield some_dark, some_clues


def _region(free: list[DarkCell], dark: list[DarkCell], clues: list[Clue]) -> Region:
    if max(len(free), len(dark)) > MAX_REGION_CELLS:
        raise TooLargeError(
            f"The puzzle leaves {max(len(free), len(dark)):,} cells to be searched together, over "
            f"the limit of {MAX_REGION_CELLS:,}. Check that its walls and clues are all there."
        )
    runs: dict[RunId, list[int]] = defaultdict(list)
    variable_of = {}
    for variable, (spot, across, down) in enumerate(free, 1):
        variable_of[spot] = variable
        runs[across].append(variable)
        runs[down].append(variable)
    counts = [(spot, lacking, [variable_of[s] for s in sides]) for spot, lacking, sides in clues]
    return Region(list(variable_of), runs, dark, counts)


class _Links:
    """Union-find over runs."""

    def __init__(self) -> None:
        self._parent: dict[RunId, RunId] = {}

    def root(self, run: RunId) -> RunId:
        parent = self._parent
        while run in parent:
            above = parent[run]
            parent[run] = parent.get(above, above)
            run = parent[run]
        return run

    def join(self, one: RunId, other: RunId) -> None:
        one, other = self.root(one), self.root(other)
        if one != other:
            self._parent[one] = other
