/* The inputs whose growth is measured. See write_pattern for their notation. */
#include "bench.h"

/* clang-format off */

/* Tiled */

#define SHEET "tilewidth='16' tileheight='16'><image source='sheet.png'/>"
#define TILESET(gid, name) "<tileset firstgid='" gid "' name='" name "' " SHEET "</tileset>\n"
#define ONE_TILESET TILESET("1", "t")
#define MAP_OF(size, content) \
    "<map orientation='orthogonal' tilewidth='16' tileheight='16' " size ">\n" content "</map>\n"
#define MAP(content) MAP_OF("width='4' height='4'", content)
#define LAYER_OF(name, size, data) \
    "<layer name='" name "' " size "><data encoding='csv'>" data "</data></layer>\n"
#define LAYER(name) LAYER_OF(name, "width='4' height='4'", "%c")
#define LAYER_WITH(gid) LAYER_OF("L%i", "width='4' height='4'", gid ",0,0,0,0,0,0,0,0,0,0,0,0,0,0,0")
#define OBJECTS(content) "<objectgroup name='O'>\n" content "</objectgroup>\n"
#define OBJECT(attributes, content) \
    "<object id='%i' x='%t' y='8' width='8' height='8' " attributes ">" content "</object>\n"
#define PROPERTIES(content) "<properties>" content "</properties>"
#define NUMBER(name) "<property name='" name "' type='int' value='%i'/>\n"
#define NESTED(name, members) \
    "<property name='" name "' type='class' propertytype='C'>" PROPERTIES(members) "</property>\n"
#define CHUNK(x, y) "<chunk x='" x "' y='" y "' width='16' height='16'>%C</chunk>\n"

#define TMX(content) "in.tmx", "%>in.tmx>" MAP(content)
#define INFINITE_TMX(chunks) "in.tmx", "%>in.tmx>" \
    MAP_OF("width='16' height='16' infinite='1'", \
           ONE_TILESET LAYER_OF("L", "width='16' height='16'", chunks))
#define TYPES(types) "%>in.tiled-project>{'propertyTypes': [" types "]}"
#define WORLD(place, content) "in.world", \
    "%>in.world>{'type': 'world', 'maps': [`{'fileName': 'm%i.tmx', " place "}|,\n`]}" \
    "%>t.tsx><tileset name='t' " SHEET "</tileset>`%>m%i.tmx>" MAP(content) "`"
#define LINKED "<tileset firstgid='1' source='t.tsx'/>"
#define SIDE_BY_SIDE "'x': %x, 'y': %y"

/* LDtk */

#define LDTK_OF(settings, definitions, levels) "in.ldtk", \
    "%>in.ldtk>{'jsonVersion': '1.5.3', 'iid': 'p', 'nextUid': 99999999, " settings \
    "'defs': {" definitions "}, 'levels': [" levels "]}"
#define LDTK(definitions, levels) LDTK_OF("", definitions, levels)
#define SHEET_DEF(uid, more) \
    "{'identifier': 'T" uid "', 'uid': " uid ", 'relPath': 'sheet.png', 'pxWid': 128, " \
    "'pxHei': 64, " more "}"
#define ONE_SHEET "'tilesets': [" SHEET_DEF("1", "'tileGridSize': 16") "], "
#define LAYER_DEF(uid, type, more) \
    "{'identifier': 'L" uid "', 'uid': " uid ", 'type': '" type "'" more "}"
#define TILES_DEF(uid, sheet) LAYER_DEF(uid, "Tiles", ", 'tilesetDefUid': " sheet)
#define RULES(uid) \
    ", 'tilesetDefUid': 1, 'autoRuleGroups': [{'uid': 1" uid ", 'rules': [{'uid': 2" uid ", " \
    "'size': 1, 'pattern': [1], 'tileRectsIds': [[3]]}]}]"
#define ENTITY_LAYER "'layers': [" LAYER_DEF("2", "Entities", "") "], "
#define FIELD_DEF(uid, type) "{'identifier': 'f" uid "', 'uid': " uid ", 'type': '" type "'}"
#define ENTITY_DEF(uid, fields) "{'identifier': 'E" uid "', 'uid': " uid ", 'fieldDefs': [" fields "]}"
#define FIELD(uid, value) "{'defUid': " uid ", 'realEditorValues': [{'params': [" value "]}]}"
#define ENTITY(uid, fields) \
    "{'iid': 'e%i', 'defUid': " uid ", 'px': [%t, 8], 'fieldInstances': [" fields "]}"
