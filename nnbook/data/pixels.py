"""What an image's stored numbers mean: which is white, and what shows through."""

import struct
from typing import IO

import numpy as np
from PIL import Image, TiffImagePlugin

BITS_PER_SAMPLE, PHOTOMETRIC, MAX_SAMPLE_VALUE, SAMPLE_FORMAT = 258, 262, 281, 339
WHITE_IS_ZERO, BLACK_IS_ZERO, UNSIGNED = 0, 1, 1

# Pillow can unpack these grey TIFFs, but lists only some byte orders and polarities.
TiffImagePlugin.OPEN_INFO.update(
    ((order, polarity, (UNSIGNED,), 1, (depth,), ()), modes)
    for order, polarity, depth, modes in [
        (b"II", WHITE_IS_ZERO, 12, ("I;16", "I;12")),
        (b"MM", WHITE_IS_ZERO, 12, ("I;16", "I;12")),
        (b"MM", BLACK_IS_ZERO, 12, ("I;16", "I;12")),
        (b"MM", WHITE_IS_ZERO, 16, ("I;16B", "I;16B")),
    ]
)


def _png_bits(stream: IO[bytes]) -> tuple[int, int | None]:
    """The depth in the header, and that in the sBIT chunk, which Pillow skips."""
    stream.seek(24)
    depth = stream.read(9)[0]
    while True:
        length, kind = struct.unpack(">I4s", stream.read(8))
        if kind == b"sBIT":
            return depth, stream.read(1)[0]
        if kind == b"IDAT":
            return depth, None
        stream.seek(length + 4, 1)


def _bits(image: Image.Image, stream: IO[bytes]) -> tuple[int, int | None]:
    """The bits that hold a sample, and how many of them count, if the file says."""
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        depth = image.tag_v2.get(BITS_PER_SAMPLE, (1,))[0]
        top = int(np.max(image.tag_v2.get(MAX_SAMPLE_VALUE, 0)))
        # Some writers put the brightest pixel there, which says nothing about white.
        return depth, top.bit_length() if top and not top & (top + 1) else None
    if image.format == "PNG":
        return _png_bits(stream)
    return (16, 16) if image.mode == "I" else (8, 8)  # Pillow applies a PGM's maxval


def _is_widened(levels: np.ndarray, bits: int, depth: int) -> bool:
    """Whether these are samples of `bits` bits, shifted or stretched to fill `depth`."""
    used = np.unique(levels).astype(np.int64)
    narrow = used >> (depth - bits)
    shifted = used == narrow << (depth - bits)
    stretched = abs(used - narrow * (2**depth - 1) / (2**bits - 1)) < 1
    return bool(shifted.all() or stretched.all())


def _white(levels: np.ndarray, depth: int, bits: int | None) -> int:
    """The level of white, where a camera's samples may lie in the low bits."""
    peak = int(levels.max())
    if (
        bits
        and bits < depth
        and peak < 2**bits
        and not _is_widened(levels, bits, depth)
    ):
        return 2**bits - 1
    if not bits and depth == 16:
        if peak in (2**8 - 1, 2**10 - 1, 2**12 - 1, 2**14 - 1):  # a saturated sensor
            return peak
        if peak < 2**12 and not _is_widened(levels, 8, depth):
            raise ValueError(
                f"its 16-bit pixels reach only {peak} of 65535, and it does not say "
                f"whether it is nearly black or has 12 bits or fewer; save it with 8 bits"
            )
    return 2**depth - 1


def _is_light_ink(lightness: np.ndarray, alpha: np.ndarray) -> bool:
    """All light, and of one tone or sparse: not a page or a photograph cut out."""
    solid = lightness[alpha > 0.75 * alpha.max()]
    return bool(
        alpha.min() < alpha.max() / 2
        and solid.min() > 127
        and (solid.std() < 8 or solid.size < alpha.size / 4)
    )


def lay_on_white(image: Image.Image, mode: str) -> Image.Image:
    """An image with transparency, in the mode "L" or "RGB".

    Light ink would vanish, so it becomes as dark as it was light and keeps its hue.
    Drawings in either ink then look alike to a model.
    """
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    if alpha.getextrema() != (255, 255):
        ink = np.array([*map(np.asarray, image.convert(mode).split())], np.int16)
        extremes = ink.max(axis=0) + ink.min(axis=0)
        if _is_light_ink(extremes // 2, np.asarray(alpha)):
            darkened = (ink + 255 - extremes).astype(np.uint8)
            image = Image.merge(mode, [*map(Image.fromarray, darkened)]).convert("RGB")
            image.putalpha(alpha)
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return image.convert(mode)


def as_seen(image: Image.Image, stream: IO[bytes], mode: str) -> Image.Image:
    """An image just opened from `stream`, opaque and from 0 for black to 255 for white.

    Its mode is `mode`, "L" or "RGB", except that greys of more than 8 bits are "F".
    """
    tags = getattr(image, "tag_v2", {})
    if (
        image.mode == "F"
        or (image.mode == "I" and image.format == "TIFF")
        or tags.get(SAMPLE_FORMAT, (UNSIGNED,))[0] != UNSIGNED
    ):
        raise ValueError(
            "signed, 32-bit and floating-point pixels have no agreed white"
        )
    if image.format == "JPEG" and image.mode == "CMYK" and "adobe" not in image.info:
        raise ValueError("it does not say whether its CMYK is inverted; save it as RGB")
    image.load()
    depth, bits = _bits(image, stream)
    negative = tags.get(PHOTOMETRIC) == WHITE_IS_ZERO
    if image.mode.startswith("I"):  # which Pillow would clip, and does not invert
        levels = np.asarray(image)
        grey = levels * np.float32(255 / _white(levels, depth, bits))
        if "transparency" not in image.info:
            return Image.fromarray(255 - grey if negative else grey)
        alpha = np.uint8(255) * (levels != image.info["transparency"])
        image = Image.fromarray(np.dstack([grey.round().astype(np.uint8), alpha]))
    elif depth == 16 and bits != 16:  # colour, of which Pillow keeps the high bytes
        peak = np.atleast_3d(np.asarray(image))[..., :3].max()
        if image.mode != "CMYK" and 0 < peak < 2 ** (max(bits or 0, 12) - 8):
            raise ValueError(
                "its 16-bit colours leave the top bits empty, so it is either nearly "
                "black or has fewer bits; save it with 8 bits"
            )
    elif depth == 8 and bits and bits < 8 and image.mode in ("L", "RGB"):
        stored = 255 - np.asarray(image) if negative else np.asarray(image)
        seen = (stored * (255 / _white(stored, depth, bits))).round().astype(np.uint8)
        if not image.has_transparency_data:
            image = Image.fromarray(255 - seen if negative else seen)
    if image.mode in ("LAB", "La"):  # Pillow converts each of them to one mode only
        image = image.convert("RGB" if image.mode == "LAB" else "LA")
    if image.has_transparency_data:
        return lay_on_white(image, mode)
    return image if image.mode == mode else image.convert(mode)
