/* Every flag of every command, and how their values are read. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "task.h"

static char *parse_switch(const char *value, void *field)
{
    (void)value;
    *(bool *)field = true;
    return NULL;
}

static char *parse_text(const char *value, void *field)
{
    *(const char **)field = value;
    return *value ? NULL : tw_cli_copy("a value");
}

static char *parse_none(const char *value, void *field)
{
    (void)value;
    *(const char **)field = "";
    return NULL;
}

static char *parse_folder(const char *value, void *field)
{
    *(const char **)field = value;
    return tw_cli_is_folder(value) ? NULL : tw_cli_copy("a folder");
}

static char *parse_within(const char *value, uint64_t least, uint64_t most, uint64_t *number)
{
    errno = 0;
    *number = strtoull(value, NULL, 10);
    if (!*value || value[strspn(value, "0123456789")] || *number < least)
        return tw_cli_copy(least ? "a whole number above 0" : "a whole number");
    if (errno || *number > most)
        return tw_cli_format("a number up to %llu", (unsigned long long)most);
    return NULL;
}

static char *parse_uint64(const char *value, void *field)
{
    return parse_within(value, 1, INT64_MAX, field);
}

static char *parse_seed(const char *value, void *field)
{
    return parse_within(value, 0, UINT64_MAX, field);
}

static char *parse_32_bits(const char *value, uint32_t least, uint32_t most, void *field)
{
    uint64_t number;
    char *expected = parse_within(value, least, most, &number);
    *(uint32_t *)field = (uint32_t)number;
    return expected;
}

static char *parse_uint32(const char *value, void *field)
{
    return parse_32_bits(value, 1, UINT32_MAX, field);
}

static char *parse_count(const char *value, void *field)
{
    return parse_32_bits(value, 0, UINT32_MAX, field);
}

static char *parse_pixels(const char *value, void *field)
{
    tw_cli_pixels *length = field;
    length->is_given = true;
    return parse_32_bits(value, 0, INT32_MAX, &length->pixels);
}

static char *parse_size(const char *value, void *field)
{
    tw_generator *generator = field;
    char *rest = NULL;
    long long width = strtoll(value, &rest, 10);
    long long height = *rest == 'x' || *rest == 'X' ? strtoll(rest + 1, &rest, 10) : 0;
    if (*rest || width < 1 || height < 1 || width > INT32_MAX || height > INT32_MAX)
        return tw_cli_copy("cells as WIDTHxHEIGHT, such as 64x48");
    generator->width = (int32_t)width;
    generator->height = (int32_t)height;
    return NULL;
}

static char *parse_scale(const char *value, void *field)
{
    char *rest = NULL;
    double scale = *(double *)field = strtod(value, &rest);
    return *rest || !(scale > 0) ? tw_cli_copy("a number above 0, such as 2 or 0.5") : NULL;
}

static char *parse_only(const char *value, void *field)
{
    *(bool *)field = true;
    return strcmp(value, "tiles") == 0 ? NULL : tw_cli_copy("\"tiles\"");
}

static char *parse_pattern(const char *value, void *field)
{
    tw_cli_words *patterns = field;
    PUSH(*patterns, value);
    return *value ? NULL : tw_cli_copy("a name");
}

static char *parse_pair(const char *value, void *field)
{
    tw_cli_words *pairs = field;
    const char *equals = strchr(value, '=');
    PUSH(*pairs, value);
    return equals && equals != value && equals[1] ? NULL : tw_cli_copy("OLD=NEW");
}

static char *parse_class_scene(const char *value, void *field)
{
    char *wanted = parse_pair(value, field);
    bool is_good = !wanted;
    free(wanted);
    return is_good ? NULL : tw_cli_copy("CLASS=SCENE");
}

static tw_feature feature_named(const char *name, size_t length)
{
    for (int feature = 1; *tw_feature_name((tw_feature)feature); feature++) {
        const char *known = tw_feature_name((tw_feature)feature);
        if (strlen(known) == length && strncasecmp(known, name, length) == 0)
            return (tw_feature)feature;
    }
    return TW_FEATURE_NONE;
}

static char *parse_features(const char *value, void *field)
{
    tw_cli_features *features = field;
    do {
        value += strspn(value, " ");
        size_t length = strcspn(value, ", ");
        PUSH(*features, feature_named(value, length));
        if (!features->items[features->count - 1])
            return tw_cli_copy("features as --strict names them, such as \"wang-sets,iids\"");
        value += length;
    } while (*value++);
    return NULL;
}

static char *parse_extrusion(const char *value, void *field)
{
    return parse_32_bits(value, 0, 256, field);
}

static char *choose_on_conflict(tw_on_conflict *field, tw_on_conflict choice)
{
    bool is_free = *field == TW_CONFLICT_DEFAULT || *field == choice;
    *field = choice;
    return is_free ? NULL : tw_cli_copy("no other flag that says what to do with conflicts");
}

static char *parse_ours(const char *value, void *field)
{
    (void)value;
    return choose_on_conflict(field, TW_CONFLICT_OURS);
}

static char *parse_theirs(const char *value, void *field)
{
    (void)value;
    return choose_on_conflict(field, TW_CONFLICT_THEIRS);
}

static char *parse_mark_conflicts(const char *value, void *field)
{
    (void)value;
    return choose_on_conflict(field, TW_CONFLICT_MARK);
}

static bool can_serve(const tw_format *format, bool for_writing)
{
    return format && (for_writing ? format->write != NULL : format->read != NULL);
}

char *tw_cli_format_names(bool for_reading, bool for_writing)
{
    char *names = tw_cli_copy("");
    for (size_t i = 0; tw_format_at(i); i++) {
        if (can_serve(tw_format_at(i), for_writing) && can_serve(tw_format_at(i), !for_reading))
            tw_cli_append(&names, "%s%s", *names ? ", " : "", tw_format_at(i)->name);
    }
    return names;
}

static char *parse_format(const char *value, void *field, bool for_writing)
{
    *(const char **)field = value;
    if (can_serve(tw_find_format(value), for_writing))
        return NULL;
    char *names = tw_cli_format_names(!for_writing, for_writing);
    char *expected = tw_cli_format("one of %s", names);
    free(names);
    return expected;
}

static char *parse_source_format(const char *value, void *field)
{
    return parse_format(value, field, false);
}

static char *parse_target_format(const char *value, void *field)
{
    return parse_format(value, field, true);
}

#define ENCODINGS "csv, base64, zlib, gzip, zstd or xml"

static const char *const encoding_names[] = {
    [TW_ENCODING_CSV] = "csv",   [TW_ENCODING_XML] = "xml",   [TW_ENCODING_BASE64] = "base64",
    [TW_ENCODING_ZLIB] = "zlib", [TW_ENCODING_GZIP] = "gzip", [TW_ENCODING_ZSTD] = "zstd",
};
#define ENCODING_COUNT (sizeof encoding_names / sizeof *encoding_names)

static char *parse_encoding(const char *value, void *field)
{
    for (size_t i = 0; i < ENCODING_COUNT; i++) {
        if (encoding_names[i] && strcmp(value, encoding_names[i]) == 0) {
            *(tw_encoding *)field = (tw_encoding)i;
            return NULL;
        }
    }
    return tw_cli_copy(ENCODINGS);
}

/* "1.12", or "1.12.1" as Tiled's About box shows it. */
static char *parse_tiled_version(const char *value, void *field)
{
    if (strncmp(value, "1.", 2) == 0 && !value[strspn(value, "0123456789.")]) {
        unsigned long minor = strtoul(value + 2, NULL, 10);
        if (minor >= 8 && minor < 100) {
            *(uint32_t *)field = (uint32_t)minor;
            return NULL;
        }
    }
    return tw_cli_copy("a version from 1.8 on, such as 1.12");
}

