"""Where the server can be reached. It asks the system, and sends no packet."""

import socket
from ipaddress import ip_address

import psutil

# Bridges to containers and virtual machines, which no phone is on.
VIRTUAL_INTERFACES = ("br-", "docker", "veth", "virbr", "vboxnet", "vmnet", "vEthernet")


def greeting(host: str, port: int, has_token: bool) -> list[str]:
    """What to tell whoever starts a server bound to `host`, a numeric address."""
    bound = ip_address(host)
    local = _url("127.0.0.1" if bound.is_unspecified else host, port)
    hosts = network_addresses() if bound.is_unspecified or bound.is_loopback else [host]
    urls = " or ".join(_url(address, port) for address in hosts)
    lines = [f"Listening on {local}"]
    if bound.is_loopback:
        then = f"and open {urls}" if urls else "once this machine has joined one"
        lines += [
            "Only this machine can reach it. For a phone on the same network,",
            f"run `akari serve --host 0.0.0.0 --port {port}` {then}",
        ]
    elif urls:
        lines.append(f"On a phone on the same network, open {urls}")
    else:
        lines.append("This machine is on no network that a phone can reach.")
    if has_token:
        lines.append("AKARI_TOKEN is set: the API needs it, and the page will ask for it.")
    elif not bound.is_loopback:
        lines.append("Anyone on the network can use it. Set AKARI_TOKEN to require a token.")
    return lines


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with those of home networks (192.168) first."""
    try:
        interfaces, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:  # some sandboxes forbid the question
        return []
    found = [
        ip_address(entry.address)
        for name, entries in interfaces.items()
        if name in states and states[name].isup and not name.startswith(VIRTUAL_INTERFACES)
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    usable = [
        str(address) for address in found if not (address.is_loopback or address.is_link_local)
    ]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
