/* The editor's brushes as the model's. An entry of a brush is a whole word, so it may be empty, be
 * turned or name another brush, which is more than tw_brush_make takes. */
#include "brush/mask.h"
#include "unity/tileset.h"

/* The bits of m_autotilingMode. */
enum {
    JOINS_SELF = 1,
    JOINS_OTHERS = 2,
    JOINS_GROUPS = 4,
    JOINS_EMPTY = 8,
    JOINS_OUTSIDE = 16,
    SHUNS_BRUSHES = 32
};

enum {
    GROUP_COUNT = 32,
    ROAD_ENTRIES = 16,
    MOST_ENTRIES = 49
};

/* For each tile of a kind's block, its entry. A carpet's inner corners follow its other 16. */
static const uint8_t a2x2_entries[] = {2, 3, 0, 1};
static const uint8_t carpet_entries[] = {6, 14, 12, 18, 19, 7, 15, 13, 16, 17, 3, 11, 9};

static const struct {
    const char *script, *kind;
} scripts[] = {
    {"5656c5e200a31c945b469abda4211525", "random"},
    {"8a8e407e6aafc3440a04af21fd9b7ff1", "16-tile"},
    {"84c1de61e39cb5d488fe0684e723aceb", "carpet"},
    {"c1b0bc9a66960e14b82805b45d9c4863", "47-tile"},
    {"a6216f3c0399da747bf3321b72a16e0f", "a2x2"},
    {"3539b2508428d264e86f4d5d56055574", "animated"},
};

static const tw_attribute brush_fields[] = {
    {"m_autotilingMode", TW_KIND_INT, offsetof(tw_unity_brush, mode)},
    {"m_group", TW_KIND_UINT, offsetof(tw_unity_brush, group)},
    {"AnimFPS", TW_KIND_DOUBLE, offsetof(tw_unity_brush, rate)},
    {"LoopFrameDelay", TW_KIND_DOUBLE, offsetof(tw_unity_brush, last_frame_delay)},
    {"AnimDelay", TW_KIND_DOUBLE, offsetof(tw_unity_brush, stagger)},
    TW_END_OF_ROWS,
};

typedef TW_LIST(tw_unity_brush *) brush_list;

tw_unity_brush *tw_unity_brush_of(const tw_unity_tileset *tileset, tw_cell word)
{
    int32_t id = tw_cell_brush_id(word);
    return id > 0 ? tw_table_get_number(&tileset->brushes, (uint64_t)id) : NULL;
}

static bool joins_group(const tw_unity_tileset *tileset, const tw_unity_brush *brush,
                        uint32_t group)
{
    if (brush->mode & JOINS_GROUPS && brush->group < tileset->group_matrix.count)
        return group < GROUP_COUNT &&
               (uint32_t)tileset->group_matrix.items[brush->group] >> group & 1;
    return false;
}

static bool joins_brush(const tw_unity_tileset *tileset, const tw_unity_brush *brush,
                        const tw_unity_brush *other)
{
    if (other == brush)
        return brush->mode & JOINS_SELF || joins_group(tileset, brush, other->group);
    return !(brush->mode & SHUNS_BRUSHES) &&
           (brush->mode & JOINS_OTHERS || joins_group(tileset, brush, other->group));
}

bool tw_unity_joins(const tw_unity_tileset *tileset, const tw_unity_brush *brush, tw_cell word)
{
    const tw_unity_brush *other = tw_unity_brush_of(tileset, word);
    if (other)
        return joins_brush(tileset, brush, other);
    if (tw_cell_tile_id(word) == TW_TILE_UNCHOSEN)
        return brush->mode & JOINS_EMPTY;
    const tw_unity_tile *tile = tw_unity_tile_of(tileset, word);
    return brush->mode & JOINS_OTHERS || joins_group(tileset, brush, tile ? tile->group : 0);
}

