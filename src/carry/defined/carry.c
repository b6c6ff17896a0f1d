/* Notes are begun from a copy of the project as it was, and finished from what baking made. */
#include "carry/defined/carry.h"

#include "base/path.h"
#include "base/text.h"
#include "carry/defined/fields.h"
#include "carry/defined/rule_tiles.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/walk.h"
#include "record/record.h"

typedef struct {
    tw_object *baked;
    tw_object_note note;
} object_pair;

typedef struct {
    tw_layer *baked, *original;
    const tw_map *flat; /* The original's map. */
} layer_pair;

typedef struct {
    tw_map *baked, *original;
    tw_map flat;
    tw_map_note note;
} map_pair;

/* A reference, which baking turns into text if it leads to another map. */
typedef struct {
    const tw_property *baked;
    const char *iid;
    tw_fields_note *owner;
} pending_link;

typedef struct {
    tw_baking *baking;
    tw_fit *fit;
    tw_arena *scratch;
    tw_project *original;
    tw_notebook book;
    tw_project_note note;
    map_pair *maps;
    TW_LIST(layer_pair) layers;
    TW_LIST(object_pair *) objects;
    TW_LIST(pending_link) links;
} carrier;

bool tw_carries_definitions(const tw_fit *fit)
{
    const tw_project *project = fit->project;
    TW_CHECK(!fit->job->options.no_carry && tw_fit_holds(fit, TW_FEATURE_PROPERTIES_ANYWHERE));
    for (uint32_t i = 0; i < project->maps.count; i++) {
        if (project->maps.items[i]->uid != TW_NO_UID)
            return true;
    }
    return project->layer_defs.count > 0;
}

/* Extras: the target stores its own, and the notes all others. */

typedef struct {
    const tw_fit *fit;
    bool keeps_stored;
} extras_filter;

static bool filter_extras(const extras_filter *filter, const tw_extra **extras)
{
    const char *const *stored = filter->fit->extras;
    const tw_extra *old = *extras;
    for (*extras = NULL; old; old = old->next) {
        if ((stored && tw_index_of(stored, old->family) >= 0) != filter->keeps_stored)
            continue;
        tw_extra *copy = tw_copy(filter->fit->arena, old, 1, sizeof *old);
        TW_CHECK(copy);
        copy->next = NULL;
        *extras = copy;
        extras = &copy->next;
    }
    return true;
}

static bool filter_extras_of(void *filter, const tw_type *type, void *item)
{
    const tw_attribute *row = tw_find_attribute(type->attributes, "extras");
    return !row || filter_extras(filter, (const tw_extra **)((char *)item + row->offset));
}

static bool split_extras(const carrier *state, const tw_extra **baked, const tw_extra **original)
{
    return filter_extras(&(extras_filter){state->fit, true}, baked) &&
           filter_extras(&(extras_filter){state->fit, false}, original);
}

static bool split_all_extras(const carrier *state, const tw_type *type, void *baked, void *original)
{
    return tw_each_owned(type, baked, NULL, filter_extras_of, &(extras_filter){state->fit, true}) &&
           tw_each_owned(type, original, NULL, filter_extras_of,
                         &(extras_filter){state->fit, false});
}

/* Before baking */

static bool find_links(carrier *state, const tw_property *value, tw_fields_note *owner)
{
    for (uint32_t i = 0; value->type == TW_VALUE_LIST && i < value->as.members.count; i++)
        TW_CHECK(find_links(state, value->as.members.items[i], owner));
    if (value->type != TW_VALUE_REFERENCE || !*value->as.reference.iid)
        return true;
    pending_link link = {value, value->as.reference.iid, owner};
    return TW_PUSH(state->scratch, state->links, link);
}

