/* Small LDtk projects for tests, and looking into the ones that were saved. In all JSON here,
 * ' stands for ". */
#ifndef TESTS_LDTK_SAMPLE_H
#define TESTS_LDTK_SAMPLE_H

#include "support.h"

/* Members of the objects of a project with one level of 48 x 32 pixels, one layer with a grid of 16
 * and the tileset 1, which has 8 x 4 tiles. Each ends with a comma, and overrides the sample's. */
typedef struct {
    const char *root, *defs, *tileset, *layer_def, *level, *layer;
} sample;

/* Writes it as "in.ldtk" beside its image, and returns that name. */
const char *write_sample(sample parts);
#define SAMPLE(...) write_sample((sample){__VA_ARGS__})

/* A sample whose level has one field, with these members of its definition and its instance. */
const char *write_field(const char *definition, const char *instance);

/* Loads a project and saves it as "out.ldtk". */
void resave(const char *path);

/* Compares the part of a JSON file at a place such as "levels.0.uid"; "absent" if there is none. */
#define assert_json(path, place, expected) check_json(path, place, expected, __FILE__, __LINE__)
#define assert_saved(place, expected) assert_json("out.ldtk", place, expected)
void check_json(const char *path, const char *place, const char *expected, const char *file,
                int line);

#define LAYER "levels.0.layerInstances.0."
#define FIELD "levels.0.fieldInstances.0."

#endif
