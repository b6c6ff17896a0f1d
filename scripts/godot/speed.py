"""Times the load of a scene by tileweave and by Godot 4, in turn.

Godot is timed inside its process, with the images already loaded, and without making the nodes.
tileweave is timed from outside, with the start of its process and the headers of the images.
"""

import time
from pathlib import Path

from game import Failed, Skipped
from staging import is_godot_3
from trial import Trial

ROUNDS = 3
LOADS = 10


def time_tileweave(trial: Trial, scene: Path) -> float:
    start = time.perf_counter()
    trial.run("info", scene)
    return 1000 * (time.perf_counter() - start)


def check_speed(trial: Trial, scene: Path) -> None:
    if is_godot_3(scene):
        raise Skipped("it is for Godot 3")
    trial.projects.clear()
    trial.folder = trial.folder.with_name(f"{trial.folder.name}+")
    staged, job = trial.stage(scene, timings=LOADS)
    ours, godots = [], []
    for _ in range(ROUNDS):
        staged.project.run()
        if not job.result:
            raise Failed(f"Godot cannot load it: {job.errors[:3]}")
        godots += [microseconds / 1000 for microseconds in job.result["microseconds"]]
        ours += [time_tileweave(trial, scene) for _ in range(LOADS)]
    print(f"speed: {scene}: tileweave {min(ours):.1f} ms, Godot {min(godots):.1f} ms")
    trial.record("speed", scene, [] if min(ours) < min(godots) else ["tileweave is slower"])
