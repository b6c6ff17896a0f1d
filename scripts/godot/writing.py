"""A scene that we write must load in Godot 4, and hold what another program finds in its source."""

import functools
import os
import subprocess
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path

import images
from engines import Job
from from_godot import read_scene
from from_ldtk import read_levels
from from_tiled import TiledMap
from game import Failed, Skipped
from painting import painting_faults
from placed import Affine, Faults, Placed, Tile, compare, has_images, pair_up
from reading import Reading
from staging import SCRIPT_CLASS, TEXT, read_text
from trial import Drawing, Trial


@functools.cache
def trim_tile(tile: Tile) -> tuple[Tile, complex] | None:
    """The tile without its clear rim, and how far that moves its middle. None if it is blank."""
    part = tile.part and images.trimmed(tile.part)
    if not tile.part or not part:
        return None
    shift = part.middle - tile.part.middle
    return replace(tile, part=part, corners=[at - shift for at in tile.corners]), shift


def visible_parts(placed: list[Placed]) -> list[Placed]:
    """The writer may move a tile to another image, and pad it there."""
    return [
        one._replace(tile=cut[0], transform=Affine(origin=cut[1]).then(one.transform))
        for one in placed
        if (cut := trim_tile(one.tile))
    ]


def identity(one: Placed) -> Hashable:
    """Its pixels as they are shown, and its scale and angle, whatever flips led there."""
    right, down, _ = one.transform
    slants = sorted(round(abs(part), 2) for part in (right.real, right.imag, down.real, down.imag))
    return one.tile.part and images.digest(one.tile.part, right, down), tuple(slants)


def is_slanted(one: Placed) -> bool:
    return abs(one.transform.right.real * one.transform.right.imag) > 0.01


def frame_identity(part: images.Part) -> Hashable:
    cut = images.trimmed(part)
    return cut and images.digest(cut)


def export_from_tiled(source: Path, output: Path) -> TiledMap:
    flags = ["--embed-tilesets", "--detach-templates", "--resolve-types-and-properties"]
    subprocess.run(
        ["tiled", *flags, "--export-map", "json", str(source), str(output)],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        check=False,
    )
    if not output.exists():
        raise Skipped("Tiled cannot export it")
    return TiledMap(output, source)


@dataclass
class Level:
    job: Job
    wanted: list[Placed] | None = None  # None if it must only load.
    values: list[Placed] = field(default_factory=list)  # Those of LDtk's IntGrid layers.

    def compare(self, seen: list[Placed], faults: Faults) -> None:
        values = [one for one in seen if self.values and one.tile.properties.get("value")]
        pictures = [one for one in seen if not (self.values and one.tile.properties.get("value"))]
        pairs = pair_up(visible_parts(self.wanted or []), visible_parts(pictures), identity, faults)
        compare(pairs, frame_identity, faults)
        list(pair_up(self.values, values, lambda one: one.tile.properties["value"], faults))


class Writing:
    def __init__(self, trial: Trial, source: Path, draws: bool, reading: Reading | None) -> None:
        """`reading` is that of the source, if it is a scene."""
        self.trial, self.source, self.reading = trial, source, reading
        self.project = trial.project("written", trial.four)
        self.folder = self.project.folder / f"maps/{len(self.project.jobs)}"
        self.main = self.folder / "main.tscn"
        self.drawings: list[Drawing] = []
        self.unknown = ""  # Why there is nothing to compare the cells with.
        trial.run("check", source, fault=Skipped, allowed=1)
        trial.run("convert", source, self.main, "--bundle")
        self.levels = [Level(self.project.add(self.main, paint=True))]
        if any(
            SCRIPT_CLASS.search(read_text(f)) for f in self.folder.rglob("*") if f.suffix in TEXT
        ):
            raise SystemExit(f"{source} was written with a script, which Godot must not be given")
        try:
            self.expect(draws and trial.four.can_draw())
        except (Skipped, OSError) as reason:
            self.unknown = str(reason)

    def expect(self, draws: bool) -> None:
        source: list[str | Path] = [self.source]
        first, corner, shows = self.levels[0], 0j, "tiles"
        if self.source.suffix == ".ldtk":
            levels = read_levels(self.source)
            for name, (placed, values) in levels.items():
                scene = next(self.folder.glob(f"*/{name}.tscn"), None)
                if len(levels) > 1 and not scene:
                    raise Failed(f"there is no scene for the level {name}")
                if scene:
                    self.levels.append(Level(self.project.add(scene)))
                self.levels[-1].wanted, self.levels[-1].values = placed, values
            first, shows = self.levels[len(levels) > 1], "ldtk tiles"
            source += ["--level", next(iter(levels), "")]
        elif self.reading:
            corner = self.reading.ours.picture_corner()
            draws &= self.reading.has_only_cells and has_images(self.reading.ours.placed)
        else:
            exported = self.project.path(first.job.request["result"]).with_suffix(".tmj")
            tiled = export_from_tiled(self.source, exported)
            draws &= has_images(tiled.placed)
            if any(is_slanted(one) for one in tiled.placed if not one.is_object):
                self.unknown = (
                    "its turned hexagons are drawn anew, so only a picture can judge them"
                )
            elif tiled.scales_tiles:
                self.unknown = "its scaled tiles are drawn anew, so only a picture can judge them"
            else:
                first.wanted = tiled.placed
            corner, shows = tiled.picture_corner(), "all" if tiled.shows_only_pictures else "tiles"
        if draws and has_images(first.wanted or []):
            view = Affine(origin=-corner)
            self.drawings = [Drawing.ask(self.trial, self.project, first.job, source, view, shows)]

    def judge(self) -> None:
        faults = Faults()
        if self.reading:
            self.levels[0].wanted = self.reading.cells()
        for level in self.levels:
            for error in level.job.errors or ([] if level.job.result else ["it does not load"]):
                faults.add(f"error: {error}")
            for painting in level.job.result.get("paintings", []):
                for fault in painting_faults(painting, self.trial.totals):
                    faults.add(fault)
            if level.wanted is not None and level.job.result:
                try:
                    level.compare(read_scene(level.job.result, self.project.path), faults)
                    self.trial.totals["tiles written"] += len(level.wanted) + len(level.values)
                except OSError as reason:  # An image is missing, or Pillow cannot read it.
                    self.unknown = str(reason)
        if self.unknown and not faults.counts:
            self.trial.record("write, loads only", self.source, [], note=self.unknown)
        else:
            self.trial.record("write", f"{self.source} ({self.main})", faults.lines())
        for drawing in self.drawings:
            drawing.judge(self.trial, "draw written", self.source)
