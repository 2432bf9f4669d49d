import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from nnbook import data

RAMP = np.tile(np.linspace(0, 1, 16), (4, 1))
STROKE = np.uint8(255 * data.draw_strokes([(4, 4, 24, 20)], 28, 3))


def packed(levels, depth, order=">"):
    if depth == 16:
        return levels.astype(f"{order}u2").tobytes()
    return np.packbits(levels[..., None] >> np.arange(depth)[::-1] & 1).tobytes()


def tiff(file, levels, depth, photometric=1, order="<", more=None):
    pixels, (height, width) = packed(levels, depth, order), levels.shape[:2]
    tags = {256: width, 257: height, 258: depth, 259: 1, 262: photometric, 273: 8}
    tags |= {277: levels[0, 0].size, 278: height, 279: len(pixels)} | (more or {})
    head = (b"II" if order == "<" else b"MM") + struct.pack(
        f"{order}HI", 42, 8 + len(pixels)
    )
    entries = [struct.pack(f"{order}HHIHH", t, 3, 1, tags[t], 0) for t in sorted(tags)]
    count = struct.pack(f"{order}H", len(tags))
    file.write_bytes(b"".join([head, pixels, count, *entries, bytes(4)]))
    return file


def png(file, levels, depth, significant=None):
    channels, (height, width) = levels[0, 0].size, levels.shape[:2]
    chunks = [b"IHDR" + struct.pack(">IIBB3x", width, height, depth, channels - 1)]
    chunks += [b"sBIT" + bytes([significant] * channels)] if significant else []
    rows = b"".join(b"\0" + packed(row, depth) for row in levels)
    chunks += [b"IDAT" + zlib.compress(rows), b"IEND"]
    framed = [
        struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks
    ]
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    return file


def levels_of(picture, bits):
    return np.rint(picture * (2**bits - 1)).astype(int)


def assert_reads(file, expected):
    np.testing.assert_allclose(data.load_image(file), expected, atol=0.005)
    colour = data.load_image(file, colour=True)
    np.testing.assert_allclose(colour, np.dstack([expected] * 3), atol=0.005)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("depth", [1, 2, 4, 8, 12, 16])
def test_tiffs_of_either_polarity(tmp_path, depth, order):
    levels, white = levels_of(RAMP, depth), 2**depth - 1
    assert_reads(tiff(tmp_path / "a", levels, depth, 1, order), levels / white)
    assert_reads(tiff(tmp_path / "b", white - levels, depth, 0, order), levels / white)


@pytest.mark.parametrize(
    ("depth", "bits"), [(8, 4), (8, 6), (16, 10), (16, 12), (16, 14)]
)
def test_fewer_bits_than_the_container_holds(tmp_path, depth, bits):
    levels, white, file = levels_of(0.8 * RAMP, bits), 2**bits - 1, tmp_path / "a"
    assert_reads(png(file, levels, depth, bits), levels / white)
    assert_reads(tiff(file, levels, depth, more={281: white}), levels / white)
    assert_reads(
        tiff(file, white - levels, depth, 0, more={281: white}), levels / white
    )
    file.write_bytes(f"P5 16 4 {white} ".encode() + packed(levels, depth))
    assert_reads(file, levels / white)


def test_a_dark_picture_stays_dark(tmp_path):
    dark, file = 0.05 * RAMP, tmp_path / "a"
    assert_reads(png(file, levels_of(dark, 12) << 4, 16, 12), dark)
    assert_reads(png(file, levels_of(dark, 8) * 257, 16), dark)
    assert_reads(tiff(file, levels_of(dark, 8), 8, more={281: 13}), dark)


def test_undeclared_bits_are_read_only_if_white_is_reached(tmp_path):
    assert_reads(png(tmp_path / "a", levels_of(RAMP, 12), 16), RAMP)
    with pytest.raises(ValueError, match="nearly black or has 12 bits"):
        data.load_image(png(tmp_path / "a", levels_of(0.8 * RAMP, 12), 16))


@pytest.mark.parametrize("write", [png, lambda *given: tiff(*given, photometric=2)])
def test_deep_colour(tmp_path, write):
    colour = np.dstack([RAMP, 1 - RAMP, RAMP / 2])
    file = write(tmp_path / "a", levels_of(colour, 16), 16)
    np.testing.assert_allclose(data.load_image(file, colour=True), colour, atol=0.005)
    with pytest.raises(ValueError, match="top bits empty"):
        data.load_image(write(file, levels_of(colour, 12), 16))


def test_signed_bytes_are_refused(tmp_path):
    with pytest.raises(ValueError, match="no agreed white"):
        data.load_image(tiff(tmp_path / "a", levels_of(RAMP, 8), 8, more={339: 2}))


@pytest.mark.parametrize(
    ("mode", "suffix"), [("CMYK", "jpg"), ("CMYK", "tif"), ("LAB", "tif"), ("P", "gif")]
)
def test_other_colour_spaces(tmp_path, mode, suffix):
    orange = Image.new("RGB", (8, 8), (204, 102, 51))
    orange.convert(mode).save(file := tmp_path / f"a.{suffix}")
    assert data.load_image(file, colour=True)[4, 4] == pytest.approx(
        [0.8, 0.4, 0.2], abs=0.02
    )
    assert data.load_image(file)[4, 4] == pytest.approx(0.497, abs=0.02)


def on_clear_canvas(colour, alpha=STROKE):
    picture = Image.new("RGB", alpha.shape, colour)
    picture.putalpha(Image.fromarray(alpha))
    return picture


@pytest.mark.parametrize("ink", ["white", "black"])
def test_ink_of_either_shade_comes_out_dark_on_white(tmp_path, ink):
    picture = on_clear_canvas(ink)
    picture.save(tmp_path / "rgba.png")
    picture.save(tmp_path / "rgba.tif")
    picture.save(tmp_path / "rgba.webp", lossless=True)
    picture.convert("LA").save(tmp_path / "la.png")
    indexed = Image.fromarray(STROKE)
    indexed.putpalette(picture.getpixel((0, 0))[:3] * 256)
    indexed.save(tmp_path / "palette.png", transparency=bytes(range(256)))
    for file in tmp_path.iterdir():
        assert_reads(file, 1 - STROKE / 255)


@pytest.mark.parametrize("ink", ["yellow", "pink", "cyan", "silver", "gray", "red"])
def test_ink_of_any_colour_stands_out(tmp_path, ink):
    on_clear_canvas(ink).save(file := tmp_path / "a.png")
    for picture in data.load_image(file), data.load_image(file, colour=True):
        assert np.all(picture[0, -1] == 1)
        assert picture.min() < 0.51


def test_a_cut_out_page_is_not_taken_for_ink(tmp_path):
    alpha = np.pad(np.full((26, 26), 255, np.uint8), 1)
    for darkness in 1, 0.4:  # ink, and pale pencil
        paper = np.uint8(255 - darkness * STROKE)
        Image.fromarray(np.dstack([paper, alpha])).save(tmp_path / "a.png")
        assert_reads(tmp_path / "a.png", paper / 255)
