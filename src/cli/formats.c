#include <string.h>

#include "command.h"

#define FIRST_FEATURE (TW_FEATURE_NONE + 1)

static const char *abilities(const tw_format *format)
{
    if (format->read && format->write)
        return "read, write";
    return format->read ? "read" : "write";
}

static void print_formats(void)
{
    printf("%-10s%-14s%s\n", "Format", "Can", "Files");
    for (size_t i = 0; tw_format_at(i); i++) {
        const tw_format *format = tw_format_at(i);
        printf("%-10s%-14s%s (", format->name, abilities(format), format->description);
        for (const char *const *extension = format->extensions; *extension; extension++)
            printf("%s.%s", extension == format->extensions ? "" : ", ", *extension);
        puts(")");
    }
}

/* The feature comes last, so that its length does not matter. */
static void print_features(void)
{
    putchar('\n');
    for (size_t i = 0; tw_format_at(i); i++)
        printf("%s  ", tw_format_at(i)->name);
    puts("Holds");
    for (tw_feature feature = FIRST_FEATURE; *tw_feature_name(feature); feature++) {
        for (size_t i = 0; tw_format_at(i); i++) {
            const tw_format *format = tw_format_at(i);
            printf("%-*s  ", (int)strlen(format->name),
                   tw_format_holds(format, feature) ? "yes" : "-");
        }
        puts(tw_feature_text(feature));
    }
}

static void describe_format(cJSON *json, const tw_format *format)
{
    cJSON_AddStringToObject(json, "name", format->name);
    cJSON_AddStringToObject(json, "description", format->description);
    cJSON *extensions = cJSON_AddArrayToObject(json, "extensions");
    for (const char *const *extension = format->extensions; *extension; extension++)
        cJSON_AddItemToArray(extensions, cJSON_CreateString(*extension));
    cJSON_AddBoolToObject(json, "reads", format->read != NULL);
    cJSON_AddBoolToObject(json, "writes", format->write != NULL);
    cJSON *features = cJSON_AddArrayToObject(json, "holds");
    for (tw_feature feature = FIRST_FEATURE; *tw_feature_name(feature); feature++) {
        if (tw_format_holds(format, feature))
            cJSON_AddItemToArray(features, cJSON_CreateString(tw_feature_name(feature)));
    }
}

static int run(const tw_cli_request *request)
{
    if (!request->wants_json) {
        print_formats();
        print_features();
        return STATUS_OK;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON *formats = cJSON_AddArrayToObject(json, "formats");
    for (size_t i = 0; tw_format_at(i); i++)
        describe_format(tw_cli_add_object(formats), tw_format_at(i));
    tw_cli_print_json(json);
    return STATUS_OK;
}

const tw_cli_command tw_cli_formats = {
    .name = "formats",
    .summary = "List the formats, and what each can hold",
    .usage = "  tileweave formats\n",
    .description = "The names are those that --from, --to and --via take. What a format does not\n"
                   "hold is baked, carried or lost when a map is converted to it.\n",
    .examples = "  tileweave formats\n"
                "  tileweave formats --json\n",
    .run = run,
};
