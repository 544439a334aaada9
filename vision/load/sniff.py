"""Tell a picture's format from its first bytes. Text passes through here, so no heavy imports."""

import re

HEAD_BYTES = 1024  # PDF readers allow this much junk before the header

_SIGNATURES = {
    "jpeg": rb"\xff\xd8\xff",
    "png": rb"\x89PNG",
    "webp": rb"RIFF....WEBP",
    "gif": rb"GIF8[79]a",
    "bmp": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",  # two letters alone could begin a text
    "tiff": rb"II[*+]\0|MM\0[*+]",
}
# AVIF comes first, as its files also carry HEIF's general brands.
_BRANDS = {
    "avif": {b"avif", b"avis"},
    "heic": {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"},
}


def picture_format(data: bytes) -> str | None:
    """One of jpeg, png, webp, gif, bmp, tiff, avif, heic and pdf; None for anything else."""
    head = data[:HEAD_BYTES]
    for name, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return name
    if head[4:8] == b"ftyp":
        box = head[: int.from_bytes(head[:4])]
        brands = {box[at : at + 4] for at in range(8, len(box), 4)}
        return next((name for name, known in _BRANDS.items() if brands & known), None)
    return "pdf" if re.search(rb"%PDF-\d", head) else None
