/* Fitting: rewriting a copy of the model into what a target format can hold.
 *
 * A pass runs when the target lacks its feature. It bakes the feature into others or drops it,
 * reports which, and leaves a model without that feature exactly as it was.
 * The passes in this folder know no format.
 */
#ifndef TW_FIT_FIT_H
#define TW_FIT_FIT_H

#include <string.h>
#include <tileweave/project.h>

#include "base/outputs.h"
#include "image/bitmap.h"
#include "model/features.h"
#include "model/schema.h"

/* See fit/brushes/brushes.h. */
typedef struct tw_brush_baking tw_brush_baking;

typedef struct tw_fit tw_fit;
struct tw_tile_move;

/* A pass runs if the target lacks its feature, and always if that is TW_FEATURE_NONE. A table of
 * them ends with a NULL function. */
typedef struct {
    tw_feature feature;
    bool (*run)(tw_fit *fit);
} tw_fit_pass;

struct tw_fit {
    tw_job *job;
    tw_project *project; /* The copy: see tw_project_copy for what it shares. */
    tw_arena *arena;     /* The copy's. */
    tw_outputs *outputs;

    /* The target. tw_built_in_format explains the last three, which may be NULL. */
    bool lacks[TW_FEATURE_COUNT];
    const char *const *extras;
    const tw_fit_pass *passes;
    const tw_feature *left_to_writer;

    /* What passes have done that restoring needs to know. */
    tw_table made_images;      /* The hash of the pixels of each, by its path. */
    tw_table extracted_images; /* Each as it was embedded, by the path that it has now. */
    tw_table grid_changes;     /* A tw_grid_change for each map that has one, by its address. */
    tw_table unlinked_paths;   /* The file of each tileset that was copied in, by its address. */
    tw_table shrunk_tilesets;  /* Those whose tiles are now scaled into their cells. */

    /* If set, tw_fit_save_bitmap writes nothing yet, as packing may leave its image unused. It puts
     * the pixels here, by the image's path. */
    tw_table *unwritten_images;

    /* An editor's passes set these when they begin to carry. */
    bool carries; /* Then what a pass hides is not lost. */
    void *trace;  /* That editor's own struct, in which its passes remember what they did. */
    bool (*carries_extras)(const tw_fit *fit, const tw_type *type, const void *item);
    tw_project *original; /* A copy from before those passes, which tw_fit_run frees. */
    struct tw_steering
        *steering; /* What the options ask for layers, once a pass has begun on it. */
    struct tw_ldtk_terrains *terrains; /* The Wang sets that become rules, if there are any. */
};

/* The passes that put a model into one editor's terms. They serve every target that thinks as that
 * editor does, a custom format too, so each function first asks whether this target is one. */
typedef struct {
    /* Adds to `lacks` what the passes cannot keep, even for a target that holds it. */
    void (*choose_features)(tw_fit *fit);
    /* Runs while templates and tilesets are still linked. May be NULL. */
    bool (*begin)(tw_fit *fit);
    bool (*run)(tw_fit *fit);
    /* Runs before those two, while brushes are baked: adds what the editor paints with instead. */
    bool (*show_brushes)(tw_brush_baking *baking);
    /* After tw_move_tiles, for any target: makes the editor's settings follow. May be NULL. */
    bool (*move_tiles)(tw_arena *arena, const tw_project *project, const struct tw_tile_move *move);
} tw_editor_fit;

/* Fits the project, and reports as lost each use of a feature that the target lacks and that no
 * pass has removed. `editors` ends with NULL. */
bool tw_fit_run(tw_fit *fit, const tw_editor_fit *const *editors);

bool tw_run_passes(tw_fit *fit, const tw_fit_pass *passes);

/* Sets `carries` and takes `original`. */
bool tw_begin_carrying(tw_fit *fit);

static inline bool tw_fit_holds(const tw_fit *fit, tw_feature feature)
{
    return !fit->lacks[feature];
}

/* Whether every layer and object of the target must have a definition, as in LDtk. */
static inline bool tw_needs_definitions(const tw_fit *fit)
{
    return tw_fit_holds(fit, TW_FEATURE_DEFINITIONS) &&
           !tw_fit_holds(fit, TW_FEATURE_FREE_LAYERS) &&
           !tw_fit_holds(fit, TW_FEATURE_FREE_OBJECTS);
}

/* Writes a companion PNG named after `name`, and returns a new image that refers to it. */
tw_image *tw_fit_save_bitmap(tw_fit *fit, const char *name, const tw_bitmap *bitmap);

/* Writes those of `unwritten_images` that the project still shows. */
bool tw_write_shown_images(tw_fit *fit);

/* The hash of an image that this save has generated, or 0 for any other. `image` may be NULL. */
uint32_t tw_made_image_hash(const tw_fit *fit, const tw_image *image);

static inline bool tw_is_embedded_png(const tw_image *image)
{
    return image->bytes.count >= 4 && memcmp(image->bytes.items, "\x89PNG", 4) == 0;
}

/* Moves an embedded PNG, byte for byte, to a companion named after `name`. */
bool tw_fit_extract_png(tw_fit *fit, const char *name, tw_image *image);

/* A colour for the definition of that index, which stands out from those before it. */
tw_color tw_distinct_color(uint32_t index);

#endif