/* The model's brushes join all plain tiles or none, so the default group speaks for them. */
static bool set_joins(tw_unity_tileset *tileset, const tw_unity_brush *brush, brush_list all)
{
    tw_brush *model = brush->model;
    bool joins_all = brush->mode & JOINS_OTHERS && !(brush->mode & SHUNS_BRUSHES);
    model->joins =
        (joins_brush(tileset, brush, brush) ? TW_JOIN_SAME : 0U) |
        (brush->mode & JOINS_OUTSIDE ? TW_JOIN_EDGE : 0U) |
        (brush->mode & JOINS_EMPTY ? TW_JOIN_EMPTY : 0U) |
        (brush->mode & JOINS_OTHERS || joins_group(tileset, brush, 0) ? TW_JOIN_TILES : 0U) |
        (joins_all ? TW_JOIN_BRUSHES : 0U);
    for (uint32_t i = 0; !joins_all && i < all.count; i++) {
        if (all.items[i] != brush && joins_brush(tileset, brush, all.items[i]))
            TW_CHECK(TW_PUSH(tileset->reader->arena, model->joined_brushes,
                             (int32_t)all.items[i]->model->id));
    }
    return true;
}

static bool add_choice(tw_unity_tileset *tileset, tw_unity_brush *brush, tw_brush_shape *shape,
                       tw_cell word, double weight)
{
    tw_unity_brush *inner = tw_unity_brush_of(tileset, word);
    tw_brush_choice choice = {tw_unity_plain_tile(tileset, word), .weight = weight};
    if (inner && inner != brush)
        choice = (tw_brush_choice){{.flags = tw_cell_orientation(word)}, inner->model->id, weight};
    if (inner && inner->frames.count)
        TW_CHECK(tw_table_put_number(&tileset->reader->job->scratch, &brush->animated_tiles,
                                     tw_cell_tile_id(inner->frames.items[0].word), inner));
    return shape && TW_PUSH(tileset->reader->arena, shape->choices, choice);
}

static bool add_made_shape(tw_arena *arena, tw_brush *model, tw_tile_ref tile)
{
    tw_brush_shape *shape = tw_brush_add_shape(arena, model);
    return shape && TW_PUSH(arena, shape->choices, ((tw_brush_choice){tile, .weight = 1}));
}

static bool add_random_shape(tw_unity_tileset *tileset, tw_unity_brush *brush)
{
    typedef struct {
        tw_cell word;
        double weight;
    } entry;
    static const tw_attribute entry_fields[] = {
        {"tileData", TW_KIND_UINT, offsetof(entry, word), .flags = TW_IS_REQUIRED},
        {"probabilityFactor", TW_KIND_DOUBLE, offsetof(entry, weight)},
        TW_END_OF_ROWS,
    };
    static const tw_attribute mask_fields[] = {{"RandomizeFlagMask", TW_KIND_INT64},
                                               TW_END_OF_ROWS};

    tw_job *job = tileset->reader->job;
    tw_brush_shape *shape = tw_brush_add_shape(tileset->reader->arena, brush->model);
    tw_yaml_list entries = tw_yaml_items(brush->fields, "RandomTileList");
    tw_int_list old_words;
    int64_t mask = 0;
    TW_CHECK(shape && tw_yaml_read(job, brush->fields, mask_fields, &mask) &&
             tw_unity_integers(job, tw_yaml_get(brush->fields, "RandomTiles"), &old_words));
    brush->model->random_flags = (uint32_t)mask & TW_ORIENTATION_BITS;
    for (uint32_t i = 0; i < entries.count; i++) {
        entry read = {.weight = 1};
        TW_CHECK(tw_yaml_read(job, entries.items[i], entry_fields, &read) &&
                 add_choice(tileset, brush, shape, read.word, read.weight));
    }
    for (uint32_t i = 0; entries.count == 0 && i < old_words.count; i++)
        TW_CHECK(add_choice(tileset, brush, shape, (tw_cell)old_words.items[i], 1));
    return true;
}

