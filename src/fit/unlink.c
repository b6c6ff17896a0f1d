/* Copying linked tilesets and templates in. */
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "fit/passes.h"
#include "fit/report.h"
#include "model/cells.h"
#include "model/project.h"
#include "model/properties.h"
#include "model/sources.h"
#include "model/validate.h"
#include "model/walk.h"

typedef struct {
    tw_fit *fit;
    const tw_table *outside; /* The linked files that may not be copied. */
    tw_map *map;             /* NULL for the collision shapes of tiles. */
    size_t detached, stranded;
} detacher;

/* With `embed` the target could still keep a link to a file that is missing, so it does. */
static bool keeps_missing_links(const tw_fit *fit)
{
    return fit->job->options.embed && tw_fit_holds(fit, TW_FEATURE_UNKNOWN_TILES);
}

static void report_not_embedded(const tw_fit *fit, tw_feature feature, const char *noun,
                                const char *path)
{
    tw_report(fit->job, TW_NOTE_LOST, feature, "", fit->job->options.embed,
              "the %s \"%s\", which is missing and so cannot be embedded", noun, path);
}

static bool inherit_properties(tw_arena *arena, tw_object *object, const tw_object *base)
{
    tw_property_list merged = {0};
    for (uint32_t i = 0; i < base->properties.count; i++) {
        tw_property *copy = tw_duplicate(arena, &tw_property_type, base->properties.items[i]);
        TW_CHECK(copy && TW_PUSH(arena, merged, copy));
    }
    TW_CHECK(tw_merge_class_properties(arena, NULL, "", 0, &object->properties, &merged));
    object->properties = merged;
    return true;
}

/* An instance can replace what its template has, but cannot take it away. */
static bool can_be_instance(const tw_object *object, const tw_object *base)
{
    bool is_resized = object->width != base->width || object->height != base->height;
    return (*object->name || !*base->name) && (*object->class_name || !*base->class_name) &&
           (tw_is_tile(object->tile) || !tw_is_tile(base->tile)) &&
           (object->shape != TW_SHAPE_RECTANGLE || base->shape == TW_SHAPE_RECTANGLE) &&
           (!is_resized || (object->width > 0 && object->height > 0));
}

static bool detach(void *context, const tw_type *type, void *item)
{
    (void)type;
    detacher *state = context;
    tw_arena *arena = state->fit->arena;
    tw_object *object = item;
    if (!object->from_template)
        return true;
    const tw_object *base = object->from_template->object;
    if (tw_fit_holds(state->fit, TW_FEATURE_TEMPLATES) && (!base || can_be_instance(object, base)))
        return true;
    const char *path = object->from_template->path;
    if (!base)
        report_not_embedded(state->fit, TW_FEATURE_TEMPLATES, "template", path);
    if (!base && keeps_missing_links(state->fit))
        return true;
    TW_CHECK(!tw_table_get(state->outside, path) || tw_check_copied_link(state->fit->job, path));
    state->detached += base != NULL;
    state->stranded += base == NULL;
    object->from_template = NULL;
    object->overrides = 0;
    if (state->map && object->tile.tileset)
        TW_CHECK(tw_map_use_tileset(arena, state->map, object->tile.tileset));
    return !base || inherit_properties(arena, object, base);
}

static bool detach_within(tw_fit *fit, const tw_table *outside, tw_map *map, const tw_type *type,
                          void *owner, const char *place)
{
    detacher state = {fit, outside, map};
    TW_CHECK(tw_each_owned(type, owner, &tw_object_type, detach, &state));
    tw_report(fit->job, TW_NOTE_BAKED, TW_FEATURE_TEMPLATES, place, state.detached,
              "templates, copied into their objects");
    tw_report_fate(fit, TW_NOTE_HIDDEN, TW_FEATURE_TEMPLATES, place, state.stranded,
                   "links to templates that are missing");
    return true;
}

