"""Holds the headers and the command to record.txt. Run it as scripts/check-api."""
import argparse
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from command import read_command, run
from headers import Entries, read_headers

ROOT = Path(__file__).resolve().parents[2]
RECORD = ROOT / "scripts/api/record.txt"
WIDTH = 100

PREFACE = """\
# What every later release must keep. `scripts/check-api --record` adds to it; nothing takes away.
#
# A function, inline, macro, type or value (a struct without a tag) stays as it is. A struct or
# initialiser may grow at its end, a union may gain pointers, and the rest may gain anything.
"""

FIXED = ("function", "inline", "macro", "type", "value")
ORDERED = ("struct", "initialiser")


def read_record() -> Entries:
    text = re.sub(r"\n +", " ", RECORD.read_text("utf-8"))
    lines = (line.split(": ", 1) for line in text.splitlines() if line and line[0] != "#")
    return {name: parts.split("; ") for name, parts in lines}


def write_record(entries: Entries) -> None:
    lines, last_kind = [PREFACE.rstrip()], None
    for name in sorted(entries):
        kind = name.split()[0]
        lines += [f"{name}:"] if kind == last_kind else ["", f"{name}:"]
        last_kind = kind
        for place, part in enumerate(entries[name], 1):
            word = f" {part};" if place < len(entries[name]) else f" {part}"
            if len(lines[-1] + word) > WIDTH:
                lines.append("   ")
            lines[-1] += word
    RECORD.write_text("\n".join(lines) + "\n", "utf-8")


def find_break(name: str, old: list[str], new: list[str] | None) -> str | None:
    kind = name.split()[0]
    if new is None:
        return "is gone"
    if kind in FIXED + ORDERED:
        for was, now in zip(old, new + ["nothing"]):
            if was != now:
                return f"has `{now}` in place of `{was}`"
        return f"cannot gain `{new[len(old)]}`" if kind in FIXED and old != new else None
    for part in old:
        if part not in new:
            return f"lacks `{part}`"
    for part in new:
        if kind == "union" and part not in old and not re.fullmatch(r"[\w ]+\*\w+", part):
            return f"can gain only pointers, not `{part}`"
    return None


def find_breaks(record: Entries, entries: Entries) -> list[str]:
    found = {name: find_break(name, old, entries.get(name)) for name, old in record.items()}
    return [f"{name} {fault}" for name, fault in found.items() if fault]


def find_padding(record: Entries, entries: Entries, include: Path) -> list[str]:
    """A caller's struct must grow without padding: see src/base/options.h."""
    code = ["#include <tileweave/tileweave.h>"]
    for name, fields in entries.items():
        if not name.startswith("struct") or fields[0] != "size_t size":
            continue
        names = [re.findall(r"(\w+)(?:\)\(.*|\[\d+\])?$", field)[0] for field in fields]
        starts = [f"offsetof({name}, {field})" for field in names] + [f"sizeof({name})"]
        for place in range(min(len(record.get(name, fields)), len(fields)) - 1, len(fields)):
            end = f"{starts[place]} + sizeof((({name} *)0)->{names[place]})"
            fault = f"{name} has padding after `{names[place]}`"
            code.append(f'_Static_assert({end} == {starts[place + 1]}, "{fault}");')
    compiler = shlex.split(os.environ.get("CC", "cc"))
    compiler += ["-fsyntax-only", "-std=c11", f"-I{include}", "-xc", "-"]
    result = subprocess.run(compiler, input="\n".join(code), capture_output=True, encoding="utf-8")
    faults = sorted(set(re.findall(r"struct \w+ has padding after `\w+`", result.stderr)))
    return (faults or [result.stderr]) if result.returncode else []


def find_wrong_version(program: Path) -> list[str]:
    """The build's version also names the shared library."""
    header = (ROOT / "include/tileweave/tileweave.h").read_text("utf-8")
    stated = ".".join(re.findall(r"#define TW_VERSION_[A-Z]+ (\d+)", header))
    built = run(program, "--version").stdout.split()[-1]
    return [] if stated == built else [f"the headers are of version {stated}, the build of {built}"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/check-api")
    parser.add_argument("--record", action="store_true", help="write down what is new")
    parser.add_argument("build", nargs="?", type=Path, default=ROOT / "build")
    arguments = parser.parse_args()
    program = arguments.build.resolve() / "tileweave"
    if not program.is_file():
        sys.exit(f"There is no {program}: build it first.")

    record = read_record()
    entries = read_headers(ROOT / "include/tileweave") | read_command(program, ROOT)
    faults = find_breaks(record, entries) + find_padding(record, entries, ROOT / "include")
    faults += find_wrong_version(program)
    if faults:
        sys.exit("\n".join(f"Broken: {fault}" for fault in faults))

    additions = [name for name in entries if sorted(entries[name]) != sorted(record.get(name, []))]
    if arguments.record:
        write_record(entries)
    elif additions:
        print(f"New, for `scripts/check-api --record` to protect: {', '.join(additions)}")


if __name__ == "__main__":
    main()
