"""Judges the blocks that painter.gd painted. A pattern is eight terrains, clockwise."""

from collections import Counter
from collections.abc import Iterator

from engines import Json

Pattern = list[int]

SIDE = 8
BLOCK = range(2, 6)
MIDDLE = range(3, 5)
STEPS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
BITS_OF_MODE = [range(8), range(1, 8, 2), range(0, 8, 2)]
NOTHING = [-1] * 8


def needed_pattern(x: int, y: int, terrain: int, ground: int, mode: int) -> Pattern:
    """A side or corner has the terrain if the cells on all sides of it are painted."""
    return [
        -1
        if bit not in BITS_OF_MODE[mode]
        else terrain
        if x + dx in BLOCK and y + dy in BLOCK
        else ground
        for bit, (dx, dy) in enumerate(STEPS)
    ]


def misfits(rows: list[list[Pattern]]) -> Iterator[tuple[int, int]]:
    for y in range(SIDE - 1):
        for x in range(SIDE - 1):
            here, right, below = (
                p or NOTHING for p in (rows[y][x], rows[y][x + 1], rows[y + 1][x])
            )
            if here[1:4] != right[7:4:-1] or here[3:6] != [below[1], below[0], below[7]]:
                yield x, y


def painting_faults(painting: Json, totals: Counter[str]) -> Iterator[str]:
    """Where the set lacks a tile for the block's rim, only its middle can be judged."""
    terrain, mode, patterns = painting["terrain"], painting["mode"], painting["patterns"]
    for attempt in painting["attempts"]:
        rows, ground = attempt["rows"], attempt["ground"]
        what = f'painting: "{painting["name"]}" on terrain {ground}'
        needed = {(x, y): needed_pattern(x, y, terrain, ground, mode) for x in BLOCK for y in BLOCK}
        middle = [(x, y) for x in MIDDLE for y in MIDDLE]
        if needed[middle[0]] not in patterns:
            totals["blocks that their set has no full tile for"] += 1
        elif any(rows[y][x] != needed[x, y] for x, y in middle):
            yield f"{what} does not fill the block"
        elif not all(pattern in patterns for pattern in needed.values()):
            totals["blocks painted that their set has no rim for"] += 1
        elif wrong := list(misfits(rows)):
            yield f"{what} gives tiles that do not fit, at {wrong}"
        else:
            totals["blocks painted that fit all round"] += 1
