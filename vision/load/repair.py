"""Copies of a picture that Pillow refuses, without the flaws that viewers overlook."""

import io
import re

JPEG_END = b"\xff\xd9"
# Nothing reads these after the last scan is complete. If it is not, they show in the picture.
# They hold each restart marker, since the file may be cut just where one is due.
JPEG_FILLER = b"".join(bytes([*range(1, 256), restart]) for restart in range(0xD0, 0xD8)) + b"\1\2"
JPEG_COEFFICIENTS = 64
PNG_SIGNATURE_BYTES = 8
PNG_CHUNK_FRAME_BYTES = 12  # the length, the name and the checksum
PNG_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"eXIf", b"IEND")


def repaired(data: bytes, kind: str) -> list[bytes]:
    """Copies to try. The picture is whole only if they all decode, and to the same pixels."""
    if kind == "jpeg" and _has_every_scan(data):
        body = data.removesuffix(JPEG_END[:1])
        return [body + JPEG_END, body + JPEG_FILLER + JPEG_END]
    return [_without_metadata(data)] if kind == "png" else []


def _has_every_scan(jpeg: bytes) -> bool:
    """A progressive JPEG that is cut between two scans decodes well, but blurred."""
    frames = list(re.finditer(rb"\xff[\xc0-\xc2]\0.\x08....([\1-\4])", jpeg, re.DOTALL))
    if not frames:
        return False
    frame = frames[-1]  # an earlier one is a thumbnail's
    finished = 0
    for scan in re.finditer(rb"\xff\xda\0.([\1-\4])", jpeg[frame.end() :], re.DOTALL):
        channels = scan[1][0]
        at = frame.end() + scan.end() + 2 * channels
        first, last, precision = jpeg[at : at + 3].ljust(3, b"\1")
        if precision & 0x0F == 0:  # no bit of these coefficients is left for a later scan
            finished += channels * (last - first + 1)
    return finished >= frame[1][0] * JPEG_COEFFICIENTS


def _without_metadata(png: bytes) -> bytes:
    source, kept = io.BytesIO(png), io.BytesIO()
    kept.write(source.read(PNG_SIGNATURE_BYTES))
    while (head := source.read(8))[4:].isalpha():
        rest = source.read(int.from_bytes(head[:4]) + PNG_CHUNK_FRAME_BYTES - len(head))
        if head[4:] in PNG_PICTURE_CHUNKS:
            kept.write(head + rest)
    return kept.getvalue()
