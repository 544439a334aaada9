"""How a benchmark ends. A tiny run may miss a bound by chance, but is never wrong by chance."""

import sys
from typing import NoReturn

WRONG = 1
MISSED_BOUND = 3


def finish(*, right: bool, within_bounds: bool) -> NoReturn:
    if not right:
        sys.exit(WRONG)
    sys.exit(0 if within_bounds else MISSED_BOUND)