static bool begin_fields(carrier *state, const tw_property_list *baked,
                         const tw_property_list *original, tw_fields_note *note)
{
    for (uint32_t i = 0; i < baked->count; i++) {
        if (baked->items[i]->field)
            TW_CHECK(
                split_all_extras(state, &tw_property_type, baked->items[i], original->items[i]) &&
                find_links(state, baked->items[i], note));
    }
    return tw_note_fields(state->scratch, original, note);
}

tw_picture *tw_picture_of_value(const tw_project *project, const tw_property *property)
{
    if (property->type == TW_VALUE_LIST && property->as.members.count)
        return tw_picture_of_value(project, property->as.members.items[0]);
    if (property->type == TW_VALUE_LIST && property->field && property->field->default_value)
        property = property->field->default_value;
    if (property->type == TW_VALUE_PICTURE)
        return property->as.picture;
    TW_CHECK(property->type == TW_VALUE_STRING && *property->type_name);
    const tw_enum *type = tw_find_enum(project, property->type_name);
    for (uint32_t i = 0; type && i < type->values.count; i++) {
        if (tw_equal(type->values.items[i]->name, property->as.string))
            return type->values.items[i]->picture;
    }
    return NULL;
}

static bool is_same_picture(const tw_picture *a, const tw_picture *b)
{
    return a && b && a->tileset == b->tileset && memcmp(&a->rect, &b->rect, sizeof a->rect) == 0;
}

static int32_t find_picture_field(const tw_project *project, const tw_object *object)
{
    if (!object->picture || is_same_picture(object->picture, object->definition->picture))
        return TW_NO_UID;
    for (uint32_t i = 0; i < object->properties.count; i++) {
        const tw_property *property = object->properties.items[i];
        if (property->field &&
            is_same_picture(object->picture, tw_picture_of_value(project, property)))
            return property->field->uid;
    }
    return TW_NO_UID;
}

static bool begin_object(carrier *state, const tw_map *map, tw_object *baked, tw_object *original)
{
    if (!original->definition)
        return true;
    object_pair *pair = tw_alloc(state->scratch, 1, sizeof *pair);
    TW_CHECK(pair && TW_PUSH(state->scratch, state->objects, pair) &&
             split_extras(state, &baked->extras, &original->extras));
    pair->baked = baked;
    pair->note =
        (tw_object_note){original->iid, original->id, map->uid,
                         find_picture_field(state->original, original), .extras = original->extras};
    return begin_fields(state, &baked->properties, &original->properties, &pair->note.fields);
}

static bool is_background(const tw_layer *layer)
{
    return layer->image && layer->image_fill < TW_FILL_NONE;
}

static bool begin_layers(carrier *state, const map_pair *map, const tw_layer_list *baked,
                         const tw_layer_list *original)
{
    for (uint32_t i = 0; i < baked->count; i++) {
        layer_pair pair = {baked->items[i], original->items[i], &map->flat};
        if (pair.original->definition || is_background(pair.original))
            TW_CHECK(TW_PUSH(state->scratch, state->layers, pair) &&
                     split_extras(state, &pair.baked->extras, &pair.original->extras));
        for (uint32_t k = 0; k < pair.baked->objects.count; k++)
            TW_CHECK(begin_object(state, map->original, pair.baked->objects.items[k],
                                  pair.original->objects.items[k]));
        TW_CHECK(begin_layers(state, map, &pair.baked->layers, &pair.original->layers));
    }
    return true;
}

/* A map is named after its file. `trial` learns which names the writer will give. */
static const char *file_name_of(const carrier *state, tw_outputs *trial, const tw_map *map)
{
    const char *path = trial->path;
    if (tw_fit_holds(state->fit, TW_FEATURE_SEVERAL_MAPS))
        path = tw_companion_path(trial, NULL, map->name, "tmx");
    const char *stem = path ? tw_path_stem(state->scratch, path) : NULL;
    return stem && tw_equal(stem, map->name) ? "" : stem;
}

