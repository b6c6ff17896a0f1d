"""A scene must have, in tileweave, the cells that Godot finds in it."""

import re
from collections.abc import Hashable
from pathlib import Path

import images
from from_godot import read_scene
from from_tiled import TiledMap, values_of
from game import Failed
from placed import Affine, Faults, Placed, compare, has_images, is_near, pair_up
from trial import Drawing, Trial

# What the reader adds to the name of a layer that it splits, or that has no name.
SUFFIXES = re.compile(r"( layer_\d+)?( z-?\d+)?( #[0-9a-f]{6,8})?$")


def to_map_pixels(ours: TiledMap, is_godot_3: bool) -> Affine:
    """A map is in the pixels of its fullest layer, and Tiled starts some grids at another place.

    Godot has the box of cell (0, 0) at its origin, or in Godot 3's isometric mode its top corner.
    Godot 4 staggers its cells just as Tiled does.
    """
    stated = re.fullmatch(r"Vector2\((.*), (.*)\)", str(values_of(ours.json).get("scale")))
    scale = Affine(1 / float(stated[1]), 1j / float(stated[2])) if stated else Affine()
    corner, size = ours.cell_box(0, 0)
    if not is_godot_3 and ours.projection != "isometric":
        return scale
    is_from_top = is_godot_3 and ours.projection == "isometric"
    return scale._replace(origin=corner + is_from_top * size.real / 2)


def identity(one: Placed) -> Hashable:
    axes = [round(v, 2) for axis in one.transform[:2] for v in (axis.real, axis.imag)]
    return SUFFIXES.sub("", one.layer, 1), one.tile.part, one.tile.part and tuple(axes)


def is_same_cell(one: Placed, other: Placed) -> bool:
    if one.cell_center is None or other.cell_center is None:
        return True
    return one.cell in (None, other.cell) and is_near(one.cell_center, other.cell_center)


class Reading:
    def __init__(self, trial: Trial, scene: Path, draws: bool) -> None:
        self.trial, self.scene = trial, scene
        self.staged, self.job = trial.stage(scene)
        project = self.staged.project
        converted = project.path(self.job.request["result"]).with_suffix(".tmj")
        flags = ["--embed", "--no-carry", "--tiled-version", "1.10", "--json"]
        # Tiled's hexagons cannot lie a fraction of a pixel apart, and the reader says so.
        self.is_rounded = "whole number of pixels" in trial.run("convert", scene, converted, *flags)
        self.ours = TiledMap(converted)
        self.to_map = to_map_pixels(self.ours, project.engine.major == 3)
        self.has_only_cells = not any(
            o.is_object and o.layer != "Objects" for o in self.ours.placed
        )
        self.drawings = []
        if draws and project.engine.can_draw():
            if not has_images(self.ours.placed):
                trial.skip("draw read", scene, "an image is missing")
            elif self.is_rounded or not self.has_only_cells:
                trial.skip(
                    "draw read", scene, "the map cannot have all of its cells in their places"
                )
            else:
                view = self.to_map.then(Affine(origin=-self.ours.picture_corner()))
                self.drawings = [Drawing.ask(trial, project, self.job, [scene], view, "tiles")]

    def godots(self) -> list[Placed]:
        if not self.job.result:
            raise Failed(f"Godot cannot load it: {self.job.errors[:3]}")
        names = {SUFFIXES.sub("", one.layer, 1) for one in self.ours.placed}
        for layer in self.job.result["layers"]:
            # Godot makes up a name for a TileMap's layer that has none.
            if re.fullmatch(r"Layer\d+", layer["name"]) and layer["name"] not in names:
                layer["name"] = layer.get("tile_map", layer["name"])
        seen = read_scene(self.job.result, lambda link: self.staged.originals.get(link, Path(link)))
        seen = [one.moved(self.to_map) for one in seen]
        return [self.on_our_grid(one) for one in seen] if self.is_rounded else seen

    def on_our_grid(self, one: Placed) -> Placed:
        if one.cell is None or one.cell_center is None:
            return one
        corner, size = self.ours.cell_box(*one.cell)
        drift = corner + size / 2 - one.cell_center
        return (
            one.moved(Affine(origin=drift))
            if is_near(drift, 0, abs(complex(*one.cell)) + 1)
            else one
        )

    def pairs(self, faults: Faults) -> list[tuple[Placed, Placed]]:
        wanted = [one for one in self.godots() if not one.is_object]
        # Where Godot 3 cannot say where a picture is, its cell is compared instead.
        old = {one.tile.part for one in wanted if one.tile.has_old_placement}
        for one in wanted + self.ours.placed:
            one.tile.has_old_placement = one.tile.part in old
        return list(pair_up(wanted, self.ours.placed, identity, faults))

    def cells(self) -> list[Placed]:
        """As Godot has them, or as we read them where it cannot say."""
        pairs = self.pairs(Faults())
        for _, other in pairs:
            other.tile.has_old_placement = False
        return [other if one.tile.has_old_placement else one for one, other in pairs]

    def judge_sprites(self, faults: Faults) -> None:
        """Each tile object must be one of Godot's sprites. An instance shows only one of them."""
        sprites = [one._replace(layer="Objects") for one in self.godots() if one.is_object]
        stretched = {
            one.tile.part.image
            for one in sprites
            if one.tile.part and not images.holds(one.tile.part)
        }
        objects = [
            one
            for one in self.ours.placed
            if one.is_object
            and one.layer == "Objects"
            and one.tile.part
            and one.tile.part.image not in stretched
        ]
        compare(pair_up(objects, sprites, identity, faults), lambda part: part, faults)
        self.trial.totals["sprites read"] += len(objects)

    def judge(self) -> None:
        faults = Faults()
        pairs = self.pairs(faults)
        for one, other in pairs:
            if not is_same_cell(one, other):
                faults.add(f"cell: {other.cell} at {other.cell_center}, for {one}")
        compare(iter(pairs), lambda part: part, faults)
        self.judge_sprites(faults)
        self.trial.totals["cells read"] += len(pairs)
        check = "read, on a rounded grid" if self.is_rounded else "read"
        self.trial.record(check, self.scene, faults.lines())
        for drawing in self.drawings:
            drawing.judge(self.trial, "draw read", self.scene)
