#include "sample.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXT_SIZE = 8192
};

static const char *or_none(const char *members)
{
    return members ? members : "";
}

/* Of two members with one name, the reader takes the first. */
const char *write_sample(sample parts)
{
    char text[TEXT_SIZE];
    snprintf(text, sizeof text,
             "{%s 'jsonVersion':'1.5.3','nextUid':100,"
             "'defs':{%s 'tilesets':[{%s 'identifier':'Meadow','uid':1,'relPath':'meadow.png',"
             "'pxWid':128,'pxHei':64,'tileGridSize':16}],"
             "'layers':[{%s 'identifier':'Ground','uid':2,'type':'Tiles','gridSize':16,"
             "'tilesetDefUid':1}]},"
             "'levels':[{%s 'identifier':'Yard','uid':3,'pxWid':48,'pxHei':32,"
             "'layerInstances':[{%s 'layerDefUid':2}]}]}",
             or_none(parts.root), or_none(parts.defs), or_none(parts.tileset),
             or_none(parts.layer_def), or_none(parts.level), or_none(parts.layer));
    write_json("in.ldtk", text);
    copy_file(fixture("art/meadow.png"), "meadow.png");
    return "in.ldtk";
}

const char *write_field(const char *definition, const char *instance)
{
    char defs[TEXT_SIZE / 4];
    char level[TEXT_SIZE / 4];
    snprintf(defs, sizeof defs, "'levelFields':[{%s,'identifier':'note','uid':4}],", definition);
    snprintf(level, sizeof level, "'fieldInstances':[{%s,'defUid':4}],", instance);
    return SAMPLE(.defs = defs, .level = level);
}

void resave(const char *path)
{
    save(load(path), "out.ldtk");
}

static const cJSON *find(const cJSON *node, const char *place)
{
    while (node && *place) {
        char key[64];
        size_t length = strcspn(place, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, place);
        node = cJSON_IsArray(node) ? cJSON_GetArrayItem(node, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(node, key);
        place += length + (place[length] == '.');
    }
    return node;
}

void check_json(const char *path, const char *place, const char *expected, const char *file,
                int line)
{
    cJSON *root = cJSON_Parse(read_file(path, NULL));
    assert_non_null(root);
    char *printed = cJSON_PrintUnformatted(find(root, place));
    char actual[TEXT_SIZE];
    snprintf(actual, sizeof actual, "%s", printed ? printed : "absent");
    cJSON_free(printed);
    cJSON_Delete(root);
    for (char *quote = strchr(actual, '"'); quote; quote = strchr(quote, '"'))
        *quote = '\'';
    _assert_string_equal(actual, expected, file, line);
}
