"""Reads what scripts can rely on in the command, as entries of the record."""
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from headers import Entries

# Between them they print every key of --json. A word that starts with @ is a fixture.
SAMPLES = [
    "formats",
    "info @ldtk/keep.ldtk",
    "info @tiled/modern.tmx",
    "info absent.tmx",
    "check @meadow.tmx absent.tmx",
    "convert @ldtk/keep.ldtk keep.world",
    "convert @meadow.tmx meadow.xml",
    "convert @meadow.tmx strict.xml --strict",
    "convert @meadow.tmx --to tmj -o many",
    "check meadow.xml",
    "diff @meadow.tmx @meadow.tmx",
    "diff @meadow.tmx meadow.xml",
    "roundtrip @meadow.tmx --via rpgxml",
    "render @meadow.tmx meadow.png",
    "generate cave.twm --size 8x8",
]

JSON_TYPES = {bool: "bool", int: "number", float: "number", str: "text", type(None): "null"}


def run(program: Path, *words: str, folder: str = ".") -> subprocess.CompletedProcess[str]:
    return subprocess.run([program, *words], capture_output=True, encoding="utf-8", cwd=folder)


def read_flags(entries: Entries, program: Path) -> None:
    listed = run(program, "--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    for command in re.findall(r"^  (\w+)", listed, re.M):
        flags = entries[f"flags {command}"] = []
        shown = run(program, command, "--help").stdout
        for letter, name, value in re.findall(r"^  (?:(-\w), )?(--[\w-]+)( \S)?", shown, re.M):
            flags += [flag + (" VALUE" if value else "") for flag in (letter, name) if flag]


def key_paths(value: object, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from key_paths(item, f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        yield f"{path} list"
        for item in value:
            yield from key_paths(item, f"{path}[]")
    else:
        yield f"{path} {JSON_TYPES[type(value)]}"


def read_results(entries: Entries, program: Path, fixtures: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for sample in SAMPLES:
            words = [str(fixtures / w[1:]) if w[0] == "@" else w for w in sample.split()]
            result = run(program, *words, "--json", folder=folder)
            entries.setdefault(f"statuses {words[0]}", []).append(f"{sample}: {result.returncode}")
            keys = entries.get(f"json {words[0]}", []) + list(key_paths(json.loads(result.stdout)))
            entries[f"json {words[0]}"] = list(dict.fromkeys(keys))


def read_formats(entries: Entries, program: Path) -> None:
    for found in json.loads(run(program, "formats", "--json").stdout)["formats"]:
        abilities = [ability for ability in ("reads", "writes") if found[ability]]
        entries[f"format {found['name']}"] = abilities + [f".{e}" for e in found["extensions"]]


def read_keys(entries: Entries, sources: Path) -> None:
    """The words that stand for enum values, from the tables that spell them."""
    text = "".join(path.read_text("utf-8") for path in sorted(sources.rglob("*.c")))
    for kind in ("FEATURE", "WARNING", "ERROR", "ENCODING"):
        rows = re.findall(rf'\[TW_{kind}_(\w+)\] =\s*\{{?"([a-z0-9-]+)"', text)
        spelled = (
            key if key.upper().replace("-", "_") == name else f"{key} for {name}"
            for name, key in rows
        )
        entries[f"keys {kind.lower()}"] = list(dict.fromkeys(spelled))


def read_command(program: Path, root: Path) -> Entries:
    entries: Entries = {}
    read_flags(entries, program)
    read_results(entries, program, root / "fixtures")
    read_formats(entries, program)
    read_keys(entries, root / "src")
    return entries
