"""Lists a map's layers and objects from Python, with nothing but ctypes.

    python3 examples/load.py build/libtileweave.so fixtures/meadow.tmx

A struct is declared only as far as this program reads it. That is safe, as the library makes the
model's structs, and adds new fields at their end.
"""

import sys
from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    Union,
    byref,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_int32,
    c_int64,
    c_size_t,
    c_uint32,
    c_void_p,
    cast,
    create_string_buffer,
)

LAYER_TILES = 0
VALUE_STRING, VALUE_INT, VALUE_FLOAT, VALUE_BOOL, VALUE_COLOR, VALUE_FILE = range(6)


class Error(Structure):
    _fields_ = [("code", c_int), ("message", c_char * 1020)]


class Note(Structure):
    _fields_ = [("kind", c_int), ("warning", c_int), ("feature", c_int), ("message", c_char_p)]


OnNote = CFUNCTYPE(None, c_void_p, POINTER(Note))


class Options(Structure):
    _fields_ = [
        ("size", c_size_t),
        ("allocator", c_void_p),
        ("files", c_void_p),
        ("user", c_void_p),
        ("on_note", OnNote),
    ]


class PointerList(Structure):
    _fields_ = [("items", POINTER(c_void_p)), ("count", c_uint32), ("capacity", c_uint32)]


class Project(Structure):
    _fields_ = [("name", c_char_p), ("iid", c_char_p), ("format", c_char_p), ("maps", PointerList)]


class Map(Structure):
    _fields_ = [
        ("name", c_char_p),
        ("class_name", c_char_p),
        ("iid", c_char_p),
        ("uid", c_int32),
        ("path", c_char_p),
        ("projection", c_int),
        ("render_order", c_int),
        ("is_infinite", c_bool),
        ("width", c_int32),
        ("height", c_int32),
    ]


class Layer(Structure):
    _fields_ = [("kind", c_int), ("id", c_uint32), ("iid", c_char_p), ("name", c_char_p)]


class Object(Structure):
    _fields_ = [
        ("id", c_uint32),
        ("iid", c_char_p),
        ("name", c_char_p),
        ("class_name", c_char_p),
        ("x", c_double),
        ("y", c_double),
    ]


class Value(Union):
    _fields_ = [("string", c_char_p), ("integer", c_int64), ("number", c_double), ("flag", c_bool)]


class Property(Structure):
    _fields_ = [
        ("name", c_char_p),
        ("type_name", c_char_p),
        ("type", c_int),
        ("is_null", c_bool),
        ("is_default", c_bool),
        ("value", Value),
    ]


class Filter(Structure):
    _fields_ = [("name", c_char_p), ("class_name", c_char_p), ("iid", c_char_p), ("id", c_uint32)]


class TileRef(Structure):
    _fields_ = [("tileset", c_void_p), ("id", c_uint32), ("flags", c_uint32)]


def open_library(path: str) -> CDLL:
    library = CDLL(path)
    for name, result, parameters in [
        ("tw_options_init", c_size_t, [c_void_p]),
        ("tw_load_file", POINTER(Project), [c_char_p, c_void_p, POINTER(Error)]),
        ("tw_project_free", None, [c_void_p]),
        ("tw_find_layers", c_size_t, [c_void_p, Filter, c_void_p, c_size_t]),
        ("tw_find_objects", c_size_t, [c_void_p, Filter, c_void_p, c_size_t]),
        ("tw_object_class", c_char_p, [c_void_p]),
        ("tw_object_properties", c_size_t, [c_void_p, c_void_p, c_void_p, c_size_t]),
        ("tw_layer_tile", TileRef, [c_void_p, c_int32, c_int32]),
    ]:
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


def find_all(library: CDLL, function: str, *arguments: object) -> list[int]:
    """The functions that list things count them when they are given no room."""
    count = getattr(library, function)(*arguments, None, 0)
    found = (c_void_p * count)()
    getattr(library, function)(*arguments, found, count)
    return list(found)


def show_value(entry: Property) -> str:
    if entry.is_null:
        return "null"
    if entry.type in (VALUE_STRING, VALUE_FILE):
        return repr(entry.value.string.decode())
    members = {VALUE_INT: "integer", VALUE_FLOAT: "number", VALUE_BOOL: "flag"}
    return str(getattr(entry.value, members[entry.type])) if entry.type in members else "..."


def show_tiles(library: CDLL, level: Map, layer: Layer) -> None:
    cells = ((x, y) for y in range(level.height) for x in range(level.width))
    tiles = [library.tw_layer_tile(byref(layer), x, y) for x, y in cells]
    shown = [tile for tile in tiles if tile.tileset]
    turned = [tile for tile in shown if tile.flags]
    print(f"  {layer.name.decode()}: {len(shown)} tiles, {len(turned)} flipped or turned")


def show_object(library: CDLL, project: Project, thing: Object) -> None:
    name = thing.name or library.tw_object_class(byref(thing))
    print(f"  {name.decode()} at {thing.x:g}, {thing.y:g}")
    for address in find_all(library, "tw_object_properties", byref(project), byref(thing)):
        entry = Property.from_address(address)
        print(f"    {entry.name.decode()} = {show_value(entry)}")


def show_map(library: CDLL, project: Project, level: Map) -> None:
    print(f"map {level.name.decode()}: {level.width} x {level.height} cells")
    for address in find_all(library, "tw_find_layers", byref(level), Filter()):
        layer = Layer.from_address(address)
        if layer.kind == LAYER_TILES:
            show_tiles(library, level, layer)
    for address in find_all(library, "tw_find_objects", byref(level), Filter()):
        show_object(library, project, Object.from_address(address))


def main(library_path: str, map_path: str) -> str | None:
    library = open_library(library_path)
    # The caller makes the options, so they need all their room, which the library knows.
    options = create_string_buffer(library.tw_options_init(None))
    library.tw_options_init(options)
    on_note = OnNote(lambda _, note: print(note.contents.message.decode(), file=sys.stderr))
    cast(options, POINTER(Options)).contents.on_note = on_note

    error = Error()
    loaded = library.tw_load_file(map_path.encode(), options, byref(error))
    if not loaded:
        return str(error.message.decode())
    project = loaded.contents
    for address in project.maps.items[: project.maps.count]:
        show_map(library, project, Map.from_address(address))
    library.tw_project_free(loaded)
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else "usage: load.py LIBRARY MAP")