static bool begin_map(carrier *state, map_pair *pair, const tw_world *world, tw_outputs *trial)
{
    tw_map *map = pair->original;
    TW_CHECK(split_extras(state, &pair->baked->extras, &map->extras) &&
             tw_flat_map(state->scratch, map, &pair->flat));
    pair->note = (tw_map_note){.name = map->name,
                               .file = file_name_of(state, trial, map),
                               .iid = map->iid,
                               .uid = map->uid,
                               .world = world ? world->name : "",
                               .world_x = map->world_x,
                               .world_y = map->world_y,
                               .pixel_width = map->pixel_width,
                               .pixel_height = map->pixel_height,
                               .cell_size = map->cell_width,
                               .extras = map->extras};
    return pair->note.file &&
           begin_fields(state, &pair->baked->properties, &map->properties, &pair->note.fields) &&
           begin_layers(state, pair, &pair->baked->layers, &map->layers);
}

static bool begin_maps(carrier *state)
{
    const tw_project *original = state->original;
    tw_table worlds = {0};
    for (uint32_t i = 0; i < original->worlds.count; i++) {
        tw_world *world = original->worlds.items[i];
        TW_CHECK(world->maps.count ||
                 TW_PUSH(state->scratch, state->note.empty_worlds, world->name));
        for (uint32_t k = 0; k < world->maps.count; k++)
            TW_CHECK(
                tw_table_put_number(state->scratch, &worlds, TW_KEY(world->maps.items[k]), world));
    }
    tw_outputs trial = *state->fit->outputs;
    trial.taken_paths = (tw_table){0};
    state->maps = tw_alloc(state->scratch, original->maps.count, sizeof *state->maps);
    TW_CHECK(state->maps);
    for (uint32_t i = 0; i < original->maps.count; i++) {
        map_pair *pair = &state->maps[i];
        pair->baked = state->fit->project->maps.items[i];
        pair->original = original->maps.items[i];
        TW_CHECK(
            begin_map(state, pair, tw_table_get_number(&worlds, TW_KEY(pair->original)), &trial));
    }
    return true;
}

/* What the project's note holds: all that has a uid. */
static bool pick_defined_part(tw_arena *arena, const tw_project *project, tw_project *part)
{
    *part = (tw_project){project->name,
                         project->iid,
                         .format = "",
                         .worlds = project->worlds,
                         .layer_defs = project->layer_defs,
                         .map_fields = project->map_fields,
                         .next_uid = project->next_uid,
                         .extras = project->extras};
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        TW_CHECK(tileset->uid == TW_NO_UID || TW_PUSH(arena, part->tilesets, tileset));
    }
    for (uint32_t i = 0; i < project->enums.count; i++) {
        tw_enum *type = project->enums.items[i];
        TW_CHECK(type->uid == TW_NO_UID || TW_PUSH(arena, part->enums, type));
    }
    for (uint32_t i = 0; i < project->classes.count; i++) {
        tw_class *type = project->classes.items[i];
        TW_CHECK(type->uid == TW_NO_UID || TW_PUSH(arena, part->classes, type));
    }
    return true;
}

static bool begin_project(carrier *state)
{
    tw_project baked;
    tw_project *part = &state->note.project;
    TW_CHECK(pick_defined_part(state->scratch, state->fit->project, &baked) &&
             pick_defined_part(state->scratch, state->original, part) &&
             split_all_extras(state, &tw_project_type, &baked, part));
    state->fit->project->extras = baked.extras;
    for (uint32_t i = 0; i < baked.tilesets.count; i++) {
        tw_tileset *original = part->tilesets.items[i];
        TW_CHECK(
            tw_note_sheet(state->fit, baked.tilesets.items[i], TW_SHEET_WHOLE, original->uid) &&
            tw_table_put_number(state->scratch, &state->book.tilesets, (uint32_t)original->uid,
                                original));
    }
    return begin_maps(state);
}

/* After baking */

