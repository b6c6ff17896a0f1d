"""What the checks share: the programs, the folder to work in, and the tally."""

import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import images
from engines import Engine, Job, Project
from game import Failed, Skipped
from placed import Affine
from staging import Staged, game_of, is_godot_3

LARGEST_PICTURE = 4096  # Of a larger one, only the top left is compared.


@dataclass
class Trial:
    program: Path
    folder: Path
    four: Engine
    three: Engine | None
    is_verbose: bool
    tolerance: float
    outcomes: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    totals: Counter[str] = field(default_factory=Counter)
    projects: dict[str, Project] = field(default_factory=dict)

    def run(self, *arguments: str | Path, fault: type[Exception] = Failed, allowed: int = 0) -> str:
        command = [str(self.program), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, errors="replace", check=False)
        if done.returncode not in (0, allowed):
            raise fault(done.stderr.strip().rpartition("error: ")[2][:400])
        return done.stdout

    def project(self, name: str, engine: Engine) -> Project:
        if name not in self.projects:
            self.projects[name] = Project(engine, self.folder / name)
        return self.projects[name]

    def stage(self, scene: Path, **request: object) -> tuple[Staged, Job]:
        """Adds a job for a copy of the scene, in the Godot that it was made for."""
        engine = self.three if is_godot_3(scene) else self.four
        if not engine:
            raise Skipped("there is no Godot 3")
        project = self.project(f"godot{engine.major}", engine)
        staged = Staged(project, project.folder / f"games/{len(project.jobs)}", game_of(scene))
        copy = staged.copy(scene)
        if not copy:
            raise Failed("there is no such scene")
        return staged, project.add(copy, images=staged.images(), **request)

    def record(self, check: str, path: Path | str, faults: list[str], note: str = "") -> None:
        self.outcomes[check]["failed" if faults else "passed"] += 1
        if faults:
            print(f"{check}: {path}:", *faults, sep="\n    ", flush=True)
        elif note and self.is_verbose:
            print(f"{check}: {path}: {note}", flush=True)

    def skip(self, check: str, path: Path | str, reason: object) -> None:
        self.outcomes[check]["skipped"] += 1
        if self.is_verbose:
            print(f"{check}: {path}: skipped, as {reason}", flush=True)


@dataclass
class Drawing:
    """A picture by `tileweave render`, and the request for Godot to draw the same."""

    ours: Path
    job: Job

    @staticmethod
    def ask(
        trial: Trial, project: Project, job: Job, source: list[str | Path], view: Affine, shows: str
    ) -> "Drawing":
        """`view` leads from the scene's pixels to the picture's. See probe.gd for `shows`."""
        ours = project.path(job.request["result"]).with_suffix(".ours.png")
        trial.run("render", *source, ours, *(["--only", "tiles"] if shows != "all" else []))
        job.request["picture"] = {
            "path": project.link(ours).replace(".ours.png", ".rgba"),
            "size": [min(side, LARGEST_PICTURE) for side in images.size_of(ours)],
            "scale": [view.right.real, view.down.imag],
            "at": [view.origin.real, view.origin.imag],
            "shows": shows,
            "background": images.BACKGROUND,
        }
        return Drawing(ours, job)

    def judge(self, trial: Trial, check: str, path: Path) -> None:
        godots = self.ours.with_suffix("").with_suffix(".rgba")
        if not godots.exists():
            return trial.record(check, path, ["Godot drew nothing", *self.job.errors[:3]])
        pictures = images.Pictures(self.ours, godots, self.job.request["picture"]["size"])
        godots.unlink()
        if pictures.percent() <= trial.tolerance:
            return trial.record(check, path, [])
        pictures.allow_for_half_pixels()
        if (percent := pictures.percent()) <= trial.tolerance:
            return trial.record(f"{check}, to within a pixel", path, [], "it differs at edges")
        pictures.save_beside(godots)
        return trial.record(check, path, [f"{percent:.2f}% of the pixels differ: {self.ours}"])
