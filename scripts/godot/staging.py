"""Copies a scene and what it links to into a project of ours, without any script.

Only text resources and images are copied. A link to anything else becomes null, and a script inside
a file becomes a plain Resource. So there is nothing that Godot could run.
"""

import functools
import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from engines import Project

TEXT = {".tscn", ".tres"}
IMAGES = {".png", ".webp", ".jpg", ".jpeg", ".bmp", ".tga", ".svg"}
SCRIPT_CLASS = re.compile(r"\b(?:GD|CSharp|Visual|Native|Plugin)Script\b")
EXTERNAL = re.compile(r"^\[ext_resource .*\]$", re.MULTILINE)
UID = re.compile(r'uid="(uid://\w+)"')


def read_text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def is_godot_3(scene: Path) -> bool:
    return re.search(r"format=[12]\b", read_text(scene).partition("]")[0]) is not None


def game_of(scene: Path) -> Path:
    return next((up for up in scene.parents if (up / "project.godot").exists()), scene.parent)


@functools.cache
def files_by_uid(game: Path) -> dict[str, Path]:
    found = {}
    for path in sorted(game.rglob("*")):
        if path.suffix in TEXT and (uid := UID.search(read_text(path).partition("]")[0])):
            found[uid[1]] = path
        elif path.suffix == ".import" and (uid := UID.search(read_text(path))):
            found[uid[1]] = path.with_suffix("")
    return found


@dataclass
class Staged:
    """The games share one project, so each link is rewritten to its file's new place."""

    project: Project
    folder: Path
    game: Path
    originals: dict[str, Path] = field(default_factory=dict)  # By their links in the project.

    def images(self) -> list[str]:
        return [link for link, path in self.originals.items() if path.suffix.lower() in IMAGES]

    def copy(self, original: Path) -> Path | None:
        is_image = original.suffix.lower() in IMAGES
        if not original.is_relative_to(self.game) or not (
            is_image or (original.suffix in TEXT and original.is_file())
        ):
            return None
        copy = self.folder / original.relative_to(self.game)
        if self.project.link(copy) not in self.originals:
            self.originals[self.project.link(copy)] = original
            copy.parent.mkdir(parents=True, exist_ok=True)
            if not is_image:
                copy.write_text(self.rewrite(original), encoding="utf-8")
            elif original.is_file():
                shutil.copyfile(original, copy)
        return copy

    def target(self, heading: str, owner: Path) -> Path:
        uid = UID.search(heading)
        if uid and uid[1] in files_by_uid(self.game):
            return files_by_uid(self.game)[uid[1]]
        link = re.findall(r'\bpath="([^"]*)"', heading)[0]
        folder = self.game if link.startswith("res://") else owner.parent
        return Path(os.path.normpath(folder / link.removeprefix("res://")))

    def rewrite(self, original: Path) -> str:
        text = SCRIPT_CLASS.sub("Resource", read_text(original))
        # Godot 3.2 cannot tell afterwards that this default was written, as only 3.0 does.
        text = text.replace("\ncell_clip_uv = false\n", '\n__meta__ = {"is_3_0": true}\n')
        if self.project.engine.major == 3:
            text = text.replace('type="GradientTexture2D"', 'type="ImageTexture"')  # New in 3.5.
        for heading in EXTERNAL.findall(text):
            if copy := self.copy(self.target(heading, original)):
                moved = re.sub(r'\bpath="[^"]*"', "path=@", UID.sub("", heading))
                text = text.replace(heading, moved.replace("@", f'"{self.project.link(copy)}"', 1))
                continue
            name = re.escape(re.findall(r'\bid="?([^"\] ]+)', heading)[0])
            use = rf'ExtResource\(\s*"?{name}"?\s*\)'
            text = re.sub(rf"\binstance={use}", 'type="Node2D"', text.replace(heading, ""))
            text = re.sub(rf"Array\[{use}\]", "Array[Resource]", text)
            text = re.sub(use, "null", text)
        return text
