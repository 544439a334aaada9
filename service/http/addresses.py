"""Where a server listens, and where it can be reached. It asks the system, and sends no packet."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import psutil

from akari import UsageError

# Bridges to containers and virtual machines, which no phone is on.
VIRTUAL_INTERFACES = ("br-", "docker", "veth", "virbr", "vboxnet", "vmnet", "vEthernet")
NETSTAT_SECONDS = 5
# A line of Linux's table names the interface, one of macOS's too, and one of Windows's its address.
_DEFAULT_ROUTE = re.compile(
    r"^(?:\S+\t0{8}\t(?:\S+\t){5}0{8}\t|default +[0-9l]| *0\.0\.0\.0 +0\.0\.0\.0 ).*", re.MULTILINE
)


def addresses_of(host: str) -> list[str]:
    """The addresses at which a server bound to `host` answers, this machine's own first."""
    return ["127.0.0.1", *network_addresses()] if ip_address(host).is_unspecified else [host]


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses: the default route's first, and then a home network's."""
    try:
        interfaces, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:  # some sandboxes forbid the question
        return []
    default = " ".join(_DEFAULT_ROUTE.findall(routing_table())).split()
    found = []
    for name, entries in interfaces.items():
        for address in (entry.address for entry in entries if entry.family == socket.AF_INET):
            is_default = name in default or address in default
            is_real = is_default or not name.startswith(VIRTUAL_INTERFACES)
            is_local = ip_address(address).is_loopback or ip_address(address).is_link_local
            if name in states and states[name].isup and is_real and not is_local:
                found.append((not is_default, not address.startswith("192.168."), address))
    return [address for *_, address in sorted(found)]


def routing_table() -> str:
    """As the system prints it, or nothing."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text("latin-1")
        return subprocess.check_output(
            ["netstat", "-rn"], encoding="latin-1", timeout=NETSTAT_SECONDS
        )
    return ""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, UnicodeError) as error:
        cause = getattr(error, "strerror", error)
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another port.",
            option="port",
        ) from None
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
