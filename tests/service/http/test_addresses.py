"""What `akari serve` says about reaching it."""

import socket
from types import SimpleNamespace

import click
import cv2
import numpy as np
import psutil
import pytest

from akari.service.cli.greeting import greeting
from akari.service.http.addresses import network_addresses

INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "unplugged": "192.168.9.9",
    "no-lease": "169.254.3.4",
    "vpn": "10.8.0.2",
    "wifi": "192.168.1.20",
}


@pytest.fixture(autouse=True)
def laptop(monkeypatch: pytest.MonkeyPatch) -> None:
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in INTERFACES.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in INTERFACES}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr("akari.service.http.addresses.routing_table", lambda: "")


@pytest.mark.parametrize(
    "table",
    [
        "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\n"
        "wifi\t00000000\t00000000\t0001\t0\t0\t0\t00000080\t0\n"
        "vpn\t00000000\t0100080A\t0003\t0\t0\t100\t00000000\t0\n",
        "Destination  Gateway   Flags  Netif\ndefault      10.8.0.1  UGScg  vpn\n"
        "192.168.1    link#4    UCS    wifi\nInternet6:\ndefault  fe80::%wifi  UGcIg  wifi\n",
        "Network Destination  Netmask  Gateway  Interface  Metric\n"
        "      0.0.0.0          0.0.0.0  10.8.0.1      10.8.0.2   25\n"
        "  192.168.1.0    255.255.255.0   On-link  192.168.1.20  281\n",
    ],
    ids=["Linux", "macOS", "Windows"],
)
def test_the_default_routes_address_comes_first(monkeypatch, table):
    monkeypatch.setattr("akari.service.http.addresses.routing_table", lambda: table)
    assert network_addresses() == ["10.8.0.2", "192.168.1.20"]


def test_on_every_interface_it_gives_the_addresses_that_a_phone_can_reach() -> None:
    assert greeting("0.0.0.0", 8000, has_token=False) == [
        "Listening on http://127.0.0.1:8000",
        "On a phone on the same network, open http://192.168.1.20:8000 or http://10.8.0.2:8000",
        "Anyone on the network can use it. Set AKARI_TOKEN to require a token.",
    ]


def test_on_loopback_it_says_how_to_let_a_phone_in() -> None:
    first, *advice = greeting("::1", 81, has_token=False)
    assert first == "Listening on http://[::1]:81"
    assert "--host 0.0.0.0 --port 81` and open http://192.168.1.20:81" in advice[-1]


def test_on_one_address_it_gives_only_that() -> None:
    assert greeting("10.8.0.2", 81, has_token=True)[1].endswith("open http://10.8.0.2:81")


def test_the_qr_code_scans_as_the_first_address_for_a_phone() -> None:
    lines = greeting("0.0.0.0", 8000, has_token=False, https=True, qr_code=True)[2:-1]
    halves = [
        [255 * (block in light) for block in click.unstyle(line)]
        for line in lines
        for light in ("█▀", "█▄")
    ]
    picture = np.kron(np.array(halves, np.uint8), np.ones((8, 8), np.uint8))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == "https://192.168.1.20:8000"
    assert len(greeting("127.0.0.1", 8000, has_token=False, qr_code=True)) == 3
