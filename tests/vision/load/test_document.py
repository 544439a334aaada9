import io
import struct
import zlib
from contextlib import suppress

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps, PngImagePlugin, TiffImagePlugin

import akari
from akari.errors import AkariError, DamagedError, NotFoundError, TooLargeError, UnsupportedError
from akari.limits import MAX_FILE_BYTES, MAX_PDF_PAGES
from akari.vision.load.document import load_pages, page_from_array

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF"]
COLOURS = np.array([[(220, 30, 30), (30, 200, 30)], [(30, 30, 220), (240, 240, 240)]], np.uint8)


def quarters(width=96, height=64):
    """A different colour in each corner, so that any turn or mirroring shows."""
    return Image.fromarray(COLOURS).resize((width, height), Image.Resampling.NEAREST)


def saved(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags.tobytes()


def only_page(data):
    [page] = load_pages(data)
    return page


def assert_shows(pixels, expected):
    expected = np.asarray(expected)
    assert (pixels.shape, pixels.dtype) == (expected.shape, np.uint8)
    assert np.abs(pixels[::3, ::3].astype(int) - expected[::3, ::3]).mean() < 6


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_pixels(kind):
    page = only_page(saved(quarters(), kind))
    assert_shows(page.pixels, quarters())
    assert (page.scale, page.number, page.sharper) == (1, 1, None)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_a_picture_is_turned_as_viewers_show_it(kind, orientation):
    tagged = quarters()
    tagged.info["exif"] = exif(orientation)
    data = saved(quarters(), kind, exif=exif(orientation))
    assert_shows(only_page(data).pixels, ImageOps.exif_transpose(tagged))


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("CMYK", "JPEG", {}),
        ("RGB", "JPEG", {"progressive": True}),
        ("RGB", "JPEG", {"exif": b"Exif\0\0broken"}),
        ("RGB", "MPO", {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]}),
        ("RGB", "GIF", {"save_all": True, "append_images": [Image.new("RGB", (96, 64))]}),
        ("CMYK", "TIFF", {"compression": "tiff_lzw"}),
        ("RGBA", "PNG", {}),
    ],
)
def test_variants_of_a_format_read_like_the_plain_one(mode, kind, options):
    assert_shows(only_page(saved(quarters().convert(mode), kind, **options)).pixels, quarters())


@pytest.mark.parametrize(
    ("mode", "colour", "options", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), {}, 255),
        ("RGBA", (0, 0, 0, 128), {}, 127),
        ("LA", (0, 0), {}, 255),
        ("P", 0, {"transparency": 0}, 255),
        ("I;16", 0, {"transparency": 0}, 255),
    ],
)
def test_what_is_transparent_lies_on_white(mode, colour, options, shown):
    data = saved(Image.new(mode, (8, 8), colour), "PNG", **options)
    assert (only_page(data).pixels == shown).all()


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_grey_is_scaled_and_not_clipped(kind):
    deep = Image.fromarray(np.array([[0, 100 * 257, 65535]], np.uint16))
    assert only_page(saved(deep, kind)).pixels[0, :, 1].tolist() == [0, 100, 255]


def test_a_big_jpeg_is_decoded_small_and_sharpens_on_request():
    page = only_page(saved(quarters(4000, 3000), "JPEG", exif=exif(6)))
    assert (page.pixels.shape, page.scale) == ((2000, 1500, 3), 2)
    sharper = page.sharper()
    assert (sharper.pixels.shape, sharper.scale, sharper.sharper) == ((4000, 3000, 3), 1, None)


def test_a_long_screenshot_saved_as_jpeg_keeps_its_width():
    assert only_page(saved(quarters(800, 12_000), "JPEG")).scale == 1


@pytest.mark.parametrize(("kind", "options"), [("PNG", {}), ("WEBP", {"method": 0})])
def test_a_huge_picture_is_reduced(kind, options):
    page = only_page(saved(quarters(4200, 4000), kind, **options))
    assert_shows(page.pixels, quarters(2100, 2000))
    assert page.scale == 2


