"""Runs Godot on a project of ours, with many scenes to a process."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# With these settings, every run also checks that our scripts declare their types.
SETTINGS_4 = """config_version=5
[debug]
gdscript/warnings/untyped_declaration=2
gdscript/warnings/unused_variable=2
gdscript/warnings/unused_parameter=2
gdscript/warnings/shadowed_variable=2
gdscript/warnings/unreachable_code=2
settings/stdout/verbose_stdout=false
file_logging/enable_file_logging.pc=false
[importer_defaults]
texture={"process/fix_alpha_border": false}
[rendering]
renderer/rendering_method="gl_compatibility"
textures/lossless_compression/force_png=true
"""
SETTINGS_3 = "config_version=4\n"
PATIENCE = 600  # Seconds. Godot takes half a minute to load a TileSet of 50,000 tiles.


@dataclass
class Job:
    """One scene for probe.gd. `result` stays empty if Godot cannot load it."""

    request: Json
    result: Json = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)


@dataclass
class Engine:
    program: str
    major: int
    root: Path | None = None  # For chroot.

    @staticmethod
    def four() -> "Engine":
        if os.environ.get("GODOT"):
            return Engine(os.environ["GODOT"], 4)
        return Engine("godot", 4, Path(os.environ["GODOT_ROOT"]).resolve())

    @staticmethod
    def three() -> "Engine | None":
        program = os.environ.get("GODOT3") or shutil.which("godot3-server")
        return Engine(program, 3) if program else None

    def can_draw(self) -> bool:
        if self.root:
            return (self.root / "usr/bin/xvfb-run").exists()
        return self.major == 4 and shutil.which("xvfb-run") is not None


class Project:
    def __init__(self, engine: Engine, folder: Path) -> None:
        self.engine = engine
        self.folder = folder
        self.jobs: list[Job] = []
        (folder / "results").mkdir(parents=True)
        (folder / "results/.gdignore").touch()
        (folder / "project.godot").write_text(SETTINGS_4 if engine.major == 4 else SETTINGS_3)
        for name in ["probe.gd", "cells.gd", "painter.gd"] if engine.major == 4 else ["probe3.gd"]:
            shutil.copy(Path(__file__).with_name(name), folder)

    def link(self, path: Path) -> str:
        return f"res://{path.relative_to(self.folder).as_posix()}"

    def path(self, link: str) -> Path:
        return self.folder / link.removeprefix("res://")

    def add(self, scene: Path, **request: Any) -> Job:
        result = f"res://results/{len(self.jobs)}.json"
        self.jobs.append(
            Job({"scene": self.link(scene), "result": result, "images": [], **request})
        )
        return self.jobs[-1]

    def start(self, arguments: list[str], draws: bool, seconds: int) -> str:
        """Gives what Godot printed. Its status says nothing, as it is 0 after errors."""
        root = self.engine.root
        folder = Path("/", self.folder.relative_to(root)) if root else self.folder
        command = ["chroot", str(root)] if root else []
        command += ["env", "-u", "TMPDIR", "LC_ALL=C.UTF-8", f"HOME={folder}/results"]
        command += ["timeout", str(seconds)] + (["xvfb-run", "--auto-servernum"] if draws else [])
        command += [self.engine.program, "--path", str(folder), *arguments]
        if draws:
            command += ["--audio-driver", "Dummy", "--resolution", "64x64", "--disable-render-loop"]
        elif self.engine.major == 4:
            command += ["--headless"]
        done = subprocess.run(command, capture_output=True, errors="replace", check=False)
        with (self.folder / "results/godot.log").open("a", encoding="utf-8") as log:
            log.write(done.stdout + done.stderr)
        return done.stderr

    def import_images(self) -> list[str]:
        return errors_in(self.start(["--import"], False, 3600))

    def run(self) -> None:
        """After a crash, it goes on with the job that follows."""
        waiting = list(self.jobs)
        while waiting:
            (self.folder / "jobs.json").write_text(json.dumps([job.request for job in waiting]))
            script = "probe.gd" if self.engine.major == 4 else "probe3.gd"
            draws = any("picture" in job.request for job in waiting)
            seconds = PATIENCE + 30 * len(waiting)
            printed = self.start(["--fixed-fps", "60", "--script", script], draws, seconds)
            before, *parts = re.split(r"^== job .*\n", printed, flags=re.MULTILINE)
            if not parts or "SCRIPT ERROR" in before:
                raise SystemExit(f"Godot did not run {script}:\n{printed}")
            for job, part in zip(waiting, parts):
                job.errors = errors_in(part)
                result = self.path(job.request["result"])
                if result.exists():
                    job.result = json.loads(result.read_bytes())
                else:
                    job.errors.insert(0, "Godot crashed or took too long")
            waiting = waiting[len(parts) :]


def errors_in(printed: str) -> list[str]:
    plain = re.sub(r"\x1b\[[\d;]*m", "", printed)
    errors = re.findall(r"^(?:SCRIPT )?ERROR: .*", plain, flags=re.MULTILINE)
    # A bare system has no certificates, which nothing here needs.
    return [error for error in errors if "ca-certificates" not in error]
