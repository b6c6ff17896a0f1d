#include "drawing.h"

#include <stdio.h>
#include <string.h>

tw_quad last_quad;

tw_project *load_map(const char *attributes, const char *content)
{
    char text[4096];
    copy_file(fixture("art/meadow.png"), "meadow.png");
    snprintf(text, sizeof text,
             "<map tilewidth='16' tileheight='16' %s>"
             "<tileset firstgid='1' name='M' tilewidth='16' tileheight='16'>"
             "<image source='meadow.png'/><tile id='0'><animation>"
             "<frame tileid='0' duration='100'/><frame tileid='9' duration='50'/>"
             "</animation></tile></tileset>%s</map>",
             attributes, content);
    write_file("map.tmx", text);
    return load("map.tmx");
}

static char description[4096];

static void describe(void *user, const tw_quad *quad)
{
    size_t length = strlen(description);
    snprintf(description + length, sizeof description - length, "%s%g,%g > %g,%g > %g,%g",
             length ? "; " : "", quad->source.x, quad->source.y, quad->corners[0].x + 0.0,
             quad->corners[0].y + 0.0, quad->corners[2].x + 0.0, quad->corners[2].y + 0.0);
    last_quad = *quad;
}

const char *quads_in(const tw_map *map, tw_view view)
{
    tw_scene *scene = tw_scene_new(map, NULL, NULL);
    assert_non_null(scene);
    description[0] = '\0';
    tw_scene_draw(scene, &view, describe, NULL);
    tw_scene_free(scene);
    return description;
}

const char *all_quads(const tw_project *project)
{
    return quads_in(project->maps.items[0], (tw_view){{-1000, -1000, 2000, 2000}});
}
