"""Damage part way through a file, which decoders paper over and would give as a whole picture."""

import io
import re
import zlib

import numpy as np

PNG_SIGNATURE_BYTES = 8
PNG_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT")
PNG_XMP = b"XML:com.adobe.xmp\0\0"  # the last byte says that it is not compressed
ZLIB_HEADER_BYTES = 2
ZLIB_FLUSH = b"\0\0\xff\xff"
INFLATE_STEP_BYTES = 2**14  # which unpack to 17 MB at most
SECTOR_BYTES = 512


def checked_png(png: bytes) -> bytes:
    """The picture and its orientation alone. Raises ValueError at a wrong checksum in the picture.

    Pillow passes over those, yet refuses metadata that is large or damaged, as no viewer does.
    """
    source, kept = io.BytesIO(png), io.BytesIO()
    kept.write(source.read(PNG_SIGNATURE_BYTES))
    while (name := (head := source.read(8))[4:]).isalpha() and name != b"IEND":
        body, checksum = source.read(int.from_bytes(head[:4])), source.read(4)
        if zlib.crc32(body, zlib.crc32(name)).to_bytes(4) != checksum:
            if name in PNG_PICTURE_CHUNKS:
                raise ValueError(f"wrong checksum of {name!r}")
        elif name in (*PNG_PICTURE_CHUNKS, b"eXIf") or body.startswith(PNG_XMP):
            kept.writelines((head, body, checksum))
    return kept.getvalue()


def heic_with_holes_filled(heic: bytes) -> bytes | None:
    """A copy with noise in each empty sector, if it has any. It must decode to the same picture.

    The decoder reports no damage at all, but HEVC never has three zeros in a row.
    """
    head, name, media = heic.partition(b"mdat")
    if bytes(SECTOR_BYTES) not in media:
        return None
    noise = np.random.default_rng(0).bytes
    return head + name + re.sub(rb"\0{%d,}" % SECTOR_BYTES, lambda hole: noise(len(hole[0])), media)


def zlib_is_broken(data: bytes) -> bool:
    """Some writers of PDFs leave out the checksum, or flush a stream and never finish it."""
    inflater, checksum = zlib.decompressobj(-zlib.MAX_WBITS), zlib.adler32(b"")
    try:
        for at in range(ZLIB_HEADER_BYTES, len(data), INFLATE_STEP_BYTES):
            checksum = zlib.adler32(
                inflater.decompress(data[at : at + INFLATE_STEP_BYTES]), checksum
            )
            if len(inflater.unused_data) >= 4:
                return inflater.unused_data[:4] != checksum.to_bytes(4)
    except zlib.error:
        return True
    return bool(data.strip()) and not (inflater.eof or data.rstrip().endswith(ZLIB_FLUSH))
