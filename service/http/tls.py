"""The certificate for HTTPS: the one given, or one that is made once and kept."""

import ssl
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import click
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from akari import UsageError

LIFETIME = timedelta(days=820)  # Apple's devices refuse more than 825
RENEW_WITHIN = timedelta(days=30)
CLOCK_SKEW = timedelta(days=1)


@dataclass(frozen=True)
class Certificate:
    path: Path
    key: Path | None = None
    """None if the key is in the certificate's file."""

    def check(self) -> None:
        """Raises UsageError unless a server can use it."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.path, self.key, password="")
        except OSError as error:
            cause = "" if isinstance(error, ssl.SSLError) else f" ({error.strerror})"
            raise UsageError(
                f"Cannot use the certificate {self.path}{cause}. It must be PEM, with its own key "
                "in the same file or in a second one, and the key must have no password.",
                option="cert_key",
            ) from None


def own_certificate(hosts: Sequence[str]) -> Certificate:
    """For these numeric addresses. It is kept, so that a phone need accept it only once."""
    path = Path(click.get_app_dir("akari")) / "https.pem"
    wanted: set[x509.GeneralName] = {x509.IPAddress(ip_address(host)) for host in hosts}
    names = _names_in(path)
    if not wanted <= names:
        _write_privately(path, _self_signed(names | wanted | {x509.DNSName("localhost")}))
    return Certificate(path)


def _names_in(path: Path) -> set[x509.GeneralName]:
    """What a kept certificate is good for: nothing if it is missing, damaged or near its end."""
    try:
        Certificate(path).check()
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (UsageError, ValueError, x509.ExtensionNotFound):
        return set()
    is_fresh = certificate.not_valid_after_utc - RENEW_WITHIN > datetime.now(UTC)
    return set(names) if is_fresh else set()


def _self_signed(names: set[x509.GeneralName]) -> bytes:
    """It is no authority, so a device that trusts it trusts nothing else."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Akari Vision")])
    start = datetime.now(UTC) - CLOCK_SKEW
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(sorted(names, key=str)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem) + private


def _write_privately(path: Path, data: bytes) -> None:
    """A temporary file is its owner's alone from the start, unlike one that is then changed."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(data)
        Path(draft.name).replace(path)
    except OSError as error:
        raise UsageError(
            f"Cannot keep a certificate in {path.parent}: {error.strerror}. Give one of your own.",
            option="cert",
        ) from None
