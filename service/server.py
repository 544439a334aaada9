"""`akari serve`: open the port, say where it is, and answer until stopped."""

import socket

import click
import uvicorn

from akari import UsageError
from service.app import create_app


def serve_forever(host: str, port: int) -> None:
    is_ipv6 = ":" in host
    try:
        family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None
    with listener:
        address = f"[{host}]" if is_ipv6 else host
        click.echo(f"Listening on http://{address}:{listener.getsockname()[1]}", err=True)
        uvicorn.Server(uvicorn.Config(create_app(), log_level="warning")).run([listener])