static const char *stand_in_name(const tw_image *shown, const tw_image *original)
{
    return shown && original && !tw_equal(shown->path, original->path) ? tw_path_name(shown->path)
                                                                       : "";
}

static bool finish_tileset(carrier *state, tw_tileset *tileset)
{
    tw_sheet *sheet = tw_table_get_number(&state->baking->sheets, TW_KEY(tileset));
    if (!sheet)
        return true;
    tw_sheet_note *note = &sheet->note;
    if (note->role <= TW_SHEET_EDGES)
        sheet->original = tw_table_get_number(&state->book.tilesets, (uint32_t)note->uid);
    if (note->role == TW_SHEET_WHOLE && sheet->original) {
        note->columns = tileset->columns;
        note->tile_count = tileset->tile_count;
        note->stand_in = stand_in_name(tileset->image, sheet->original->image);
    }
    return tw_put_note(&state->book, &tw_sheet_note_type, note, &tileset->properties);
}

static tw_layer_note describe_look(tw_layer_role role, const tw_layer *baked,
                                   const tw_layer *original)
{
    tw_layer_note note;
    tw_record_reset(&tw_layer_note_type, &note);
    note.role = role;
    note.id = baked->id;
    note.definition_uid = original->definition ? original->definition->uid : 0;
    note.shift =
        (tw_point){baked->offset.x - original->offset.x, baked->offset.y - original->offset.y};
    note.fade = baked->opacity > 0 ? baked->opacity / original->opacity : 1;
    return note;
}

static bool print_and_lock(const carrier *state, tw_arena *work, const layer_pair *pair,
                           tw_layer *baked, tw_layer_note *note)
{
    tw_shown shown = {work, &state->baking->sheets, pair->original};
    baked->is_locked = true;
    for (uint32_t i = 0; i < baked->layers.count; i++)
        baked->layers.items[i]->is_locked = true;
    return tw_list_shown(&shown, baked, note->shift) && tw_make_print(&shown, &note->print);
}

static bool describe_cells(carrier *state, tw_arena *work, const layer_pair *pair,
                           tw_layer_note *note)
{
    const tw_layer *original = pair->original;
    TW_CHECK(tw_make_patch(state->fit->job, work, pair->flat, original, &note->patch));
    if (original->definition->is_automatic)
        return print_and_lock(state, work, pair, pair->baked, note);
    tw_shown shown = {work, &state->baking->sheets, original};
    TW_CHECK(tw_list_shown(&shown, pair->baked, note->shift) &&
             (original->kind == TW_LAYER_VALUES || tw_take_rule_tiles(&shown)) &&
             tw_find_unseen(&shown, &note->unseen));

    tw_layer *tiles = tw_table_get_number(&state->baking->rule_tiles, TW_KEY(pair->baked));
    note->has_rule_tiles_layer = tiles != NULL;
    note->was_hidden_by_baking = original->is_visible && !pair->baked->is_visible;
    if (!tiles)
        return true;
    tw_layer_note tiles_note = describe_look(TW_ROLE_RULE_TILES, tiles, original);
    return print_and_lock(state, work, pair, tiles, &tiles_note) &&
           tw_put_note(&state->book, &tw_layer_note_type, &tiles_note, &tiles->properties);
}

static bool finish_layer(carrier *state, const layer_pair *pair)
{
    const tw_layer *original = pair->original;
    const tw_layer_def *definition = original->definition;
    tw_layer_note note =
        describe_look(definition ? TW_ROLE_LAYER : TW_ROLE_BACKGROUND, pair->baked, original);
    note.extras = original->extras;
    note.iid = original->iid;
    note.seed = original->seed;
    note.optional_rules = original->optional_rules;
    if (definition) {
        note.tileset = original->tileset == definition->tileset ? NULL : original->tileset;
    } else {
        note.image = original->image;
        note.image_fill = original->image_fill;
        note.image_pivot = original->image_pivot;
        note.stand_in = stand_in_name(pair->baked->image, original->image);
    }
    tw_arena work = tw_arena_make(&state->scratch->allocator);
    bool succeeded =
        (original->kind > TW_LAYER_VALUES || describe_cells(state, &work, pair, &note)) &&
        tw_put_note(&state->book, &tw_layer_note_type, &note, &pair->baked->properties);
    tw_arena_free(&work);
    return succeeded;
}

