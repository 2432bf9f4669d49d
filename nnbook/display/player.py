"""An interactive figure without a kernel: every frame, and the controls that pick one.

static/player.js brings the controls to life.
"""

import json
import math
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from html import escape
from itertools import product
from typing import Any

from PIL import Image

from nnbook.display.frames import Frames, Slider, encode, page_size

MOST_FRAMES = 200


def _data_url(picture: Image.Image) -> str:
    # A palette loses nothing that the eye sees in a plot, and cuts its size threefold.
    flat = picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    webp = encode(flat, "webp", lossless=True, method=2)
    return "data:image/webp;base64," + b64encode(webp).decode()


def _control(slider: Slider) -> str:
    label, text = escape(slider.label), escape(slider.texts[slider.start])
    return (
        f"<label><span>{label}</span>"
        f'<input type="range" min="0" max="{len(slider.values) - 1}" '
        f'value="{slider.start}" autocomplete="off" aria-valuetext="{text}" '
        f'data-texts="{escape(json.dumps(slider.texts))}">'
        f'<span class="value" aria-hidden="true">{text}</span></label>'
    )


class Player:
    def __init__(self, frames: Frames) -> None:
        ranges = [range(len(slider.values)) for slider in frames.sliders]
        if (count := math.prod(map(len, ranges))) > MOST_FRAMES:
            raise ValueError(
                f"These sliders make {count:,} frames, and a figure in the book holds "
                f"at most {MOST_FRAMES}. Give them fewer values."
            )
        # Drawn here, since IPython would swallow an error raised while displaying.
        with ThreadPoolExecutor(1) as encoder:  # works while the next frame is drawn
            jobs = {
                at: encoder.submit(_data_url, frames.picture(at))
                for at in product(*ranges)
            }
        urls = {at: job.result() for at, job in jobs.items()}
        still = frames.picture(frames.start)
        width, height = page_size(still)
        self.png = encode(still, "png")
        self.html = (
            '<nnbook-player role="group" aria-label="Interactive figure">'
            f'<img src="{urls[frames.start]}" alt="{escape(frames.description)}" '
            f'width="{width}" height="{height}">'
            '<div class="controls"><button type="button">Play</button>'
            f'<div class="sliders">{"".join(map(_control, frames.sliders))}</div></div>'
            f'<script type="application/json">{json.dumps(list(urls.values()))}</script>'
            "</nnbook-player>"
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": self.html, "image/png": b64encode(self.png).decode()}
