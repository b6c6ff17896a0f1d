#include "common/xml/write.h"
#include "base/text.h"
#include "model/validate.h"
#include "rpgxml/rpgxml.h"

/* The editor indents by two spaces. Doing the same keeps changes small in version control. */
static void begin(tw_xml_out *out, const char *name)
{
    tw_xml_begin(out, name);
    out->depth++;
}

static void end(tw_xml_out *out, const char *name)
{
    out->depth--;
    tw_xml_end(out, name);
}

static void put_text(tw_xml_out *out, const char *name, const char *text)
{
    begin(out, name);
    tw_xml_put_text(out, text);
    end(out, name);
}

static void put_int(tw_xml_out *out, const char *name, int32_t value)
{
    char text[TW_NUMBER_SIZE];
    tw_format_int(text, value);
    put_text(out, name, text);
}

static void put_layer(tw_xml_out *out, const tw_rpg_layer *layer)
{
    begin(out, "TileLayer");
    begin(out, "Tiles");
    for (uint32_t i = 0; i < layer->runs.count; i++)
        put_int(out, "int", layer->runs.items[i]);
    end(out, "Tiles");
    for (const tw_attribute *field = tw_rpg_layer_fields; tw_is_row(field); field++) {
        char room[TW_NUMBER_SIZE];
        put_text(out, field->name, tw_scalar_text(layer, field, room));
    }
    end(out, "TileLayer");
}

static void put_tree(tw_xml_out *out, const tw_rpg_tree *tree)
{
    tw_put(out->stream, "<?xml version=\"1.0\"?>");
    begin(out, TW_RPGXML_ROOT);
    tw_xml_put_attribute(out, "xmlns:xsd", "http://www.w3.org/2001/XMLSchema");
    tw_xml_put_attribute(out, "xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance");
    begin(out, "Metadata");
    put_text(out, "version", tree->version);
    put_text(out, "compressedTileData", "true");
    end(out, "Metadata");
    put_int(out, "TileMapWidth", tree->width);
    put_int(out, "TileMapHeight", tree->height);
    begin(out, "TileData");
    for (uint32_t i = 0; i < tree->layers.count; i++)
        put_layer(out, tree->layers.items[i]);
    end(out, "TileData");
    end(out, TW_RPGXML_ROOT);
}

bool tw_rpgxml_write(tw_writer *writer)
{
    const tw_map *map = writer->project->maps.items[0];
    tw_rpg_tree tree;
    TW_CHECK(tw_rpgxml_make_tree(writer, map, &tree));
    tw_xml_out out = {tw_output_open_text(writer->outputs, writer->outputs->path)};
    TW_CHECK(out.stream);
    put_tree(&out, &tree);
    tw_report(writer->job, TW_NOTE_LOST, TW_FEATURE_ANY_TEXT, tw_place_name(writer->job, map, NULL),
              out.replaced, "control characters in text");
    return tw_output_close(writer->outputs);
}
