#include "unity/rpg_map.h"

#include "common/rpg/editor_art.h"
#include "common/rpg/tree.h"

static const tw_attribute tree_fields[] = {
    {"Data.Metadata.version", TW_KIND_STRING, offsetof(tw_rpg_tree, version)},
    {"Data.TileMapWidth", TW_KIND_INT, offsetof(tw_rpg_tree, width), .flags = TW_IS_REQUIRED},
    {"Data.TileMapHeight", TW_KIND_INT, offsetof(tw_rpg_tree, height), .flags = TW_IS_REQUIRED},
    TW_END_OF_ROWS,
};

static bool read_layer(tw_job *job, const tw_yaml *node, tw_rpg_tree *tree)
{
    tw_rpg_layer *layer = tw_rpg_add_layer(&job->scratch, tree);
    TW_CHECK(layer && tw_unity_integers(job, tw_yaml_get(node, "Tiles"), &layer->runs));
    for (const tw_attribute *field = tw_rpg_layer_fields; tw_is_row(field); field++)
        layer->has_fields |= tw_yaml_get(node, field->name) != NULL;
    return tw_yaml_read(job, node, tw_rpg_layer_fields, layer);
}

bool tw_unity_read_rpg_map(tw_reader *reader, tw_unity_document *document)
{
    const tw_yaml *fields = tw_unity_fields(reader->job, document);
    tw_rpg_tree tree = {0};
    TW_CHECK(fields && tw_yaml_read(reader->job, fields, tree_fields, &tree));
    tw_yaml_list layers = tw_yaml_items(fields, "Data.TileData");
    for (uint32_t i = 0; i < layers.count; i++)
        TW_CHECK(read_layer(reader->job, layers.items[i], &tree));
    tw_rpg_art *art = tw_rpg_editor_art(reader);
    return art && tw_rpg_add_map(reader, art, &tree);
}
