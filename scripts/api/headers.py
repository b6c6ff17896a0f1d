"""Reads the public headers as entries of the record.

It keeps what a program's source can depend on. Comments, the names of parameters, the bodies of
inline functions, the library's own fields and the numbers that the compiler gives to an enum are
left out. Anything that is not understood is an error.
"""
import re
from collections.abc import Iterator
from pathlib import Path

# The parts of each thing in the record, by its kind and name, such as "struct tw_map".
Entries = dict[str, list[str]]

UNRECORDED_MACROS = r"TILEWEAVE_\w*H|TW_API"
CHANGING_MACROS = r"TW_VERSION_\w+|\w+_INIT"


def tidy(text: str) -> str:
    return re.sub(r"(?<=[(*{]) | (?=[),;}])", "", " ".join(text.split()))


def unnamed(parameters: str) -> str:
    return re.sub(r"(?:(?<=\*)|(?<=\w) )\w+(?=[,)])", "", parameters)


def statements(text: str) -> Iterator[str]:
    """Splits at each outermost semicolon, and after the body of an inline function."""
    depth = start = 0
    for at, letter in enumerate(text):
        depth += (letter == "{") - (letter == "}")
        if depth == 0 and letter in ";}":
            statement = tidy(text[start : at + 1])
            if letter == ";" or statement.startswith(("static inline", "TW_CELL_API")):
                yield statement.rstrip(";")
                start = at + 1
    if text[start:].strip():
        raise ValueError(f"cannot read: {tidy(text[start:])}")


def read_fields(entries: Entries, owner: str, body: str) -> list[str]:
    fields = []
    for statement in statements(body):
        if union := re.fullmatch(r"union \{(.*)\} (\w+)", statement):
            entries[f"union {owner}.{union[2]}"] = read_fields(entries, owner, union[1])
            fields.append(f"union {union[2]}")
        elif callback := re.fullmatch(r"(.*?\(\*\w+\))(.*)", statement):
            fields.append(callback[1] + unnamed(callback[2]))
        else:
            first, *others = statement.split(", ")
            base = re.sub(r"[*\w\[\]]+$", "", first)
            fields += [first] + [base + other for other in others]
    return fields


def read_enum(entries: Entries, name: str, body: str) -> None:
    values = filter(None, map(str.strip, body.split(",")))
    entries.setdefault(f"enum {name or 'bits'}", []).extend(values)


def read_statement(entries: Entries, text: str) -> None:
    if found := re.fullmatch(r"(?:TW_API|TW_CELL_API|static inline) (.*?)(\w+)(\([^{]*\)).*", text):
        entries[f"function {found[2]}"] = [found[1] + unnamed(found[3])]
    elif found := re.fullmatch(r"(?:typedef )?enum \{(.*)\} ?(\w*)", text):
        read_enum(entries, found[2], found[1])
    elif found := re.fullmatch(r"typedef struct \{(.*)\} (\w+)", text):
        entries[f"value {found[2]}"] = read_fields(entries, found[2], found[1])
    elif found := re.fullmatch(r"(?:typedef )?struct (\w+) \{(.*)\}(?: \1)?", text):
        fields = read_fields(entries, found[1], found[2])
        is_made_by_caller = fields[0] == "size_t size"
        entries[f"{'value' if is_made_by_caller else 'struct'} {found[1]}"] = fields
    elif found := re.fullmatch(r"typedef ([^{]+) (\w+)", text):
        entries[f"type {found[2]}"] = [found[1]]
    else:
        raise ValueError(f"cannot read: {text}")


def read_macro(entries: Entries, name: str, parameters: str, body: str) -> None:
    if re.fullmatch(UNRECORDED_MACROS, name):
        return
    body = "any value" if re.fullmatch(CHANGING_MACROS, name) else tidy(body)
    entries[f"macro {name}{parameters}"] = body.split("; ")


def read_headers(folder: Path) -> Entries:
    entries: Entries = {}
    for path in sorted(folder.glob("*.h")):
        text = re.sub(r".*; +/\* The library's own.*\n", "", path.read_text("utf-8"))
        text = re.sub(r"/\*.*?\*/|//[^\n]*|\\\n", " ", text, flags=re.S)
        text = re.sub(r'#ifdef __cplusplus\n(extern "C" \{|\})\n#endif', "", text)
        for macro in re.findall(r"^#define (\w+)(\([^)]*\))?(.*)", text, re.M):
            read_macro(entries, *macro)
        text = re.sub(r"^#(define|include|if|elif|else|endif).*", "", text, flags=re.M)
        for statement in statements(text):
            read_statement(entries, statement)
    return entries
