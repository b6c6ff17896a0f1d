/* What a save to Godot does to a project before Tiled's passes run. */
#ifndef TW_GODOT_FIT_PASSES_H
#define TW_GODOT_FIT_PASSES_H

#include "base/path.h"
#include "fit/fit.h"
#include "io/folder.h"

#define TW_GODOT_TILE_SET_EXTENSION "tres"

extern const tw_fit_pass tw_godot_passes[];

/* Whether the main file is the scene of the only map. If not, the passes have set the `path` of
 * each map to that of its scene. */
static inline bool tw_godot_saves_one_scene(const tw_outputs *outputs, const tw_project *project)
{
    return project->maps.count == 1 && !tw_stands_for_folder(outputs->path);
}

#endif
