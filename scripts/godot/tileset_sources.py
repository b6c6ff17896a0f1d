"""What Tiled 1.8 drops from a tileset when it exports a map, read from the map's own files."""

import base64
import json
import os
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from engines import Json

RECTANGLE = "x", "y", "width", "height"
# Tiled has had this tileset built in since 1.9. Its image is in no file.
AUTOMAP_LINK = ":/automap-tiles.tsx"
AUTOMAP_TILES = {"image": ":/automap.svg", "columns": 5, "tilecount": 5, "tilerendersize": "grid"}


def xml_value(element: ElementTree.Element) -> object:
    """That of a property or of an item of a list, as Tiled's JSON has it."""
    kind, text = element.get("type", "string"), element.get("value", element.text or "")
    if kind == "list":
        items = element.findall("item")
        return [{"type": item.get("type", "string"), "value": xml_value(item)} for item in items]
    if kind == "class":
        return {each.get("name"): xml_value(each) for each in element.findall("properties/*")}
    if kind in ("int", "float", "object"):
        return float(text or 0)
    return text == "true" if kind == "bool" else text


def xml_tile(element: ElementTree.Element) -> Json:
    tile: Json = {key: int(element.attrib[key]) for key in ("id", *RECTANGLE) if element.get(key)}
    tile["properties"] = [
        {"name": each.get("name"), "type": "list", "value": xml_value(each)}
        for each in element.findall("properties/property[@type='list']")
    ]
    tile["embedded"] = base64.b64decode(element.findtext("image/data", ""))
    return tile


def xml_tileset(element: ElementTree.Element) -> Json:
    return {**element.attrib, "tiles": [*map(xml_tile, element.findall("tile"))]}


def read_file(path: Path) -> Json:
    """A map or a tileset in the shape of Tiled's JSON, with only what is needed here."""
    data = path.read_bytes()
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return dict(json.loads(data))
    top = ElementTree.fromstring(data)
    return {**xml_tileset(top), "tilesets": [*map(xml_tileset, top.findall("tileset"))]}


def tilesets_of(source: Path) -> Iterator[Json]:
    for tileset in read_file(source).get("tilesets", []):
        linked = Path(os.path.normpath(source.parent / (tileset.get("source") or "")))
        yield read_file(linked) if linked.is_file() else tileset


def restore_tile(entry: Json, original: Json, image_file: Path) -> None:
    entry.update({key: original[key] for key in RECTANGLE if key in original})
    lists = [each for each in original.get("properties", []) if each.get("type") == "list"]
    entry["properties"] = entry.get("properties", []) + lists  # The last of a name counts.
    if original.get("embedded"):
        image_file.write_bytes(original["embedded"])
        entry["image"] = image_file.name


def restore_tilesets(exported: list[Json], source: Path, output: Path) -> None:
    """Adds render sizes, sub-rectangles, lists and embedded images, which go beside `output`."""
    for index, (tileset, original) in enumerate(zip(exported, tilesets_of(source))):
        tileset["tilerendersize"] = original.get("tilerendersize", "tile")
        if original.get("source") == AUTOMAP_LINK:
            tileset.update(AUTOMAP_TILES)
        entries = {entry["id"]: entry for entry in tileset.get("tiles", [])}
        tiles = original.get("tiles", [])
        # Before Tiled 1.2 this was a dictionary, and had none of those.
        for tile in tiles if isinstance(tiles, list) else []:
            entry = entries.setdefault(tile["id"], {"id": tile["id"]})
            restore_tile(entry, tile, output.with_suffix(f".{index}.{tile['id']}.image"))
        tileset["tiles"] = list(entries.values())
