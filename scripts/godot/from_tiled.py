"""A map in Tiled's JSON with embedded tilesets, placed by Tiled's rules."""

import base64
import cmath
import json
import math
import os
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

import images
from engines import Json
from game import Skipped
from images import Part
from placed import Affine, Placed, Tile
from tileset_sources import restore_tilesets

FLIP_H, FLIP_V, DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
BLOCK = 16  # An infinite map is drawn in whole blocks of so many cells.


def turned(degrees: float) -> Affine:
    turn = cmath.rect(1, math.radians(degrees))
    return Affine(turn, turn * 1j)


def shape_grid(tileset: Json, tile_height: int) -> Affine:
    """Shapes on an isometric grid lie as on a map of one cell, at the tile's bottom left."""
    grid = tileset.get("grid", {})
    if grid.get("orientation") != "isometric":
        return Affine()
    half = complex(grid["width"], grid["height"]) / 2 / grid["height"]
    return Affine(half, -half.conjugate(), complex(grid["width"] / 2, tile_height - grid["height"]))


def shape_corners(shape: Json, grid: Affine) -> list[complex]:
    """Points and empty boxes are not solid."""
    width, height = shape.get("width", 0), shape.get("height", 0)
    if points := shape.get("polygon") or shape.get("polyline"):
        corners = [complex(point["x"], point["y"]) for point in points]
    elif not width or not height:
        corners = []
    elif shape.get("ellipse"):
        half = Affine(width / 2, height * 0.5j, complex(width, height) / 2)
        corners = [half.move(cmath.rect(1, i * math.pi / 16)) for i in range(32)]
    else:
        corners = [0, width, complex(width, height), height * 1j]
    at = grid.move(complex(shape["x"], shape["y"]))
    place = turned(shape.get("rotation", 0))._replace(origin=at)
    return [place.move(grid.step(corner)) for corner in corners]


def tile_offset(tileset: Json) -> complex:
    offset = tileset.get("tileoffset", {})
    return complex(offset.get("x", 0), offset.get("y", 0))


def plain_value(typed: Json) -> object:
    """Each item of a list has its type beside it."""
    value = typed["value"]
    return [plain_value(item) for item in value] if typed.get("type") == "list" else value


def values_of(owner: Json) -> dict[str, object]:
    """Files and objects are links, which each program spells in its own way."""
    listed = {each["name"]: each for each in owner.get("properties", [])}.values()
    return {p["name"]: plain_value(p) for p in listed if p.get("type") not in ("file", "object")}


def cell_numbers(owner: Json, layer: Json) -> Iterator[tuple[int, int, int]]:
    numbers = owner["data"]
    if isinstance(numbers, str):
        if layer.get("compression") == "zstd":
            raise Skipped("its cells are compressed with zstd")
        data = base64.b64decode(numbers)
        data = zlib.decompress(data, 47) if layer.get("compression") else data
        numbers = struct.unpack(f"<{len(data) // 4}I", data)
    for index, number in enumerate(numbers):
        if number:
            row, column = divmod(index, owner["width"])
            yield owner["x"] + column, owner["y"] + row, number