def test_a_tiff_gives_each_of_its_pages():
    data = saved(quarters(), "TIFF", save_all=True, append_images=[quarters(30, 40)])
    assert [(page.number, len(page.pixels)) for page in load_pages(data)] == [(1, 64), (2, 40)]
    assert [page.number for page in load_pages(data, only=2)] == [2]
    with pytest.raises(NotFoundError, match="pages 1 to 2"):
        next(load_pages(data, only=3))


def test_a_tiff_of_too_many_pages_is_refused():
    dot = Image.new("1", (1, 1))
    with pytest.raises(TooLargeError, match="500 pages"):
        only_page(saved(dot, "TIFF", save_all=True, append_images=[dot] * MAX_PDF_PAGES))


def test_empty_unknown_and_oversized_files_each_have_their_own_error():
    with pytest.raises(DamagedError, match="empty"):
        only_page(b"")
    with pytest.raises(UnsupportedError, match="JPEG, PNG"):
        only_page(b"PK\x03\x04")
    with pytest.raises(TooLargeError, match="64 MB"):
        only_page(bytes(MAX_FILE_BYTES + 1))


@pytest.mark.parametrize("share", [0.05, 0.5, 0.9])
@pytest.mark.parametrize("kind", FORMATS)
def test_a_truncated_file_is_named_as_such(kind, share):
    noise = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    data = saved(Image.fromarray(noise), kind)
    with pytest.raises(DamagedError, match="truncated"):
        only_page(data[: int(len(data) * share)])


def claiming(kind, side, **options):
    """A tiny file whose header claims a huge size. Decoding it would find it damaged."""
    data = bytearray(saved(quarters(), kind, **options))
    if kind == "PNG":
        data[16:24] = struct.pack(">II", side, side)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    elif kind == "JPEG":
        at = data.index(b"\xff\xc2" if options else b"\xff\xc0") + 5
        data[at : at + 4] = struct.pack(">HH", side, side)
    else:
        at, layout = {"BMP": (18, "<II"), "GIF": (6, "<HH"), "WEBP": (26, "<HH")}[kind]
        struct.pack_into(layout, data, at, side, side)
    return bytes(data)


@pytest.mark.parametrize("kind", ["PNG", "BMP", "GIF", "WEBP"])
def test_too_many_pixels_are_refused_from_the_header(kind):
    with pytest.raises(TooLargeError, match=r"10001x10001.*100 million"):
        only_page(claiming(kind, 10_001))


def test_a_jpeg_has_a_higher_limit_unless_its_coefficients_would_fill_memory():
    with pytest.raises(TooLargeError, match="256 million"):
        only_page(claiming("JPEG", 16_001))
    with pytest.raises(TooLargeError, match="216 million"):
        only_page(claiming("JPEG", 15_900, progressive=True, subsampling=0))


SMALL_FILES = [saved(quarters(), kind) for kind in FORMATS]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SMALL_FILES), st.dictionaries(st.integers(0, 400), st.integers(0, 255)))
def test_corrupt_bytes_give_a_page_or_a_clear_error(data, changes):
    corrupt = bytes(changes.get(at, byte) for at, byte in enumerate(data))
    try:
        page = next(load_pages(corrupt))
    except AkariError as error:
        assert error.code in ("damaged", "unsupported", "too-large")
    else:
        assert page.pixels.shape[2] == 3


@pytest.mark.parametrize(
    "array",
    [
        np.full((4, 6), 51, np.uint8),
        np.full((4, 6, 3), 0.2),
        np.full((4, 6, 3), 51),
        np.full((4, 6, 3), 51 * 257, np.uint16),
        np.full((4, 6, 4), (0, 0, 0, 204), np.uint8),
    ],
)
def test_arrays_as_people_have_them_become_rgb(array):
    assert np.array_equal(page_from_array(array).pixels, np.full((4, 6, 3), 51))


