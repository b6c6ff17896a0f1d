"""The tiles of an LDtk project's levels, as its JSON lists them."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from engines import Json
from game import Skipped
from images import Part
from placed import Affine, Placed, Tile


def tile_values(tileset: Json, number: int | None) -> dict[str, object]:
    entries = [each for each in tileset.get("customData", []) if each["tileId"] == number]
    return {"custom data": entry["data"] for entry in entries}


def read_values(layer: Json) -> Iterator[Placed]:
    """The cells of an IntGrid, as tiles that have no picture but their value."""
    tiles: dict[int, Tile] = {}
    offset = complex(layer.get("__pxTotalOffsetX", 0), layer.get("__pxTotalOffsetY", 0))
    if "intGridCsv" not in layer:
        raise Skipped("it is from a very old LDtk")
    for index, value in enumerate(layer["intGridCsv"]):
        if value:
            y, x = divmod(index, layer["__cWid"])
            middle = offset + complex(x + 0.5, y + 0.5) * layer["__gridSize"]
            tile = tiles.setdefault(value, Tile(None, properties={"value": value}))
            yield Placed(layer["__identifier"], tile, Affine(origin=middle), 1)


def read_layer(layer: Json, definitions: Json, folder: Path) -> Iterator[Placed]:
    entries = layer["gridTiles"] + layer["autoLayerTiles"]
    tilesets = {tileset["uid"]: tileset for tileset in definitions["tilesets"]}
    if not entries:
        return
    if "__tilesetDefUid" not in layer or "__pxTotalOffsetX" not in layer:
        raise Skipped("it is from a very old LDtk")
    tileset = tilesets.get(layer["__tilesetDefUid"])
    if not tileset or not tileset["relPath"]:
        raise Skipped("a layer has no image file")
    image = Path(os.path.normpath(folder / tileset["relPath"]))
    definition = next(d for d in definitions["layers"] if d["uid"] == layer["layerDefUid"])
    pivot = complex(definition.get("tilePivotX", 0), definition.get("tilePivotY", 0))
    side, grid = tileset["tileGridSize"], layer["__gridSize"]
    offset = complex(layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"])
    middle = offset + pivot * (grid - side) + complex(side, side) / 2
    opacity = layer.get("__opacity", 1) * layer.get("visible", True)
    tiles: dict[Part, Tile] = {}
    for entry in entries:
        # Rules can put tiles wholly beyond the level's edge, and those are not written.
        x, y = entry["px"]
        if not (-side < x < layer["__cWid"] * grid and -side < y < layer["__cHei"] * grid):
            continue
        part = Part(image, entry["src"][0], entry["src"][1], side, side)
        if part not in tiles:
            tiles[part] = Tile(part, properties=tile_values(tileset, entry.get("t")))
        right, down = -1 if entry["f"] & 1 else 1, -1j if entry["f"] & 2 else 1j
        transform = Affine(right, down, complex(*entry["px"]) + middle)
        yield Placed(layer["__identifier"], tiles[part], transform, opacity * entry.get("a", 1))


def read_levels(path: Path) -> dict[str, tuple[list[Placed], list[Placed]]]:
    """The tiles and the values of each."""
    project = json.loads(path.read_bytes())
    levels = {}
    for world in [project, *project.get("worlds", [])]:
        for level in world.get("levels", []):
            if level["layerInstances"] is None:
                level = json.loads((path.parent / level["externalRelPath"]).read_bytes())
            if level["identifier"] in levels:
                raise Skipped("two of its levels have one name")
            layers, definitions = level["layerInstances"], project["defs"]
            levels[level["identifier"]] = (
                [one for layer in layers for one in read_layer(layer, definitions, path.parent)],
                [one for layer in layers for one in read_values(layer)],
            )
    return levels
