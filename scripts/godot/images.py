"""Parts of image files, and the comparison of whole pictures."""
# mypy: disable-error-code="import"

import functools
import hashlib
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageChops, ImageColor, ImageFilter

Image.MAX_IMAGE_PIXELS = None
BACKGROUND = "#405060"
SHADES = 6  # Blending rounds differently in each program.


class Part(NamedTuple):
    image: Path
    x: int
    y: int
    width: int
    height: int
    transparent: str = ""  # Tiled's transparent colour.

    @property
    def middle(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def __str__(self) -> str:
        return f"{self.image.name} {self.x},{self.y} {self.width}x{self.height}"


@functools.lru_cache(maxsize=32)
def load(path: Path, transparent: str) -> Any:
    """Pixels that cannot be seen become equal. Raises OSError for what is no image."""
    image = Image.open(path).convert("RGBA")
    seen = image.getchannel("A").point(lambda alpha: 255 if alpha else 0)
    if transparent:
        plain = Image.new("RGB", image.size, ImageColor.getrgb(transparent))
        differs = brightest(ImageChops.difference(image.convert("RGB"), plain))
        seen = ImageChops.darker(seen, differs.point(lambda shade: 255 if shade else 0))
    return Image.composite(image, Image.new("RGBA", image.size), seen)


def size_of(path: Path) -> tuple[int, int]:
    width, height = Image.open(path).size
    return width, height


def holds(part: Part) -> bool:
    """Whether the image is there, and has all of the part."""
    width, height = size_of(part.image) if part.image.is_file() else (0, 0)
    return part.x + part.width <= width and part.y + part.height <= height


def brightest(image: Any) -> Any:
    return functools.reduce(ImageChops.lighter, image.split())


def pixels(part: Part) -> Any:
    """A part of a missing image is white, so that its size and place can still be compared."""
    if not part.image.exists():
        return Image.new("RGBA", (part.width, part.height), "white")
    box = part.x, part.y, part.x + part.width, part.y + part.height
    return load(part.image, part.transparent).crop(box)


@functools.lru_cache(maxsize=100000)
def trimmed(part: Part) -> Part | None:
    if not (box := pixels(part).getbbox()):
        return None
    left, top, right, bottom = box
    return part._replace(x=part.x + left, y=part.y + top, width=right - left, height=bottom - top)


@functools.lru_cache(maxsize=100000)
def digest(part: Part, right: complex = 1, down: complex = 1j) -> bytes:
    """Stands for the pixels, flipped so that their axes point in those directions."""
    image = pixels(part)
    if abs(right.imag) > abs(right.real) + 1e-3:
        image, right, down = image.transpose(Image.TRANSPOSE), down, right
    image = image.transpose(Image.FLIP_LEFT_RIGHT) if right.real < 0 else image
    image = image.transpose(Image.FLIP_TOP_BOTTOM) if down.imag < 0 else image
    return hashlib.sha1(repr(image.size).encode() + image.tobytes()).digest()


class Pictures:
    """Ours, and Godot's from a file of plain RGBA bytes, on one background."""

    def __init__(self, ours: Path, godots: Path, size: list[int]) -> None:
        blank = Image.new("RGBA", tuple(size), BACKGROUND)
        drawn = Image.open(ours).convert("RGBA").crop((0, 0, *size))
        self.ours = Image.alpha_composite(blank, drawn).convert("RGB")
        self.godots = Image.frombytes("RGBA", tuple(size), godots.read_bytes()).convert("RGB")
        self.wrong = marked(ImageChops.difference(self.ours, self.godots))

    def percent(self) -> float:
        """How many pixels differ, of those that either program drew."""
        if not self.wrong.getbbox():
            return 0
        blank = Image.new("RGB", self.ours.size, BACKGROUND)
        first, second = (ImageChops.difference(each, blank) for each in (self.ours, self.godots))
        drawn = marked(ImageChops.lighter(first, second))
        return float(100 * self.wrong.histogram()[255] / max(drawn.histogram()[255], 1))

    def allow_for_half_pixels(self) -> None:
        """A pixel now passes if its colour lies between those around it in the other picture."""
        box = self.wrong.getbbox()
        ours, godots = self.ours.crop(box), self.godots.crop(box)
        above = ImageChops.subtract(ours, godots.filter(ImageFilter.MaxFilter(3)))
        below = ImageChops.subtract(godots.filter(ImageFilter.MinFilter(3)), ours)
        self.wrong.paste(marked(ImageChops.lighter(above, below)), box)

    def save_beside(self, path: Path) -> None:
        self.godots.save(path.with_suffix(".godot.png"), compress_level=1)
        self.wrong.save(path.with_suffix(".differing.png"), compress_level=1)


def marked(difference: Any) -> Any:
    return brightest(difference).point(lambda shade: 255 if shade > SHADES else 0)