/* A target that holds definitions as well as links stores what the links stand for too. */
static bool stays_linked(const tw_fit *fit, tw_feature link, tw_feature content)
{
    return !tw_fit_holds(fit, content) ||
           (tw_fit_holds(fit, link) && !tw_fit_holds(fit, TW_FEATURE_DEFINITIONS));
}

static bool list_kept_links(const tw_fit *fit, tw_kept_links *kept)
{
    tw_arena *scratch = &fit->job->scratch;
    const tw_project *project = fit->project;
    bool keeps_tilesets = stays_linked(fit, TW_FEATURE_LINKED_TILESETS, TW_FEATURE_TILESETS);
    bool keeps_templates = stays_linked(fit, TW_FEATURE_TEMPLATES, TW_FEATURE_OBJECTS);
    for (uint32_t i = 0; keeps_tilesets && i < project->tilesets.count; i++)
        TW_CHECK(tw_table_add(scratch, &kept->tilesets, project->tilesets.items[i]->path));
    for (uint32_t i = 0; keeps_templates && i < project->templates.count; i++)
        TW_CHECK(tw_table_add(scratch, &kept->templates, project->templates.items[i]->path));
    return true;
}

/* Behind a relative symbolic link, a link may work only from the real folder; see base/symlinks.c.
 */
static bool warn_of_real_folder(const tw_fit *fit)
{
    tw_arena *scratch = &fit->job->scratch;
    const char *output = fit->outputs->path;
    const tw_string_list *read = tw_read_sources(fit->job, fit->project);
    TW_CHECK(read);
    for (uint32_t i = 1; i < read->count; i++) {
        const char *source = read->items[i];
        const char *link = tw_path_link(scratch, output, source);
        const char *as_text = link ? tw_path_resolve_as_text(scratch, output, link) : NULL;
        const char *found = link ? tw_path_resolve(scratch, output, link) : NULL;
        TW_CHECK(as_text && found);
        if (tw_equal(as_text, found))
            continue;
        const char *real_path = tw_real_path(fit->job, output);
        TW_CHECK(real_path);
        tw_warn(fit->job, TW_WARNING_BROKEN_REFERENCE, output, 1,
                "its folder is a symbolic link; in Tiled or LDtk, open it as %s, or they will not "
                "find the files that it links to",
                real_path);
        break;
    }
    return true;
}

/* This is the first moment at which it is known what stays a link. */
static bool check_links(const tw_fit *fit, tw_kept_links *kept)
{
    return list_kept_links(fit, kept) && tw_check_copied_sources(fit->job, fit->project, kept) &&
           warn_of_real_folder(fit);
}

bool tw_fit_detach_templates(tw_fit *fit)
{
    tw_project *project = fit->project;
    tw_kept_links kept = {0};
    TW_CHECK(check_links(fit, &kept));
    bool holds_templates = tw_fit_holds(fit, TW_FEATURE_TEMPLATES);
    /* A target that holds definitions as well stores the model as it is. */
    if (!project->templates.count || (holds_templates && tw_fit_holds(fit, TW_FEATURE_DEFINITIONS)))
        return true;
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        TW_CHECK(detach_within(fit, &kept.outside, map, &tw_map_type, map,
                               tw_place_name(fit->job, map, NULL)));
    }
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        TW_CHECK(detach_within(fit, &kept.outside, NULL, &tw_tileset_type, tileset, tileset->name));
    }
    if (!holds_templates)
        project->templates.count = 0;
    return true;
}

bool tw_fit_unlink_tilesets(tw_fit *fit)
{
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++) {
        tw_tileset *tileset = fit->project->tilesets.items[i];
        if (tileset->is_missing && *tileset->path)
            report_not_embedded(fit, TW_FEATURE_LINKED_TILESETS, "tileset", tileset->path);
        char *path = tw_copy_text(&fit->job->scratch, tileset->path, strlen(tileset->path));
        TW_CHECK(path && tw_table_put_number(&fit->job->scratch, &fit->unlinked_paths,
                                             TW_KEY(tileset), path));
        if (!tileset->is_missing || !keeps_missing_links(fit))
            tileset->path = "";
    }
    return true;
}