@pytest.mark.parametrize("array", [np.zeros(5), np.zeros((3, 20, 20)), np.array([["a"]])])
def test_an_array_that_is_no_picture_is_refused_with_the_shape_wanted(array):
    with pytest.raises(UnsupportedError, match="height, width, 3"):
        page_from_array(array)


def noise():
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8))


@pytest.mark.parametrize("lost", [1, 2])
@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_without_its_end_marker_is_whole(options, lost):
    data = saved(noise(), "JPEG", **options)
    assert np.array_equal(only_page(data[:-lost]).pixels, only_page(data).pixels)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
@pytest.mark.parametrize("share", [0.3, 0.6, 0.95])
def test_a_jpeg_that_lacks_more_is_still_damaged(options, share):
    data = saved(noise(), "JPEG", **options)
    with pytest.raises(DamagedError):
        only_page(data[: int(len(data) * share)])


@pytest.mark.parametrize("options", [{}, {"restart_marker_rows": 1}])
def test_no_cut_jpeg_comes_back_with_a_part_missing(options):
    data = saved(quarters(), "JPEG", **options)
    whole = only_page(data).pixels.astype(int)
    for length in range(data.index(b"\xff\xda"), len(data)):
        with suppress(DamagedError):
            assert np.abs(only_page(data[:length]).pixels - whole).mean() < 8


def test_a_png_with_large_metadata_is_read_and_turned():
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "<history/>" * 300_000, zip=True)
    plain, heavy = (saved(quarters(), "PNG", exif=exif(6), pnginfo=n) for n in (None, notes))
    assert np.array_equal(only_page(heavy).pixels, only_page(plain).pixels)


@pytest.mark.parametrize("thumbnails", [[1], [0, 2]])
def test_a_tiffs_thumbnail_is_no_page(thumbnails):
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as tiff:
        for frame in range(4):
            quarters(40 + frame).save(tiff, "TIFF", tiffinfo={254: int(frame in thumbnails)})
            tiff.newFrame()
    widths = {page.number: page.pixels.shape[1] for page in load_pages(file.getvalue())}
    assert widths == dict(enumerate([40 + n for n in range(4) if n not in thumbnails], 1))


@pytest.mark.parametrize("said", ['="6"/>', "='6'/>", ">6</tiff:Orientation>"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_an_orientation_in_xmp_alone_turns_the_picture_once(kind, said):
    xmp, notes = f"<x:xmpmeta><tiff:Orientation{said}</x:xmpmeta>", PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", xmp)
    data = saved(quarters(), kind, xmp=xmp.encode(), pnginfo=notes, tiffinfo={700: xmp.encode()})
    assert_shows(only_page(data).pixels, quarters().rotate(-90, expand=True))


@pytest.mark.parametrize(
    ("dpi", "orientation", "size"),
    [
        ((204, 98), 1, (96, 133)),
        ((204, 98), 6, (133, 96)),
        ((100, 200), 1, (192, 64)),
        ((204, 196), 1, (96, 64)),
        ((300, 1), 1, (96, 64)),
        ((0, 98), 1, (96, 64)),
    ],
)
def test_a_tiff_with_oblong_pixels_has_its_true_shape(dpi, orientation, size):
    page = only_page(saved(quarters(), "TIFF", dpi=dpi, exif=exif(orientation)))
    assert (page.pixels.shape[1::-1], page.scale) == (size, 1)


def test_a_fax_is_read_and_drawn_back_in_its_true_shape():
    grid = ["..1....", ".....#.", "2..#...", "..#.0..", "...#..1", ".#.....", "....#.."]
    square = Image.open(io.BytesIO(akari.read("/".join(grid)).render("png")))
    squeezed = square.resize((square.width, square.height * 98 // 204)).convert("L")
    fax = squeezed.point(lambda grey: 255 * (grey > 215), "1")
    result = akari.read(saved(fax, "TIFF", dpi=(204, 98), compression="group4"))
    assert result.boards[0].grid == grid
    assert Image.open(io.BytesIO(result.render("png"))).size == pytest.approx(square.size, abs=2)