class TiledMap:
    def __init__(self, path: Path, source: Path | None = None) -> None:
        """`source` is the map that Tiled exported as `path`, if it did."""
        self.folder = path.parent
        self.json: Json = json.loads(path.read_bytes())
        if source:
            restore_tilesets(self.json["tilesets"], source, path)
        self.projection: str = self.json["orientation"]
        self.cell = complex(self.json["tilewidth"], self.json["tileheight"])
        self.tiles: dict[int, tuple[Tile, Json]] = {}
        self.offsets = [0j]
        self.scales_tiles = False  # To their cells. Such tiles are not placed rightly here.
        self.shows_only_pictures = "backgroundcolor" not in self.json
        self.placed = list(self.read_layers(self.json, 0, 1))

    def file(self, link: str) -> Path:
        return Path(os.path.normpath(self.folder / link))

    def tile_count(self, tileset: Json) -> float:
        """In an image that is missing, Tiled counts only the tiles that have data."""
        if self.file(tileset["image"]).exists() or not tileset.get("imageheight"):
            return float(tileset["tilecount"] or math.inf)
        room = tileset["imageheight"] - tileset["margin"] + tileset["spacing"]
        return float(tileset["columns"] * (room // (tileset["tileheight"] + tileset["spacing"])))

    def part(self, tileset: Json, number: int) -> Part | None:
        if "image" not in tileset:
            entry: Json = next((t for t in tileset.get("tiles", []) if t["id"] == number), {})
            if "image" not in entry:
                return None
            image = self.file(entry["image"])
            size = (entry["width"], entry["height"]) if "width" in entry else images.size_of(image)
            return Part(image, entry.get("x", 0), entry.get("y", 0), *size)
        if not tileset["columns"] or number >= self.tile_count(tileset):
            return None
        row, column = divmod(number, tileset["columns"])
        width, height, gap = tileset["tilewidth"], tileset["tileheight"], tileset["spacing"]
        x, y = tileset["margin"] + column * (width + gap), tileset["margin"] + row * (height + gap)
        transparent = tileset.get("transparentcolor", "")
        return Part(self.file(tileset["image"]), x, y, width, height, transparent)

    def read_tile(self, tileset: Json, number: int) -> Tile:
        part = self.part(tileset, number)
        if not part:
            return Tile(None)
        entry: Json = next((t for t in tileset.get("tiles", []) if t["id"] == number), {})
        steps = [
            (self.part(tileset, f["tileid"]), f["duration"]) for f in entry.get("animation", [])
        ]
        frames = [(shown, time) for shown, time in steps if shown]
        middle = complex(part.width, part.height) / 2
        shapes = entry.get("objectgroup", {}).get("objects", [])
        grid = shape_grid(tileset, part.height)
        terrains = [
            [wang_set["colors"][color - 1]["name"] if color else None for color in tile["wangid"]]
            for wang_set in tileset.get("wangsets", [])
            for tile in wang_set["wangtiles"]
            if tile["tileid"] == number and self.projection != "hexagonal"
        ]
        return Tile(
            frames[0][0] if frames else part,
            frames if len(frames) > 1 else [],
            values_of(entry),
            [corner - middle for shape in shapes for corner in shape_corners(shape, grid)],
            terrains,
        )

    def tile(self, gid: int) -> tuple[Tile, Json]:
        gid &= TURN_120 - 1
        if gid not in self.tiles:
            # An unused tileset whose image is missing has the same first gid as the next.
            earlier = [each for each in self.json["tilesets"][::-1] if each["firstgid"] <= gid]
            tileset: Json = max(
                earlier, key=lambda each: int(each["firstgid"]), default={"firstgid": 0}
            )
            self.tiles[gid] = self.read_tile(tileset, gid - tileset["firstgid"]), tileset
        return self.tiles[gid]

    def cell_box(self, x: int, y: int) -> tuple[complex, complex]:
        """The top left and the size."""
        width, height = self.cell.real, self.cell.imag
        if self.projection == "orthogonal":
            return complex(x * width, y * height), self.cell
        if self.projection == "isometric":
            left = (x - y + self.json["height"] - 1) * width / 2
            return complex(left, (x + y) * height / 2), self.cell
        side = self.json.get("hexsidelength", 0) if self.projection == "hexagonal" else 0
        is_even = self.json["staggerindex"] == "even"
        if self.json["staggeraxis"] == "x":
            slope, half = (width - side) // 2, height // 2
            top = (2 * y + (x % 2 != is_even)) * half
            return complex(x * (slope + side), top), complex(2 * slope + side, 2 * half)
        slope, half = (height - side) // 2, width // 2
        left = (2 * x + (y % 2 != is_even)) * half
        return complex(left, y * (slope + side)), complex(2 * half, 2 * slope + side)

    def flips(self, gid: int, is_cell: bool) -> Affine:
        mirror = Affine(-1 if gid & FLIP_H else 1, -1j if gid & FLIP_V else 1j)
        if is_cell and self.projection == "hexagonal":
            return mirror.then(turned(60 * bool(gid & DIAGONAL) + 120 * bool(gid & TURN_120)))
        return Affine(1j, 1).then(mirror) if gid & DIAGONAL else mirror

    def place_cell(self, name: str, x: int, y: int, gid: int, opacity: float) -> Placed:
        tile, tileset = self.tile(gid)
        corner, cell = self.cell_box(x, y)
        picture = self.flips(gid, True)
        size = complex(tile.part.width, tile.part.height) if tile.part else cell
        self.scales_tiles |= tileset.get("tilerendersize") == "grid" and size != cell
        if gid & DIAGONAL and self.projection != "hexagonal":
            size = complex(size.imag, size.real)
        middle = corner + cell.imag * 1j + size.conjugate() / 2 + tile_offset(tileset)
        return Placed(
            name, tile, picture._replace(origin=middle), opacity, (x, y), corner + cell / 2
        )

    def place_object(self, name: str, item: Json, opacity: float) -> Placed:
        tile, tileset = self.tile(item["gid"])
        whole = complex(tile.part.width, tile.part.height) if tile.part else self.cell
        size = complex(item["width"] or whole.real, item["height"] or whole.imag)
        at = complex(item["x"], item["y"])
        alignment = tileset.get("objectalignment", "bottomleft")
        if self.projection == "isometric":
            alignment = tileset.get("objectalignment", "bottom")
            half = self.cell / 2 / self.cell.imag
            at = Affine(half, -half.conjugate(), self.json["height"] * self.cell.real / 2).move(at)
        across = 0.5 if "left" in alignment else -0.5 if "right" in alignment else 0
        down = 0.5 if "top" in alignment else -0.5 if "bottom" in alignment else 0
        scale = Affine(size.real / whole.real, size.imag / whole.imag * 1j)
        shift = scale.step(tile_offset(tileset))
        box = scale._replace(origin=complex(across * size.real, down * size.imag) + shift)
        place = turned(item["rotation"])._replace(origin=at)
        opacity *= item["visible"] * item.get("opacity", 1)
        transform = self.flips(item["gid"], False).then(box).then(place)
        return Placed(name, tile, transform, opacity, is_object=True)

    def read_layers(self, group: Json, offset: complex, opacity: float) -> Iterator[Placed]:
        for layer in group["layers"]:
            name = layer["name"]
            moved = Affine(
                origin=offset + complex(layer.get("offsetx", 0), layer.get("offsety", 0))
            )
            tint = re.fullmatch("#(..)......", layer.get("tintcolor", ""))
            faded = opacity * layer["opacity"] * layer["visible"]
            faded *= int(tint[1], 16) / 255 if tint else 1
            self.shows_only_pictures &= "parallaxx" not in layer and "parallaxy" not in layer
            if layer["type"] == "group":
                yield from self.read_layers(layer, moved.origin, faded)
                continue
            self.offsets.append(moved.origin)
            for owner in layer.get("chunks", [layer] if "data" in layer else []):
                for x, y, gid in cell_numbers(owner, layer):
                    yield self.place_cell(name, x, y, gid, faded).moved(moved)
            for item in layer.get("objects", []):
                if item.get("gid"):
                    yield self.place_object(name, item, faded).moved(moved)
                self.shows_only_pictures &= bool(item.get("gid"))

    def picture_corner(self) -> complex:
        """The top left of what `tileweave render` draws, in the map's pixels."""
        cells = [one.cell for one in self.placed if one.cell and self.json.get("infinite")]
        left, top, bottom = 0, 0, 0 if self.json.get("infinite") else self.json["height"] - 1
        if cells:
            left = min(x for x, _ in cells) // BLOCK * BLOCK
            top = min(y for _, y in cells) // BLOCK * BLOCK
            bottom = max(y for _, y in cells) // BLOCK * BLOCK + BLOCK - 1
        places = (left, top), (left + 1, top), (left, min(top + 1, bottom)), (left, bottom)
        corners = [self.cell_box(*place)[0] for place in places]
        return complex(
            math.trunc(min(p.real for p in corners))
            + math.floor(min(p.real for p in self.offsets)),
            math.trunc(min(p.imag for p in corners))
            + math.floor(min(p.imag for p in self.offsets)),
        )