static bool read_entries(tw_job *job, const tw_unity_brush *brush, tw_cell entries[MOST_ENTRIES])
{
    tw_int_list words;
    tw_int_list corners;
    TW_CHECK(tw_unity_integers(job, tw_yaml_get(brush->fields, "TileIds"), &words) &&
             tw_unity_integers(job, tw_yaml_get(brush->fields, "InteriorCornerTileIds"), &corners));
    for (uint32_t i = 0; i < MOST_ENTRIES; i++) {
        entries[i] = i < words.count ? (tw_cell)words.items[i] : TW_CELL_EMPTY;
        if (i - ROAD_ENTRIES < corners.count)
            entries[i] = (tw_cell)corners.items[i - ROAD_ENTRIES];
    }
    return true;
}

/* The entry that the editor stores in a cell of quarters, which gives the cell its collider. */
static uint32_t stored_entry(const tw_brush_kind *kind, uint32_t shape)
{
    if (!kind->find_piece)
        return 0;
    uint8_t mask = tw_mask_from_clockwise(kind->order->masks[shape]);
    return tw_kind_shape(tw_find_brush_kind("16-tile"), mask);
}

static bool add_shape(tw_unity_tileset *tileset, tw_unity_brush *brush, const tw_cell *entries,
                      uint32_t shape)
{
    const tw_brush_kind *kind = brush->kind;
    tw_arena *arena = tileset->reader->arena;
    tw_quarters quarters = tw_kind_quarters(kind, shape);
    uint32_t indexes[4];
    tw_cell words[4];
    bool is_whole = true;
    for (unsigned i = 0; i < 4; i++) {
        indexes[i] = quarters.pieces[i].y / 2U * kind->width + quarters.pieces[i].x / 2U;
        if (tw_kind_has_quarters(kind))
            indexes[i] = (kind->find_piece ? carpet_entries : a2x2_entries)[indexes[i]];
        words[i] = entries[indexes[i]];
        is_whole &= indexes[i] == indexes[0];
    }
    if (is_whole)
        return add_choice(tileset, brush, tw_brush_add_shape(arena, brush->model), words[0], 1);
    tw_tile_ref tile;
    brush->composed_shapes |= UINT64_C(1) << shape;
    return tw_unity_compose(tileset, words, 4, entries[stored_entry(kind, shape)], &tile) &&
           add_made_shape(arena, brush->model, tile);
}

static bool add_shapes(tw_unity_tileset *tileset, tw_unity_brush *brush)
{
    if (brush->kind->is_random)
        return add_random_shape(tileset, brush);
    if (brush->kind->frame_count)
        return add_made_shape(tileset->reader->arena, brush->model, brush->animated);
    tw_cell entries[MOST_ENTRIES];
    TW_CHECK(read_entries(tileset->reader->job, brush, entries));
    for (uint32_t shape = 0; shape < brush->kind->order->count; shape++)
        TW_CHECK(add_shape(tileset, brush, entries, shape));
    return true;
}

static bool read_animation(tw_unity_tileset *tileset, tw_unity_brush *brush, uint32_t id)
{
    static const tw_attribute frame_fields[] = {
        {"tileId", TW_KIND_UINT, offsetof(tw_unity_frame, word), .flags = TW_IS_REQUIRED},
        {"UVOffset.x", TW_KIND_DOUBLE, offsetof(tw_unity_frame, shift.x)},
        {"UVOffset.y", TW_KIND_DOUBLE, offsetof(tw_unity_frame, shift.y)},
        TW_END_OF_ROWS,
    };
    tw_job *job = tileset->reader->job;
    tw_yaml_list frames = tw_yaml_items(brush->fields, "AnimFrames");
    if (frames.count > TW_MOST_FRAMES)
        return tw_yaml_fail(job, brush->fields, "has more than 256 frames");
    for (uint32_t i = 0; i < frames.count; i++) {
        tw_unity_frame frame = {0};
        TW_CHECK(tw_yaml_read(job, frames.items[i], frame_fields, &frame) &&
                 TW_PUSH(&job->scratch, brush->frames, frame));
    }
    tw_warn(job, TW_WARNING_ODD_VALUE, tileset->path, brush->stagger != 0,
            "the cells of brush \"%s\" all play in step, without its AnimDelay",
            brush->model->name);
    tw_cell word = tw_cell_pack(0, id, 0);
    return !brush->frames.count ||
           tw_unity_compose(tileset, &word, 1, brush->frames.items[0].word, &brush->animated);
}

