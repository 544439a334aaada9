"""Messages on a pipe: each is its length, then its bytes."""

from typing import IO

LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(LENGTH_BYTES))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Raises EOFError if the other end has gone."""
    return _exactly(pipe, int.from_bytes(_exactly(pipe, LENGTH_BYTES)))


def _exactly(pipe: IO[bytes], count: int) -> bytes:
    data = pipe.read(count)
    if len(data) < count:
        raise EOFError
    return data