char *tw_cli_flag_choices(const tw_cli_flag *flag)
{
    char *choices = tw_cli_copy(flag->parse == parse_only ? flag->value_name : "");
    for (size_t i = 0; flag->parse == parse_encoding && i < ENCODING_COUNT; i++) {
        if (encoding_names[i])
            tw_cli_append(&choices, "%s%s", *choices ? " " : "", encoding_names[i]);
    }
    bool takes_format = flag->value_name && strstr(flag->value_name, "FORMAT");
    for (size_t i = 0; takes_format && tw_format_at(i); i++) {
        if (can_serve(tw_format_at(i), flag->parse != parse_source_format))
            tw_cli_append(&choices, "%s%s", *choices ? " " : "", tw_format_at(i)->name);
    }
    return choices;
}

#define AT(field) offsetof(tw_cli_request, field)

const tw_cli_flag tw_cli_flags[] = {
    {"from", "FORMAT", FLAGS_LOADING, parse_source_format, AT(options.from),
     "Read as this format (default: go by the content)"},
    {"to", "FORMAT", FLAGS_WRITING, parse_target_format, AT(options.to),
     "Write this format (default: go by OUT's extension)"},
    {"output", "DIR", FLAGS_CONVERT, parse_text, AT(output_folder),
     "Convert each input on its own, into this folder", 'o'},
    {"output", "OUT", FLAGS_MERGE, parse_text, AT(output_file),
     "Write the result here (default: replace OURS)", 'o'},
    {"path", "FILE", FLAGS_MERGE, parse_text, AT(real_path),
     "Where the file really lives, for its links and format"},
    {"via", "FORMAT,...", FLAGS_ROUNDTRIP, parse_text, AT(via),
     "Go through these in turn (default: the file's own)"},
    {"level", "NAME", FLAGS_LEVEL, parse_text, AT(options.level),
     "Take only the level of this name, iid or path"},
    {"project", "FILE", FLAGS_LOADING, parse_text, AT(options.tiled_project),
     "Take classes from this .tiled-project (default: the nearest)"},
    {"no-project", NULL, FLAGS_LOADING, parse_none, AT(options.tiled_project),
     "Look for no .tiled-project or objecttypes.xml"},
    {"tileset", "PATH", FLAGS_LOADING, parse_text, AT(options.tileset),
     "Art for RPG Map Editor: an atlas, or a folder of sheets"},
    {"tile-size", "N", FLAGS_LOADING, parse_uint32, AT(options.tile_size),
     "The size of a tile in that art, in pixels"},
    {"image", "OLD=NEW", FLAGS_LOADING, parse_pair, AT(images),
     "Use the image NEW in place of OLD; may be repeated"},

    {"size", "WxH", FLAGS_GENERATE, parse_size, AT(generator), "The map's size in cells (64x48)"},
    {"chance", "N", FLAGS_GENERATE, parse_count, AT(generator.chance),
     "The percentage of cells that start alive (48)"},
    {"birth", "N", FLAGS_GENERATE, parse_count, AT(generator.birth),
     "A dead cell is born with more living neighbours (4)"},
    {"death", "N", FLAGS_GENERATE, parse_count, AT(generator.death),
     "A living cell dies with fewer (4)"},
    {"steps", "N", FLAGS_GENERATE, parse_count, AT(generator.steps), "Rounds to run (5)"},
    {"seed", "N", FLAGS_GENERATE, parse_seed, AT(generator.seed),
     "The same seed gives the same map (1)"},
    {"open-border", NULL, FLAGS_GENERATE, parse_switch, AT(generator.has_open_border),
     "Count cells outside as dead, which makes islands"},
    {"brush", "FILE", FLAGS_GENERATE, parse_text, AT(generator.brush),
     "A brush file or a Tiled tileset (default: built-in art)"},
    {"terrain", "NAME", FLAGS_GENERATE, parse_text, AT(generator.terrain),
     "Which terrain of that tileset to paint"},

    {"tile-size", "N", FLAGS_TERRAIN, parse_uint32, AT(options.tile_size),
     "The size of a tile in the sheet, in pixels"},
    {"kind", "KIND", FLAGS_TERRAIN, parse_text, AT(kind),
     "The sheet's layout (default: go by its size)"},
    {"margin", "N", FLAGS_TERRAIN, parse_pixels, AT(margin), "Pixels around its tiles (0)"},
    {"spacing", "N", FLAGS_TERRAIN, parse_pixels, AT(spacing), "Pixels between its tiles (0)"},
    {"picture", "OUT.png", FLAGS_TERRAIN, parse_text, AT(picture),
     "Draw the test map here (default: beside OUT)"},

    {"only", "tiles", FLAGS_RENDER, parse_only, AT(wants_only_tiles),
     "No background, images, values, objects or outlines"},
    {"scale", "N", FLAGS_RENDER, parse_scale, AT(scale), "Enlarge or shrink by this factor"},
    {"minimap", NULL, FLAGS_RENDER, parse_switch, AT(wants_minimap), "Draw a pixel for each cell"},
    {"index", NULL, FLAGS_USAGE, parse_switch, AT(wants_index),
     "List where each level lies, and its neighbours"},
    {"usage", NULL, FLAGS_USAGE, parse_switch, AT(wants_usage),
     "List which tiles are used, how often and where"},
    {"picture", "OUT.png", FLAGS_DIFF | FLAGS_USAGE | FLAGS_RETILE, parse_text, AT(picture),
     "Also show the result in this picture"},
    {"table", "FILE", FLAGS_RETILE, parse_text, AT(table), "Place tiles by the lines of this file"},
    {"margin", "N", FLAGS_RETILE, parse_pixels, AT(margin), "The margin of NEW (default: as OLD)"},
    {"spacing", "N", FLAGS_RETILE, parse_pixels, AT(spacing),
     "The spacing of NEW (default: as OLD)"},

    {"encoding", "NAME", FLAGS_SAVING, parse_encoding, AT(options.encoding), "Cells as " ENCODINGS},
    {"embed", NULL, FLAGS_SAVING, parse_switch, AT(options.embed),
     "Copy linked tilesets and templates into the map"},
    {"pack", NULL, FLAGS_CONVERT, parse_switch, AT(options.pack),
     "Put whole sheets side by side in a few atlases"},
    {"max-atlas", "N", FLAGS_CONVERT, parse_uint32, AT(options.max_atlas),
     "The most pixels on a side of such an atlas (4096)"},
    {"trim", NULL, FLAGS_CONVERT, parse_switch, AT(options.trim),
     "Pack only the tiles in use, and equal ones once"},
    {"extrude", "N", FLAGS_CONVERT, parse_extrusion, AT(options.extrude),
     "Repeat the edges of tiles by N pixels, against seams"},
    {"bundle", NULL, FLAGS_CONVERT, parse_switch, AT(options.bundle),
     "Copy all that the result links to into its folder"},
    {"flatten", NULL, FLAGS_CONVERT, parse_switch, AT(options.flatten),
     "Remove groups, and give all LDtk levels the same layers"},
    {"tiled-version", "1.N", FLAGS_SAVING, parse_tiled_version, AT(options.tiled_minor),
     "The oldest Tiled that must show all fields (1.8)"},
    {"no-carry", NULL, FLAGS_SAVING, parse_switch, AT(options.no_carry),
     "Write a clean one-way file, and report the losses"},
    {"resolve", NULL, FLAGS_SAVING, parse_switch, AT(options.resolve),
     "Run rules and brushes again, in place of stored tiles"},
    {"unresolved", NULL, FLAGS_SAVING, parse_switch, AT(options.unresolved),
     "In a .twm, store brush cells without their tiles"},
    {"int-grid", "LAYER", FLAGS_CONVERT, parse_pattern, AT(int_grids),
     "For LDtk, make these tile layers IntGrids; takes * and ?"},
    {"rename-layer", "OLD=NEW", FLAGS_CONVERT, parse_pair, AT(renames),
     "For LDtk, give these layers another name; takes * and ?"},
    {"drop-layer", "NAME", FLAGS_CONVERT, parse_pattern, AT(drops),
     "For LDtk, leave these layers out; takes * and ?"},
    {"scene", "CLASS=SCENE", FLAGS_CONVERT, parse_class_scene, AT(scenes),
     "For Godot, objects of this class are instances of SCENE"},
    {"terrains", NULL, FLAGS_CONVERT, parse_switch, AT(options.terrains),
     "Turn Wang sets into LDtk's rules, or rules into Wang sets"},
    {"dry-run", NULL, FLAGS_DRY_RUN, parse_switch, AT(options.dry_run),
     "Show what would be written and lost, and write nothing"},
    {"strict", NULL, FLAGS_WRITING | FLAGS_RETILE, parse_switch, AT(options.strict),
     "Write nothing, and exit 1, if anything would be lost"},
    {"allow-loss", "FEATURE,...", FLAGS_CONVERT, parse_features, AT(allowed_losses),
     "Let --strict pass the loss of these"},
    {"strict", NULL, FLAGS_CHECK, parse_switch, AT(options.strict),
     "Exit 1 if there is any warning"},
    {"force", NULL, FLAGS_FORCE, parse_switch, AT(options.force),
     "Replace files even if they hold work that would be lost"},
    {"ours", NULL, FLAGS_SIDES, parse_ours, AT(options.on_conflict),
     "Settle each conflict of a merge by keeping ours"},
    {"theirs", NULL, FLAGS_SIDES, parse_theirs, AT(options.on_conflict),
     "Settle each conflict of a merge by taking theirs"},
    {"mark-conflicts", NULL, FLAGS_MARK_CONFLICTS, parse_mark_conflicts, AT(options.on_conflict),
     "Write a merge that has conflicts, with each one marked"},
    {"watch", NULL, FLAGS_CONVERT, parse_switch, AT(wants_watch),
     "Convert again whenever an input or a linked file changes"},
    {"undo", NULL, FLAGS_GIT_SETUP, parse_switch, AT(wants_undo), "Remove what git-setup added"},
    {"show", NULL, FLAGS_GIT_DIFF, parse_switch, AT(wants_shown),
     "Also draw the differences, and open the picture"},
    {"jobs", "N", FLAGS_BATCH, parse_uint32, AT(jobs),
     "Work on N files at once (default: one per processor)", 'j'},
    {"json", NULL, FLAGS_ALWAYS, parse_switch, AT(wants_json), "Print the result as JSON"},
    {"help", NULL, FLAGS_ALWAYS, parse_switch, AT(wants_help), "Print this help", 'h'},

    {"max-cells", "N", FLAGS_LIMITS, parse_uint64, AT(options.max_cells),
     "Cells in one project (134217728)"},
    {"max-file-size", "N", FLAGS_LIMITS, parse_uint64, AT(options.max_file_size),
     "Bytes in one file (1073741824)"},
    {"max-pixels", "N", FLAGS_LIMITS, parse_uint64, AT(options.max_pixels),
     "Pixels in one image that is decoded or made (268435456)"},
    {"max-depth", "N", FLAGS_LIMITS, parse_uint32, AT(options.max_depth),
     "Depth of nested groups and values (64)"},
    {"max-files", "N", FLAGS_LIMITS, parse_uint32, AT(options.max_files),
     "Files read for one project (25000)"},
    {"root", "DIR", FLAGS_LIMITS, parse_folder, AT(options.root),
     "Take this as the project folder, and read no link out of it"},
    {NULL},
};
