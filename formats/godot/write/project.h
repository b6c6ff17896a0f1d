/* The Godot project that a save writes into. */
#ifndef TW_GODOT_WRITE_PROJECT_H
#define TW_GODOT_WRITE_PROJECT_H

#include "base/outputs.h"

typedef struct {
    tw_job *job;
    const char *file;  /* Its project.godot. */
    tw_point viewport; /* The size of the game's view. */
} tw_godot_project;

/* Fails if there is no project.godot above the main file. A save to memory then takes that
 * file's folder for the project. */
bool tw_godot_find_project(tw_outputs *outputs, tw_godot_project *project);

/* The res:// path of a file, or "" if it lies outside the project. */
const char *tw_godot_res_path(const tw_godot_project *project, const char *path);

/* The same for a property in the file `holder`. A file outside gets the way to it from there. */
const char *tw_godot_name_file(const tw_godot_project *project, const char *holder,
                               const char *path);

/* The same for a file that Godot must load. It fails for one outside the project. */
const char *tw_godot_link(const tw_godot_project *project, const char *path);

/* Sets `*link` to the res:// path of the scene at `path`, which may be such a path itself. It is
 * NULL for anything but a scene that is there, in the project. */
bool tw_godot_find_scene(const tw_godot_project *project, const char *path, const char **link);

#endif