#define INSTANCE(uid, content) "{'iid': 'y%i-" uid "', 'layerDefUid': " uid ", " content "}"
#define TILE(id) "'gridTiles': [{'t': " id ", 'd': [1]}]"
#define LEVEL_HEAD \
    "{'identifier': 'V%i', 'iid': 'v%i', 'uid': 5%u, 'worldX': %x, 'worldY': %y, 'pxHei': 64, "
#define LEVEL(layers) LEVEL_HEAD "'pxWid': 64, 'layerInstances': [" layers "]}"
#define LONG_LEVEL(layers) LEVEL_HEAD "'pxWid': %n00, 'layerInstances': [" layers "]}"
#define ENTITIES(entities) LEVEL(INSTANCE("2", "'entityInstances': [" entities "]"))
#define LEVEL_DEFS \
    ONE_SHEET "'layers': [" LAYER_DEF("2", "Entities", "") ", " TILES_DEF("3", "1") "], " \
    "'entities': [" ENTITY_DEF("4", FIELD_DEF("5", "F_EntityRef")) "]"
#define FULL_LEVEL \
    LEVEL(INSTANCE("2", "'entityInstances': [" ENTITY("4", FIELD("5", "'e%r'")) "]") ", " \
          INSTANCE("3", TILE("1")))

