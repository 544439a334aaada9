"""`akari serve --https`."""

import ssl
import stat
from datetime import timedelta

import httpx
import pytest

from akari.service.http import tls
from tests.service.serving import serving


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


def solves_over_tls(server, certificate):
    context = ssl.create_default_context(cafile=certificate)
    with httpx.Client(verify=context, trust_env=False) as client:
        answer = client.post(server.client.base_url.join("/v1/solve"), content="1../..#")
    return answer.url.scheme == "https" and answer.json()["boards"][0]["status"] == "unique"


def test_it_serves_with_a_certificate_of_its_own_that_others_cannot_read(akari_command, tmp_path):
    with serving(akari_command, tmp_path, "--https") as server:
        (kept,) = (tmp_path / "home").rglob("*.pem")
        assert stat.S_IMODE(kept.stat().st_mode) == 0o600
        assert solves_over_tls(server, kept)


def test_it_serves_with_a_given_certificate_and_key(akari_command, tmp_path):
    made = tls.own_certificate(["127.0.0.1"]).path
    public, start, private = made.read_text().partition("-----BEGIN PRIVATE")
    made.unlink()
    (cert := tmp_path / "cert.pem").write_text(public)
    (key := tmp_path / "key.pem").write_text(start + private)
    with serving(akari_command, tmp_path, "--cert", str(cert), "--cert-key", str(key)) as server:
        assert solves_over_tls(server, cert)
    assert not made.exists()


def test_the_certificate_is_kept_until_it_no_longer_serves(monkeypatch):
    def made_for(*hosts):
        return tls.own_certificate(hosts).path.read_bytes()

    at_home = made_for("192.168.1.20")
    assert made_for("192.168.1.20") == at_home
    at_work = made_for("10.8.0.2")
    assert at_work != at_home
    assert made_for("192.168.1.20") == at_work
    tls.own_certificate(["10.8.0.2"]).path.write_bytes(at_work[:-100])
    mended = made_for("10.8.0.2")
    tls.own_certificate(["10.8.0.2"]).check()
    monkeypatch.setattr(tls, "RENEW_WITHIN", tls.LIFETIME + timedelta(days=1))
    assert made_for("10.8.0.2") != mended


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--cert", "missing.pem"], "No such file"),
        (["--cert", "notes.txt"], "must be PEM"),
        (["--cert-key", "notes.txt"], "Give that too"),
    ],
)
def test_a_certificate_that_cannot_be_used_is_explained(run_akari, tmp_path, options, words):
    (tmp_path / "notes.txt").write_text("no certificate")
    done = run_akari("serve", "--port", "0", *options)
    assert done.returncode == 2
    assert words in done.stderr
