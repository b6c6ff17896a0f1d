"""What probe.gd and probe3.gd found in a scene."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from engines import Json
from images import Part
from placed import Affine, Placed, Tile


def affine(numbers: list[list[float]]) -> Affine:
    return Affine(*(complex(*pair) for pair in numbers))


def read_part(values: list[Any], find: Callable[[str], Path]) -> Part:
    x, y, width, height = (round(float(value)) for value in values[1:])
    return Part(find(values[0]), x, y, width, height)


def read_tile(tile: Json, find: Callable[[str], Path]) -> Tile:
    if not tile:
        return Tile(None)
    frames = [(read_part(part, find), time) for part, time in tile["frames"]]
    picture = affine(tile["transform"])
    # The inverse of a flip or a quarter turn is its transpose.
    back = Affine(
        complex(picture.right.real, picture.down.real),
        complex(picture.right.imag, picture.down.imag),
    )
    has_terrains = any(name is not None for name in tile["terrains"])
    return Tile(
        frames[0][0],
        frames if len(frames) > 1 else [],
        tile["properties"],
        [
            back.step(complex(*point) - picture.origin)
            for shape in tile["shapes"]
            for point in shape
        ],
        [tile["terrains"]] if has_terrains else [],
        tile.get("collides", True),
        tile.get("has_old_placement", False),
        tile.get("is_flipped", False),
    )


def read_scene(scene: Json, find: Callable[[str], Path]) -> list[Placed]:
    """`find` gives the file for a res:// path. Scene tiles are left out."""
    placed = []
    for layer in scene["layers"]:
        to_scene = affine(layer["transform"])
        tiles = {
            key: (read_tile(tile, find), affine(tile.get("transform", [])), tile.get("opacity", 1))
            for key, tile in layer["tiles"].items()
            if "scene" not in tile
        }
        for x, y, center_x, center_y, key in layer["cells"]:
            if key in tiles:
                tile, picture, opacity = tiles[key]
                center = complex(center_x, center_y)
                cell = (x, y) if layer["keeps_numbers"] else None
                picture = picture.then(Affine(origin=center))
                one = Placed(layer["name"], tile, picture, opacity * layer["opacity"], cell, center)
                placed.append(one.moved(to_scene))
    for sprite in scene["sprites"]:
        tile = Tile(read_part(sprite["part"], find))
        transform = affine(sprite["transform"])
        placed.append(Placed(sprite["name"], tile, transform, sprite["opacity"], is_object=True))
    return placed
