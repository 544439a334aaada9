"""Mistakes as a person is told them: one item a wrong move, with the rules that it breaks."""

from collections import defaultdict
from collections.abc import Sequence

from akari.encode.chaos.check import Breach
from akari.encode.checking import check
from akari.results.board import ChaosLink, Link, Mistake, names_of


def mistake_of(
    mistake: check.Mistake | Breach, links: Sequence[Link | ChaosLink], why: bool
) -> Mistake:
    """The links may show part of the solution, so they are only counted unless `why` is asked."""
    return Mistake(
        mistake.kind,
        names_of(mistake.cells),
        mistake.message,
        mistake.sure,
        names_of(mistake.because),
        names_of(mistake.causes),
        links=len(links),
        why=[*links] if why else [],
    )


def folded(mistakes: Sequence[Mistake]) -> list[tuple[Mistake, list[Mistake]]]:
    """Each rule goes under the first of its causes. One that names none is an item itself."""
    items: list[tuple[Mistake, list[Mistake]]] = [(m, []) for m in mistakes if not m.causes]
    places = defaultdict(list)
    for place, (move, _) in enumerate(items):
        for cell in move.cells if move.is_move else ():
            places[cell].append(place)
    for rule in (mistake for mistake in mistakes if mistake.causes):
        causes = set(rule.causes)
        own = (p for cell in causes for p in places[cell] if causes.issuperset(items[p][0].cells))
        if (first := min(own, default=None)) is None:
            items.append((rule, []))
        else:
            items[first][1].append(rule)
    return items


def certain_count(mistakes: Sequence[Mistake]) -> int:
    """How many items are no questions; at least one, if a rule is broken beyond doubt."""
    return sum(item.sure for item, _ in folded(mistakes)) or int(any(m.sure for m in mistakes))
