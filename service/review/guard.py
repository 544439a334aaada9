"""The review shows private pictures and writes files, so only its own page may call it."""

from hmac import compare_digest
from secrets import token_urlsafe

from fastapi import Request

from akari import AkariError
from akari.service.http.problems import ForbiddenError

LOOPBACK = "127.0.0.1"


class Secrets:
    def __init__(self) -> None:
        self.lasting = token_urlsafe()
        self.single_use = token_urlsafe()
        """For the browser's command line, which this machine's other users can read."""

    async def check(self, request: Request) -> None:
        given = request.headers.get("authorization", "").removeprefix("Bearer ").encode()
        if compare_digest(given, self.single_use.encode()):
            self.single_use = self.lasting
        elif not compare_digest(given, self.lasting.encode()):
            raise ForbiddenError("Open the whole address that `akari review` printed.")


def stranger_in(request: Request) -> AkariError | None:
    """Another site's page has its own origin, or else its own name for this machine."""
    host = request.headers.get("host", "")
    is_own_origin = request.headers.get("origin") in (None, f"http://{host}")
    if is_own_origin and host.partition(":")[0] in (LOOPBACK, "localhost"):
        return None
    return ForbiddenError("Only the review's own page may call it.")