static tw_brush *add_model(tw_unity_tileset *tileset, const tw_unity_brush *brush)
{
    tw_reader *reader = tileset->reader;
    tw_brush *model = TW_NEW(reader->arena, tw_brush);
    TW_CHECK(model && TW_RESERVE(reader->arena, model->table, TW_MASK_COUNT));
    model->id = tw_free_brush_id(reader->project);
    TW_CHECK(model->id || tw_fail(reader->job, TW_ERROR_LIMIT,
                                  "a project can have at most %d brushes", TW_MOST_BRUSHES));
    model->name = tw_copy_string(reader->arena, tw_yaml_text(brush->fields, "m_Name"));
    model->kind = brush->kind->name;
    for (unsigned mask = 0; mask < TW_MASK_COUNT; mask++)
        model->table.items[model->table.count++] = tw_kind_shape(brush->kind, (uint8_t)mask);
    TW_CHECK(model->name && tw_unity_add_parameters(tileset, tw_yaml_get(brush->fields, "Params"),
                                                    &model->properties));
    return TW_PUSH(reader->arena, reader->project->brushes, model) ? model : NULL;
}

/* A brush that is missing, or has a script of the project's own, is left out. */
static bool open_brush(tw_unity_tileset *tileset, const tw_yaml *listed, brush_list *all)
{
    static const tw_attribute id_fields[] = {{"Id", TW_KIND_UINT, .flags = TW_IS_REQUIRED},
                                             TW_END_OF_ROWS};
    tw_job *job = tileset->reader->job;
    uint32_t id = 0;
    const char *guid = tw_yaml_text(listed, "BrushAsset.guid");
    const tw_unity_file *file = tw_unity_load(tileset->assets, guid);
    TW_CHECK(file && tw_yaml_read(job, listed, id_fields, &id));
    for (size_t i = 0; i < TW_COUNT_OF(scripts); i++) {
        tw_unity_document *document = tw_unity_find_script(file, scripts[i].script);
        if (!document || tw_table_get_number(&tileset->brushes, id))
            continue;
        tw_unity_brush *brush = tw_alloc(&job->scratch, 1, sizeof *brush);
        TW_CHECK(brush);
        *brush = (tw_unity_brush){NULL, tw_find_brush_kind(scripts[i].kind),
                                  tw_unity_fields(job, document), JOINS_SELF};
        TW_CHECK(brush->fields && tw_yaml_read(job, brush->fields, brush_fields, brush));
        brush->model = add_model(tileset, brush);
        TW_CHECK(brush->model && TW_PUSH(&job->scratch, *all, brush) &&
                 tw_table_put_number(&job->scratch, &tileset->brushes, id, brush));
        TW_CHECK(!brush->kind->frame_count || read_animation(tileset, brush, id));
    }
    if (*guid && !tw_table_get_number(&tileset->brushes, id))
        tw_warn(job, TW_WARNING_BROKEN_REFERENCE, tileset->path, 1,
                "brushes that are missing, binary or of an unknown kind are left out");
    return true;
}

bool tw_unity_read_brushes(tw_unity_tileset *tileset, const tw_yaml *fields)
{
    TW_CHECK(tw_unity_integers(tileset->reader->job,
                               tw_yaml_get(fields, "m_brushGroupAutotilingMatrix"),
                               &tileset->group_matrix));
    brush_list all = {0};
    tw_yaml_list listed = tw_yaml_items(fields, "m_brushes");
    for (uint32_t i = 0; i < listed.count; i++)
        TW_CHECK(open_brush(tileset, listed.items[i], &all));
    /* Only now, as brushes may name each other in any order. */
    for (uint32_t i = 0; i < all.count; i++)
        TW_CHECK(add_shapes(tileset, all.items[i]) && set_joins(tileset, all.items[i], all));
    return true;
}
