"""The reader's own images, from a folder."""

import os
import unicodedata
from numbers import Integral
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

FORMATS = ("PNG", "JPEG", "PPM", "BMP", "GIF", "TIFF", "WEBP")
MOST_PIXELS, MOST_PIXELS_IN_ALL = 50_000_000, 1_000_000_000


def _is_clutter(file: Path) -> bool:
    """What systems and people leave among pictures, unless it is a picture itself."""
    name = file.name.lower()
    if Image.registered_extensions().get(file.suffix.lower()) in FORMATS:
        return name.startswith("._")  # macOS's notes on the file of the same name
    return name.startswith((".", "readme", "licen", "thumbs.db", "desktop.ini"))


def _contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files and the subfolders that count, each sorted."""
    entries = sorted(folder.iterdir())
    files = [f for f in entries if not f.is_dir() and not _is_clutter(f)]
    return files, [
        f for f in entries if f.is_dir() and not f.name.startswith((".", "__MACOSX"))
    ]


def _list_images(root: Path) -> tuple[list[Path], bool]:
    """Every image's path, and whether they lie in class folders."""
    files, classes = _contents(root)
    if files and classes:
        raise ValueError(
            f"{files[0]} has no class: move it into a subfolder, or out of {root}."
        )
    for folder in classes or [root]:
        own, deeper = _contents(folder)
        if deeper:
            raise ValueError(
                f"{deeper[0]} is a folder inside a class. Give the folder whose "
                f"subfolders are the classes and hold the images themselves."
            )
        if not own:
            raise ValueError(f"There are no images in {folder}.")
        files += own if classes else []
    return files, bool(classes)


def _grey_levels(image: Image.Image) -> Image.Image:
    """Floats from 0 to 1, with anything transparent laid on white."""
    if image.mode == "F" or (image.mode == "I" and image.format == "TIFF"):
        raise ValueError(
            "signed, 32-bit and floating-point pixels have no agreed white"
        )
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16 bits, which Pillow's own conversion would clip
        levels = np.asarray(image)
        clear = levels == image.info.get("transparency")
        return Image.fromarray(np.where(clear, 1, levels / 65535).astype(np.float32))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return Image.fromarray(np.asarray(image.convert("L"), np.float32) / 255)


def _read(file: Path, size: tuple[int, int] | None) -> np.ndarray:
    try:
        # Given a path, Pillow maps a plain TIFF into memory and loses its quarter turn.
        with file.open("rb") as stream, Image.open(stream, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise ValueError(f"it has more than {MOST_PIXELS:,} pixels")
            # A phone's JPEG, which Pillow calls MPO, carries its preview as a frame.
            if getattr(image, "is_animated", False) and image.format != "MPO":
                raise ValueError("it holds several pictures; save each as its own file")
            grey = _grey_levels(image)
    except Exception as error:  # Pillow's decoders answer damage with many kinds
        raise ValueError(f"Cannot read {file} as an image: {error}") from error
    if size:
        grey = grey.resize((size[1], size[0]), Image.Resampling.BILINEAR)
    return np.asarray(grey).clip(0, 1)


def load_images(
    folder: str | os.PathLike[str], size: tuple[int, int] | None = None
) -> tuple[np.ndarray, np.ndarray | None]:
    """Every image in a folder, as (N, height, width) float32 greys in [0, 1], and labels.

    A label is the name of the image's subfolder; with no subfolders, the labels are
    None. The order is that of the paths. `size` is (height, width), and stretches every
    image to it. PNG, JPEG, PGM, BMP, GIF, TIFF and WebP are read, turned upright, with
    transparency laid on white.

    Hidden folders, and hidden files, READMEs and licences that are not images, are
    ignored. Any other file that cannot be read is an error, as are an image of more than
    50 million pixels and a result of more than 1,000 million.
    """
    if not (root := Path(folder).expanduser()).is_dir():
        raise ValueError(f"{root} is not a folder.")
    if size is not None:
        if np.shape(size) != (2,) or not all(
            isinstance(n, Integral) and n > 0 for n in size
        ):
            raise ValueError(f"size must be (height, width) in pixels, not {size!r}.")
        size = int(size[0]), int(size[1])
    files, labelled = _list_images(root)
    shape = size or _read(files[0], None).shape
    if len(files) * shape[0] * shape[1] > MOST_PIXELS_IN_ALL:
        raise ValueError(
            f"The {len(files):,} images in {root}, at {shape} each, have more than "
            f"{MOST_PIXELS_IN_ALL:,} pixels. Pass a smaller size=(height, width)."
        )
    images = np.empty((len(files), *shape), np.float32)
    for k, file in enumerate(files):
        if (image := _read(file, size)).shape != shape:
            raise ValueError(
                f"{file} has shape {image.shape}, but {files[0]} has {shape}. "
                f"Pass size=(height, width)."
            )
        images[k] = image
    # macOS spells й and é as two characters, which would not equal the reader's typing.
    names = [unicodedata.normalize("NFC", file.parent.name) for file in files]
    return images, np.array(names) if labelled else None


def load_image(
    path: str | os.PathLike[str], size: tuple[int, int] | None = None
) -> np.ndarray:
    """One image, read as `load_images` reads each of its own."""
    return _read(Path(path).expanduser(), size)
