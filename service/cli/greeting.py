"""What `akari serve` tells whoever starts it."""

import io
import os
import sys
from ipaddress import ip_address

import click
import segno

from akari.service.http.addresses import addresses_of, network_addresses
from akari.service.http.tls import Certificate


def greet(
    host: str, port: int, certificate: Certificate | None, *, has_token: bool, is_own: bool
) -> None:
    """`is_own` says that the server made the certificate itself."""
    lines = greeting(host, port, has_token, https=bool(certificate), qr_code=sys.stderr.isatty())
    if certificate and is_own:
        lines.append(f"A browser will warn that it does not know {certificate.path}: go on.")
    click.echo("\n".join(lines), err=True)


def greeting(
    host: str, port: int, has_token: bool, *, https: bool = False, qr_code: bool = False
) -> list[str]:
    """What to tell whoever starts a server bound to `host`, a numeric address."""
    bound = ip_address(host)
    local, *_ = addresses_of(host)
    hosts = network_addresses() if bound.is_unspecified or bound.is_loopback else [host]
    urls = [_url(address, port, https) for address in hosts]
    lines = [f"Listening on {_url(local, port, https)}"]
    if bound.is_loopback:
        then = f"and open {' or '.join(urls)}" if urls else "once this machine has joined one"
        lines += [
            "Only this machine can reach it. For a phone on the same network,",
            f"run `akari serve{' --https' * https} --host 0.0.0.0 --port {port}` {then}",
        ]
    elif urls:
        lines.append(f"On a phone on the same network, open {' or '.join(urls)}")
        if qr_code:
            lines += _qr_code(urls[0])
    else:
        lines.append("This machine is on no network that a phone can reach.")
    if has_token:
        lines.append("AKARI_TOKEN is set: the API needs it, and the page will ask for it.")
    elif not bound.is_loopback:
        lines.append("Anyone on the network can use it. Set AKARI_TOKEN to require a token.")
    return lines


def _qr_code(url: str) -> list[str]:
    """Its blocks are the light squares, so the colours are set: a terminal may be light or dark."""
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True)
    lines = drawn.getvalue().splitlines()
    if os.environ.get("NO_COLOR"):
        return lines
    return [click.style(line, fg="bright_white", bg="black") for line in lines]


def _url(host: str, port: int, https: bool) -> str:
    return f"http{'s' * https}://{f'[{host}]' if ':' in host else host}:{port}"
