/* Tells the rule maps of Tiled's Automapping from levels. The names of their layers show that as
 * well as a rules.txt does, which may have any name and lie outside the folder. */
#include <tileweave/tileweave.h>

#include "base/path.h"
#include "base/text.h"
#include "io/replacement.h"
#include "model/walk.h"
#include "tiled/read/read.h"

/* In either syntax, a layer's name follows a quotation mark. */
static bool may_have_input_layer(const tw_buffer *text)
{
    for (const char *at = text->bytes; (at = strpbrk(at, "\"'")) != NULL;)
        if (tw_starts_with_any_case(++at, "input"))
            return true;
    return false;
}

/* As in "input_Ground", "inputnot_Ground" and "output2_Walls". */
static bool is_rule_layer(const tw_layer *layer, const char *role)
{
    return tw_starts_with_any_case(layer->name, role) && strchr(layer->name, '_');
}

/* A level may well have an "input_pads", but it is mostly made of other layers. */
static bool has_rule_layers(const tw_map *map)
{
    size_t inputs = 0;
    size_t outputs = 0;
    size_t others = 0;
    for (tw_walk at = {0}; tw_next_layer(map, &at);) {
        if (is_rule_layer(at.layer, "input"))
            inputs++;
        else if (is_rule_layer(at.layer, "output"))
            outputs++;
        else if (at.layer->kind == TW_LAYER_TILES)
            others += !tw_starts_with_any_case(at.layer->name, "regions") &&
                      !tw_starts_with_any_case(at.layer->name, "//");
    }
    return inputs && outputs && others < inputs + outputs;
}

/* It is loaded apart, so that its tilesets and warnings do not become the project's. */
bool tw_tiled_is_rule_map(const tw_input *input, bool *is_rule_map)
{
    *is_rule_map = false;
    if (!may_have_input_layer(&input->held))
        return true;
    tw_options options = tw_plain_options(input->job);
    tw_error error;
    tw_project *project = tw_load_file(input->path, &options, &error);
    *is_rule_map = project && project->maps.count && has_rule_layers(project->maps.items[0]);
    tw_project_free(project);
    return tw_pass_on_stop(input->job, &error);
}
