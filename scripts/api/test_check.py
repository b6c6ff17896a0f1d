"""Shows on a small header that each sort of break is found, and that no addition is."""
import sys
import tempfile
from pathlib import Path

from check import find_breaks, find_padding
from headers import read_headers

HEADER = """
#include <stddef.h>
#define TW_API
#define TW_SIDE 62
#define TW_SETUP_INIT {sizeof(tw_setup), 1}
typedef enum { TW_A, TW_B } tw_kind;
enum { TW_BIT = 4 };
typedef struct { int x, y; } tw_spot;
typedef struct tw_thing { const char *name; union { int i; } as; tw_spot spot; } tw_thing;
typedef struct tw_setup { size_t size; size_t limit; } tw_setup;
typedef struct tw_hidden tw_hidden;
static inline int tw_low(int cell) { return cell & 15; }
TW_API int tw_do(const tw_thing *thing, void (*visit)(int count)); /* Does it. */
"""

BREAKS = [
    ("tw_do", "tw_make"),
    ("int tw_do", "long tw_do"),
    ("const tw_thing *thing", "tw_thing *thing"),
    ("int count))", "int count), int more)"),
    ("(int count)", "(long count)"),
    ("int x, y", "int y, x"),
    ("int x, y", "int x, y, z"),
    ("const char *name;", "const char *title;"),
    ("const char *name;", "int first; const char *name;"),
    (" tw_spot spot;", ""),
    ("int i;", "long i;"),
    ("int i;", "int i; char wide[64];"),
    ("TW_A, TW_B", "TW_A, TW_NEW, TW_B"),
    ("TW_A, TW_B", "TW_A"),
    ("TW_BIT = 4", "TW_BIT = 8"),
    ("TW_SIDE 62", "TW_SIDE 64"),
    ("(tw_setup), 1", "(tw_setup), 2"),
    ("cell & 15", "cell & 31"),
    ("typedef struct tw_hidden tw_hidden;", ""),
    ("size_t limit;", "size_t limit; char tail;"),
    ("size_t limit;", "size_t limit; char flag; size_t more;"),
]

ADDITIONS = [
    ("/* Does it. */", "TW_API void tw_more(void);"),
    ("*thing,", "*subject,"),
    ("tw_spot spot;", "tw_spot spot; int more;"),
    ("int i;", "int i; tw_spot *far;"),
    ("size_t limit;", "size_t limit; size_t more;"),
    ("(tw_setup), 1", "(tw_setup), 1, 0"),
    ("TW_A, TW_B", "TW_A, TW_B, TW_C"),
    ("#define TW_SIDE", "#define TW_MORE 1\n#define TW_SIDE"),
]


def faults_after(include, old, new):
    header = include / "tileweave/tileweave.h"
    header.parent.mkdir(exist_ok=True)
    header.write_text(HEADER)
    record = read_headers(header.parent)
    assert old in HEADER
    header.write_text(HEADER.replace(old, new))
    entries = read_headers(header.parent)
    return find_breaks(record, entries) or find_padding(record, entries, include)


with tempfile.TemporaryDirectory() as folder:
    for change in BREAKS + ADDITIONS:
        if bool(faults_after(Path(folder), *change)) != (change in BREAKS):
            sys.exit("The check misjudges a change from `{}` to `{}`.".format(*change))
