"""A map as the pictures that lie on it, whichever program told of them, and how two such differ."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from images import Part

# Points are complex numbers, which add and scale as points do.
DIRECTIONS = [complex(math.cos(i * math.pi / 4), math.sin(i * math.pi / 4)) for i in range(8)]
NEAR = 0.75  # Pixels. Tiled's offsets and Godot's origins are whole, so half a pixel gets lost.
BUCKET = 4
# Properties that are values of a tile itself in Godot, and no custom data.
OWN_VALUES = re.compile(r"(navigation|occlusion|physics)_layer_\d|(z_index|y_sort_origin)$")


class Affine(NamedTuple):
    right: complex = 1
    down: complex = 1j
    origin: complex = 0

    def step(self, point: complex) -> complex:
        return self.right * point.real + self.down * point.imag

    def move(self, point: complex) -> complex:
        return self.origin + self.step(point)

    def then(self, other: "Affine") -> "Affine":
        return Affine(other.step(self.right), other.step(self.down), other.move(self.origin))


@dataclass(eq=False)
class Tile:
    part: Part | None  # None if the tile set lacks the tile.
    frames: list[tuple[Part, float]] = field(default_factory=list)  # With their milliseconds.
    properties: dict[str, object] = field(default_factory=dict)
    corners: list[complex] = field(default_factory=list)  # Of its shapes, from its middle.
    terrains: list[list[str | None]] = field(default_factory=list)  # Eight names for each set.
    collides: bool = True  # False if Godot's physics does not find its shape.
    has_old_placement: bool = False  # See probe3.gd.
    is_flipped: bool = False  # An alternative of Godot 4, whose terrains no Wang set can hold.


class Placed(NamedTuple):
    layer: str
    tile: Tile
    transform: Affine  # From the middle of the picture.
    opacity: float
    cell: tuple[int, int] | None = None
    cell_center: complex | None = None
    is_object: bool = False

    def moved(self, by: Affine) -> "Placed":
        center = None if self.cell_center is None else by.move(self.cell_center)
        return self._replace(transform=self.transform.then(by), cell_center=center)

    @property
    def anchor(self) -> complex:
        is_placed = self.tile.part and not self.tile.has_old_placement
        return self.transform.origin if is_placed or self.cell_center is None else self.cell_center

    def __str__(self) -> str:
        at = f"{self.anchor.real:g},{self.anchor.imag:g}"
        return f'{self.tile.part or "no tile"} at {at} in "{self.layer}", cell {self.cell}'


def is_near(first: complex, second: complex, reach: float = NEAR) -> bool:
    return abs(first.real - second.real) <= reach and abs(first.imag - second.imag) <= reach


def has_images(placed: list[Placed]) -> bool:
    parts = {one.tile.part for one in placed if not one.is_object}
    return all(part.image.exists() for part in parts if part)


def reach_of(placed: Placed) -> list[float]:
    """How far the shapes reach in eight directions, which tells a slope from its mirror image."""
    corners = [placed.transform.step(corner) for corner in placed.tile.corners]
    return [max((corner / way).real for corner in corners) for way in DIRECTIONS] if corners else []


def is_same_value(wanted: object, found: object) -> bool:
    if isinstance(wanted, float) and isinstance(found, (int, float)):
        return math.isclose(wanted, found, rel_tol=1e-5)
    if isinstance(wanted, dict) and isinstance(found, dict):
        return all(is_same_value(value, found.get(name)) for name, value in wanted.items())
    if isinstance(found, str) and isinstance(wanted, (int, float)) and found:
        return found in (str(wanted).lower(), f"{wanted:.1f}")  # Other tiles have text there.
    # A tile of Godot has no unset value, but the default of the value's type.
    return wanted == found or (not wanted and not found)


def data_faults(wanted: Placed, found: Placed, look: Callable[[Part], Hashable]) -> Iterator[str]:
    first, second = wanted.tile, found.tile
    for name, value in first.properties.items():
        if not OWN_VALUES.match(name) and not is_same_value(value, second.properties.get(name)):
            yield f"custom data: {name} is {second.properties.get(name)!r}, not {value!r}"
    if len(first.frames) != len(second.frames) or any(
        look(a) != look(b) or abs(a_time - b_time) > 1
        for (a, a_time), (b, b_time) in zip(first.frames, second.frames)
    ):
        yield "animation: the frames differ"
    reaches = reach_of(wanted), reach_of(found)
    slack = 1 + 0.03 * max(reaches[0], default=0)  # An ellipse becomes a polygon.
    if not first.has_old_placement and (
        len(reaches[0]) != len(reaches[1]) or any(abs(a - b) > slack for a, b in zip(*reaches))
    ):
        right, wrong = ([round(length) for length in reach] for reach in reaches)
        yield f"collision: shapes reach {wrong}, not {right}"
    if not second.collides and wanted.opacity:
        yield "collision: physics does not find the shape"
    has_terrains = first.terrains and not first.is_flipped and not second.is_flipped
    if has_terrains and not any(names in first.terrains for names in second.terrains):
        yield f"terrain: {second.terrains}, not {first.terrains}"


class Faults:
    """Counts them by the word before the colon, and keeps the first of each kind."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.firsts: dict[str, str] = {}

    def add(self, fault: str) -> None:
        kind = fault.partition(":")[0]
        self.counts[kind] += 1
        self.firsts.setdefault(kind, fault)

    def lines(self) -> list[str]:
        return [f"{self.counts[kind]} x {fault}" for kind, fault in self.firsts.items()]


def pair_up(
    wanted: list[Placed], found: list[Placed], key: Callable[[Placed], Hashable], faults: Faults
) -> Iterator[tuple[Placed, Placed]]:
    """Pairs those that have one key and one place. Objects that were only found are no fault."""
    buckets: dict[tuple[Hashable, int, int], list[Placed]] = defaultdict(list)

    def bucket(point: complex) -> tuple[int, int]:
        return math.floor(point.real / BUCKET), math.floor(point.imag / BUCKET)

    for other in found:
        buckets[(key(other), *bucket(other.anchor))].append(other)
    for one in wanted:
        name, at = key(one), one.anchor
        around = {bucket(at + NEAR * corner) for corner in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)}
        near = [
            (other, others)
            for others in (buckets.get((name, *place), []) for place in around)
            for other in others
            if is_near(at, other.anchor)
        ]
        if not near:
            faults.add(f"missing: {one}")
            continue
        other, others = min(near, key=lambda pair: distance(one, pair[0]))
        others.remove(other)
        yield one, other
    for others in buckets.values():
        for other in others:
            if not other.is_object:
                faults.add(f"surplus: {other}")


def distance(one: Placed, other: Placed) -> tuple[bool, bool, float]:
    """Chooses among equal pictures that lie on top of each other."""
    return (
        one.is_object != other.is_object,
        one.layer != other.layer,
        abs(one.opacity - other.opacity),
    )


def compare(
    pairs: Iterator[tuple[Placed, Placed]], look: Callable[[Part], Hashable], faults: Faults
) -> None:
    """Adds what differs between a picture and its counterpart, apart from its place."""
    judged = set()
    for one, other in pairs:
        if abs(one.opacity - other.opacity) > 0.01:
            faults.add(f"opacity: {other.opacity:.2f}, not {one.opacity:.2f}, for {one}")
        case = one.tile, other.tile, one.transform[:2], other.transform[:2]
        if case not in judged and one.tile.part and not one.is_object and not other.is_object:
            judged.add(case)
            for fault in data_faults(one, other, look):
                faults.add(f"{fault}, for {one}")