static bool finish_objects(carrier *state)
{
    for (uint32_t i = 0; i < state->links.count; i++) {
        const pending_link *link = &state->links.items[i];
        if (link->baked->type == TW_VALUE_STRING && !tw_equal(link->baked->as.string, link->iid))
            TW_CHECK(TW_PUSH(state->scratch, link->owner->links,
                             ((tw_link_note){link->baked->as.string, link->iid})));
    }
    for (uint32_t i = 0; i < state->objects.count; i++) {
        object_pair *pair = state->objects.items[i];
        TW_CHECK(
            tw_put_note(&state->book, &tw_object_note_type, &pair->note, &pair->baked->properties));
    }
    return true;
}

/* Baking appends to the lists of types, if it does not empty them. */
static bool list_made_types(carrier *state)
{
    const tw_project *baked = state->fit->project;
    tw_string_list *names = &state->note.made_types;
    for (uint32_t i = state->original->enums.count; i < baked->enums.count; i++)
        TW_CHECK(TW_PUSH(state->scratch, *names, baked->enums.items[i]->name));
    for (uint32_t i = state->original->classes.count; i < baked->classes.count; i++)
        TW_CHECK(TW_PUSH(state->scratch, *names, baked->classes.items[i]->name));
    return true;
}

static bool finish_project(carrier *state)
{
    tw_fit *fit = state->fit;
    tw_tileset *holder =
        tw_add_baked_tileset(fit, TW_PROJECT_CARRIER, tw_take_uid(fit->project), 1, 1);
    tw_property *base =
        holder ? tw_append_property(fit, &holder->properties, TW_BASE_PROPERTY, TW_VALUE_FILE) : 0;
    TW_CHECK(base && list_made_types(state) &&
             tw_put_note(&state->book, &tw_project_note_type, &state->note, &holder->properties));
    base->as.string = state->book.base;
    for (uint32_t i = 0; i < fit->project->maps.count; i++) {
        map_pair *pair = &state->maps[i];
        pair->note.shown_width = pair->baked->pixel_width;
        pair->note.shown_height = pair->baked->pixel_height;
        TW_CHECK(
            tw_put_note(&state->book, &tw_map_note_type, &pair->note, &pair->baked->properties) &&
            tw_map_use_tileset(fit->arena, pair->baked, holder));
    }
    tw_report(fit->job, TW_NOTE_CARRIED, TW_FEATURE_DEFINITIONS, "the project", 1,
              "definitions, rules, iids and editor settings, in \"" TW_NOTE_PROPERTY
              "\" properties");
    return true;
}

static bool finish(carrier *state)
{
    const tw_project *baked = state->fit->project;
    for (uint32_t i = 0; i < baked->tilesets.count; i++)
        TW_CHECK(finish_tileset(state, baked->tilesets.items[i]));
    for (uint32_t i = 0; i < state->layers.count; i++)
        TW_CHECK(finish_layer(state, &state->layers.items[i]));
    return finish_objects(state) && finish_project(state);
}

bool tw_carry_definitions(tw_baking *baking, bool (*bake)(tw_fit *fit))
{
    tw_fit *fit = &baking->fit;
    carrier state = {baking, fit, &fit->job->scratch,
                     tw_project_copy(fit->project, fit->job->options.allocator),
                     .book = {fit->job, fit->arena, fit->outputs->path}};
    bool succeeded = state.original && begin_project(&state) && bake(fit) && finish(&state);
    tw_project_free(state.original);
    return succeeded;
}