const dimension dimensions[] = {
    {"cells", 10000, "in.tmx", .write = write_cells},
    {"chunks", 100, INFINITE_TMX("`" CHUNK("%x", "%y") "`")},
    {"diagonal", 30, INFINITE_TMX("`" CHUNK("%d", "%d") "`"), .scale = "--scale=0.001"},

    {"objects", 2000, "in.tmx", .write = write_objects},
    {"points", 10000, TMX(OBJECTS(OBJECT("", "<polygon points='`%t,%t.5| `'/>")))},
    {"classes", 1000,
     TMX(OBJECTS("`" OBJECT("type='C%i'", PROPERTIES(NUMBER("p"))) "`"))
     TYPES("`{'type': 'class', 'name': 'C%i', 'useAs': ['object'], "
           "'members': [{'name': 'q', 'type': 'int', 'value': 1}]}|,\n`")},
    {"enums", 2000,
     TMX(PROPERTIES("`<property name='p%i' propertytype='E%i' value='b'/>\n`"))
     TYPES("`{'type': 'enum', 'name': 'E%i', 'storageType': 'string', 'values': ['a', 'b']}|,\n`")},
    {"templates", 300,
     TMX("`<tileset firstgid='%g' source='t%i.tsx'/>`" OBJECTS("`" OBJECT("template='o%i.tx'", "") "`"))
     "`%>t%i.tsx><tileset name='t%i' " SHEET "</tileset>"
     "%>o%i.tx><template><tileset firstgid='1' source='t%i.tsx'/><object gid='1'/></template>`"},

    {"properties", 5000, TMX(PROPERTIES("`" NUMBER("p%i") "`"))},
    {"spread", 2000, TMX(OBJECTS("`" OBJECT("", PROPERTIES(NUMBER("p%i"))) "`"))},
    {"nested", 2000,
     TMX(OBJECTS(OBJECT("", PROPERTIES("`" NESTED("p%i", NUMBER("m")) "`"
                                       NESTED("q", "`" NUMBER("m%i") "`")))))},

    {"layers", 1000, TMX(ONE_TILESET "`" LAYER("L%i") "`")},
    {"groups", 1000,
     TMX(ONE_TILESET "`<group name='G'>" LAYER("L") OBJECTS(OBJECT("gid='%t'", "")) "</group>`")},

    {"tilesets", 1000, TMX("`" TILESET("%g", "t%i") "``" LAYER_WITH("%g") "`")},
    {"mixed", 1000, "in.tmx",
     "%>in.tmx>" MAP_OF("width='%n' height='1'",
                        "`" TILESET("%g", "t%i") "`" LAYER_OF("L", "width='%n' height='1'", "`%g|,`"))},
    {"tiles", 2000,
     TMX("<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>"
         "`<tile id='%r' type='C%i'><image source='sheet.png'/>" PROPERTIES(NUMBER("p"))
         "<animation><frame tileid='%i' duration='9'/></animation></tile>\n`</tileset>")},

    {"levels", 300, WORLD(SIDE_BY_SIDE, LINKED LAYER("L") OBJECTS(OBJECT("", "")))},
    {"unlike", 300,
     WORLD("'x': 0, 'y': 0", PROPERTIES(NUMBER("p%i")) TILESET("1", "t%i") LAYER("L%i"))},

    {"ldtk-cells", 400,
     LDTK(ONE_SHEET "'layers': [" LAYER_DEF("2", "IntGrid", RULES("000")) "]",
          LONG_LEVEL(INSTANCE("2", "'intGridCsv': [`1,1,0,1,2,1,1,1,0,0,1,1,1,1,1,2,1,1,1,0,1,1,1,1,1|,`]")))},
    {"ldtk-entities", 2000,
     LDTK(ENTITY_LAYER "'entities': [" ENTITY_DEF("3", FIELD_DEF("4", "F_EntityRef")) "]",
          ENTITIES("`" ENTITY("3", FIELD("4", "'e%r'")) "|,\n`"))},
    {"ldtk-fields", 1000,
     LDTK(ENTITY_LAYER "'entities': [" ENTITY_DEF("3", "`" FIELD_DEF("%u", "F_Int") "|,\n`") "]",
          ENTITIES(ENTITY("3", "`" FIELD("%u", "%i") "|,\n`")))},
    {"ldtk-types", 300,
     LDTK(ONE_SHEET ENTITY_LAYER
          "'enums': [`{'identifier': 'N%i', 'uid': 1%u, 'values': [{'id': 'a', 'tileRect': "
          "{'tilesetUid': 1, 'x': 0, 'y': 0, 'w': 16, 'h': 16}}]}|,\n`], 'entities': [`"
          ENTITY_DEF("2%u", "{'identifier': 'f', 'uid': 3%u, 'type': 'F_Enum(1%u)', "
                            "'editorDisplayMode': 'EntityTile'}") "|,\n`]",
          ENTITIES("`" ENTITY("2%u", FIELD("3%u", "'a'")) "|,\n`"))},
    {"ldtk-layers", 500,
     LDTK(ONE_SHEET "'layers': [`" LAYER_DEF("%u", "AutoLayer", ", 'autoSourceLayerDefUid': 2" RULES("%u"))
          ",\n`" LAYER_DEF("2", "IntGrid", "") "]",
          LEVEL("`" INSTANCE("%u", "'seed': 1") ",\n`"
                INSTANCE("2", "'intGridCsv': [1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1]")))},
    /* The edge of the image cuts through these tiles. */
    {"ldtk-tilesets", 200,
     LDTK("'tilesets': [`" SHEET_DEF("%u", "'tileGridSize': 24") "|,\n`], "
          "'layers': [`" TILES_DEF("1%u", "%u") "|,\n`]",
          LEVEL("`" INSTANCE("1%u", TILE("5")) "|,\n`"))},
    {"ldtk-levels", 300, LDTK(LEVEL_DEFS, "`" FULL_LEVEL "|,\n`")},
    {"ldtk-files", 300,
     LDTK_OF("'externalLevels': true, ", LEVEL_DEFS,
             "`" LEVEL_HEAD "'pxWid': 64, 'externalRelPath': 'V%i.ldtkl'}|,\n`")
     "`%>V%i.ldtkl>" FULL_LEVEL "`"},
    {NULL},
};

const dimension far_chunks[] = {
    {"far-across", 1000000, INFINITE_TMX(CHUNK("0", "0") CHUNK("%n", "0"))},
    {"far-down", 1000000, INFINITE_TMX(CHUNK("0", "0") CHUNK("0", "%n"))},
    {"far-both", 1000000, INFINITE_TMX(CHUNK("0", "0") CHUNK("%n", "%n"))},
    {NULL},
};

/* clang-format on */
