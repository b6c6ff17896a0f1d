/* Holds the table of docs/formats.md to what conversions really report. */
#include "samples.h"

#include <stdio.h>
#include <string.h>

#include "building.h"
#include "config.h"
#include "model/features.h"

/* Of the last save's notes about a feature, or about any for TW_FEATURE_NONE. */
static const char *reported_outcome(tw_feature feature)
{
    static const char *const words[] = {
        "",     "baked",       "carried",       "baked, carried",
        "lost", "baked, lost", "carried, lost", "baked, carried, lost"};
    return words[(reported(TW_NOTE_BAKED, feature) ? 1 : 0) +
                 (reported(TW_NOTE_CARRIED, feature) ? 2 : 0) +
                 (reported(TW_NOTE_LOST, feature) ? 4 : 0)];
}

static const char *outcome(const tw_project *project, tw_feature feature, const tw_format *format)
{
    char path[96];
    snprintf(path, sizeof path, "%s/%s/Plain.%s", tw_feature_name(feature), format->name,
             format->extensions[0]);
    tw_options options = TW_OPTIONS_INIT;
    if (!tw_format_holds(format, TW_FEATURE_SEVERAL_MAPS) && project->maps.count > 1) {
        save_error(project, path, NULL, TW_ERROR_ARGUMENT);
        if (feature == TW_FEATURE_SEVERAL_MAPS)
            return "refused";
        options.level = project->maps.items[0]->name;
    }
    /* Godot needs a project around the scene and its art. */
    write_file("project.godot", "");
    options.bundle = format == tw_find_format("godot");
    save_with(project, path, &options);
    if (*reported_outcome(feature))
        return reported_outcome(feature);
    if (tw_format_holds(format, feature))
        return "native";

    /* A note may cover a feature along with a wider one, as that on objects covers their shapes. */
    if (reported(TW_NOTE_LOST, TW_FEATURE_NONE))
        return "lost";
    if (reported(TW_NOTE_CARRIED, TW_FEATURE_NONE))
        return "carried";
    if (reported(TW_NOTE_BAKED, TW_FEATURE_NONE))
        return "baked";
    if (!format->read || options.bundle)
        return "not needed";
    return *differences(project, load(path)) ? "changed without a note" : "carried";
}

static char table[16384];

static void put(const char *text, const char *after)
{
    size_t used = strlen(table);
    snprintf(table + used, sizeof table - used, "%s%s", text, after);
}

static void put_row(tw_feature feature)
{
    const tw_project *project = feature == TW_FEATURE_NONE ? NULL : project_with(feature);
    /* A depth is baked into a property, which would hide what becomes of the layout. */
    if (feature == TW_FEATURE_WORLD_LAYOUTS)
        project->maps.items[0]->world_depth = 0;
    const tw_format *format = NULL;
    put("| ", project ? tw_feature_text(feature) : "Feature");
    for (size_t i = 0; (format = tw_format_at(i)) != NULL; i++) {
        if (format->write)
            put(" | ", project ? outcome(project, feature, format) : format->name);
    }
    put(" |", "\n");
    for (size_t i = 0; !project && (format = tw_format_at(i)) != NULL; i++)
        put(format->write ? "|---" : "", tw_format_at(i + 1) ? "" : "|---|\n");
}

static void the_table_says_what_becomes_of_each_feature(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    for (int feature = TW_FEATURE_NONE; feature < TW_FEATURE_COUNT; feature++)
        put_row((tw_feature)feature);
    if (!strstr(read_file(fixture("../docs/formats.md"), NULL), table)) {
        printf("%s", table);
        fflush(stdout);
        fail_msg("docs/formats.md lacks the table above");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_table_says_what_becomes_of_each_feature)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
