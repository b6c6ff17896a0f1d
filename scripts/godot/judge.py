"""Holds tileweave against Godot itself. The scripts of the scenes are never run.

  read   A scene has the cells that Godot finds in it, with their places and data.
  write  A Tiled or LDtk map or a scene of Godot 3, written as a scene, loads in Godot 4 without
         an error and has the cells of its source. Each of its terrains paints.
  draw   For those two, `tileweave render` draws what Godot 4 draws.
  speed  tileweave loads a scene in less time than Godot 4 does.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from compare import list_maps
from engines import Engine
from game import Failed, Skipped
from reading import Reading
from speed import check_speed
from staging import is_godot_3
from trial import Trial
from writing import Writing

CHECKS = ["read", "write", "draw", "speed"]
BATCH = 100  # Maps to a project, and so to a start of Godot.


@contextmanager
def recording(trial: Trial, check: str, path: Path) -> Iterator[None]:
    try:
        yield
    except Skipped as reason:
        trial.skip(check, path, reason)
    except Failed as failure:
        trial.record(check, path, [str(failure)])


def check_batch(trial: Trial, maps: list[Path], checks: list[str], drawn: set[Path]) -> None:
    cases: list[tuple[str, Path, Reading | Writing]] = []
    for path in maps:
        is_scene, reading = path.suffix == ".tscn", None
        is_written = "write" in checks and (not is_scene or is_godot_3(path))
        if is_scene and ("read" in checks or is_written):
            with recording(trial, "read", path):
                reading = Reading(trial, path, path in drawn)
                cases.append(("read", path, reading))
        if is_written and (reading or not is_scene):
            with recording(trial, "write", path):
                cases.append(("write", path, Writing(trial, path, path in drawn, reading)))
    if "written" in trial.projects and (errors := trial.projects["written"].import_images()):
        trial.record("import", trial.projects["written"].folder, errors[:10])
    for project in trial.projects.values():
        project.run()
    for check, path, case in cases:
        with recording(trial, check, path):
            case.judge()
    for path in maps:
        if "speed" in checks and path.suffix == ".tscn":
            with recording(trial, "speed", path):
                check_speed(trial, path)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/check-godot",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("maps", nargs="+", type=Path, help="scenes and maps, or .txt files that list them")
    add("--program", type=Path, default=Path("build/tileweave"))
    add("--check", action="append", choices=CHECKS, help="default: all but speed")
    add("--every", type=int, default=1, metavar="N", help="take every Nth map")
    add("--draw-every", type=int, default=1, metavar="N", help="draw every Nth of those")
    add("--tolerance", type=float, default=0.5, metavar="PERCENT", help="of a picture (0.5)")
    add("--keep", type=Path, metavar="DIR", help="work in this new folder, within any $GODOT_ROOT")
    add("--verbose", action="store_true", help="say why maps are skipped")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    checks = arguments.check or CHECKS[:3]
    four = Engine.four()
    maps = [path.resolve() for path in list_maps(arguments.maps)[:: arguments.every]]
    drawn = set(maps[:: arguments.draw_every] if "draw" in checks else [])
    if drawn and not four.can_draw():
        print("Skipped the pictures: Godot 4 needs xvfb-run to draw.")
    program = arguments.program.absolute()
    trial = Trial(program, Path(), four, Engine.three(), arguments.verbose, arguments.tolerance)
    for start in range(0, len(maps), BATCH):
        with tempfile.TemporaryDirectory(dir=four.root and four.root / "tmp") as temporary:
            trial.folder = (arguments.keep or Path(temporary)).resolve() / str(start)
            trial.projects.clear()
            check_batch(trial, maps[start : start + BATCH], checks, drawn)
    for check, counts in trial.outcomes.items():
        passed, skipped, failed = counts["passed"], counts["skipped"], counts["failed"]
        print(f"{check}: {passed} passed, {skipped} skipped, {failed} failed")
    print(", ".join(f"{count} {name}" for name, count in trial.totals.items()))
    seen = {outcome for counts in trial.outcomes.values() for outcome in counts}
    return 0 if "passed" in seen and "failed" not in seen else 1


if __name__ == "__main__":
    sys.exit(main())
