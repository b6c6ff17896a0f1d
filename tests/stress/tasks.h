/* The tasks that run both short of memory and on several threads. */
#ifndef TESTS_STRESS_TASKS_H
#define TESTS_STRESS_TASKS_H

#include "trial.h"

/* Each task uses those of these that it names. */
typedef struct {
    const char *path;
    const char *second_path;
    const tw_project *project;
    const tw_project *second_project;
    memory_file_list files; /* Put on the disk before a load. */
    tw_options settings;    /* Its size, allocator and callbacks are the trial's. */
} subject;

/* A task calls the library with the trial's options and error, and digests what it gets. */
typedef bool task(trial *run, const subject *given);

tw_options options_for(const trial *run, const subject *given);

task load_task;     /* `path`, merged with `second_path` if there is one. */
task save_task;     /* `project` as `path`. */
task diff_task;     /* `project` and `second_project`. */
task scene_task;    /* The quads of each map of `project`. */
task mesh_task;     /* The first block of each layer. */
task minimap_task;  /* Of each map. */
task solids_task;   /* Of each map. */
task pixels_task;   /* Of the sheets of each map. */
task render_task;   /* `project`, or its difference from `second_project` if there is one. */
task generate_task; /* With the brush file `path`, if there is one. */

#endif
