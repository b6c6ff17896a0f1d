#include "godot/fit/origins.h"

#include <inttypes.h>

#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "base/utf8.h"
#include "godot/files.h"
#include "model/extras.h"
#include "model/walk.h"

enum {
    LONGEST_NAME = 60,
    HASH_DIGITS = 8
};

bool tw_godot_has_extension(const char *const *extensions, const char *path)
{
    while (*extensions && strcasecmp(*extensions, tw_path_extension(path)) != 0)
        extensions++;
    return *extensions != NULL;
}

bool tw_godot_can_load(const tw_image *image)
{
    static const char *const extensions[] = {"png", "jpg", "jpeg", "webp", "bmp", "tga",
                                             "svg", "dds", "ktx",  "exr",  "hdr", NULL};
    TW_CHECK(!image->is_missing && tw_godot_has_extension(extensions, image->path));
    return !tw_path_is_url(image->path) ||
           (tw_path_scheme_root_length(image->path) && !tw_is_on_web(image->path));
}

const tw_bitmap *tw_godot_image_bitmap(tw_job *job, const tw_image *image)
{
    const char *origin = tw_find_extra(image->extras, TW_GODOT_FAMILY, TW_GODOT_ORIGIN_KEY);
    if (!origin || tw_equal(origin, image->path))
        return tw_image_bitmap(job, image);
    tw_image original = *image;
    original.path = origin;
    const tw_bitmap *bitmap = tw_image_bitmap(job, &original);
    return bitmap && tw_remember_bitmap(job, image, bitmap) ? bitmap : NULL;
}

const char *tw_godot_shared_name(tw_arena *arena, const char *name, uint64_t hash)
{
    size_t length = strnlen(name, LONGEST_NAME);
    while (length && tw_is_continuation(name[length]))
        length--;
    return tw_sprintf(arena, "%.*s_%08" PRIx32, (int)length, name, tw_fold_hash(hash));
}

bool tw_godot_is_shared_file(const char *path)
{
    for (const char *at = tw_path_name(path); (at = strchr(at, '_')) != NULL;) {
        if (strspn(++at, "0123456789abcdef") != HASH_DIGITS)
            continue;
        const char *rest = at + HASH_DIGITS;
        rest += strspn(rest, "_0123456789");
        if (tw_equal(rest, ".tres") || tw_equal(rest, ".png"))
            return true;
    }
    return false;
}

tw_image *tw_godot_save_shared_image(tw_fit *fit, const char *name, const tw_bitmap *bitmap)
{
    tw_outputs *outputs = fit->outputs;
    const char *usual_folder = outputs->companion_folder;
    outputs->companion_folder = usual_folder ? usual_folder : TW_GODOT_SHARED_FOLDER;
    tw_image *image = tw_fit_save_bitmap(fit, name, bitmap);
    outputs->companion_folder = usual_folder;
    if (image && !fit->unwritten_images)
        tw_output_share(outputs);
    return image && tw_remember_bitmap(fit->job, image, bitmap) ? image : NULL;
}

static bool note_origin(tw_fit *fit, const tw_extra **extras, const char *path)
{
    return !path || !*path ||
           tw_add_extra(fit->arena, extras, TW_EXTRA_SPELLING, TW_GODOT_FAMILY, TW_GODOT_ORIGIN_KEY,
                        path);
}

static bool note_image(void *fit, const tw_type *type, void *item)
{
    (void)type;
    tw_image *image = item;
    return note_origin(fit, &image->extras, image->path);
}

bool tw_godot_note_origins(tw_fit *fit)
{
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++) {
        tw_tileset *tileset = fit->project->tilesets.items[i];
        TW_CHECK(note_origin(fit, &tileset->extras,
                             tw_table_get_number(&fit->unlinked_paths, TW_KEY(tileset))));
    }
    return tw_each_owned(&tw_project_type, fit->project, &tw_image_type, note_image, fit);
}
