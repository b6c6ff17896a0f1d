/* Gives LDtk a plain PNG of each image that it cannot decode, or whose path it cannot save. */
#include "base/path.h"
#include "base/root.h"
#include "fit/report.h"
#include "image/size.h"
#include "ldtk/escape.h"
#include "ldtk/fit/passes.h"
#include "ldtk/fit/trace.h"

typedef struct {
    tw_fit *fit;
    tw_table paths; /* The path to write for an image, by its own. */
    bool is_any_needed;
} copier;

/* `*readable` is the image without its colour key, with its bytes if this save has extracted it. */
static bool find_if_unusable(tw_fit *fit, const tw_image *image, tw_image *readable,
                             bool *is_unusable)
{
    const tw_image *embedded = tw_table_get(&fit->extracted_images, image->path);
    *readable = embedded ? *embedded : *image;
    readable->color_key = (tw_color){0};
    *is_unusable = false;
    if (!*image->path || image->is_missing || (!embedded && tw_made_image_hash(fit, image)))
        return true;
    *is_unusable = tw_is_url(fit->job, image->path);
    if (*is_unusable)
        return true;
    const char *link = tw_path_link(&fit->job->scratch, fit->outputs->path, image->path);
    TW_CHECK(link && tw_find_if_unusual_image(fit->job, readable, is_unusable));
    *is_unusable |= tw_ldtk_is_fragile(link, false);
    return true;
}

static bool look_for_need(void *context, tw_image **image)
{
    copier *state = context;
    tw_image readable;
    bool is_unusable = false;
    TW_CHECK(find_if_unusable(state->fit, *image, &readable, &is_unusable));
    if (!is_unusable)
        return true;
    const tw_bitmap *bitmap = tw_inspect_image(state->fit->job, &readable);
    state->is_any_needed |= bitmap && bitmap->pixels;
    return bitmap;
}

bool tw_ldtk_find_if_copies_are_needed(tw_fit *fit, bool *are_needed)
{
    copier state = {fit};
    TW_CHECK(!tw_ldtk_is_target(fit) || tw_ldtk_each_image(fit->project, look_for_need, &state));
    *are_needed = state.is_any_needed;
    return true;
}

static bool record_copy(tw_fit *fit, const tw_image *original, const tw_image *copy)
{
    tw_arena *scratch = &fit->job->scratch;
    tw_ldtk_image_copy record = {tw_path_link(scratch, fit->outputs->path, copy->path),
                                 tw_path_link(scratch, copy->path, original->path),
                                 tw_made_image_hash(fit, copy)};
    return record.written_link && record.original &&
           TW_PUSH(scratch, tw_ldtk_trace_of(fit)->record.image_copies, record);
}

static const char *usable_path(tw_fit *fit, const tw_image *image)
{
    tw_job *job = fit->job;
    tw_image readable;
    bool is_unusable = false;
    TW_CHECK(find_if_unusable(fit, image, &readable, &is_unusable));
    if (!is_unusable)
        return image->path;
    const tw_bitmap *bitmap = tw_image_bitmap(job, &readable);
    const char *stem = tw_path_stem(&job->scratch, image->path);
    TW_CHECK(bitmap && stem);
    if (!bitmap->pixels) {
        tw_report_unshown_image(fit, image);
        return image->path;
    }
    /* A long name is cut, and must keep its mark. */
    const char *name = tw_sprintf(&job->scratch, "%.100s" TW_LDTK_COPY_MARK, stem);
    const tw_image *copy = name ? tw_fit_save_bitmap(fit, name, bitmap) : NULL;
    TW_CHECK(copy && (!fit->trace || record_copy(fit, image, copy)));
    tw_report(job, TW_NOTE_BAKED, TW_FEATURE_TILESETS, image->path, 1,
              "images that LDtk cannot open, as PNG copies");
    return copy->path;
}

static bool link_usable_image(void *context, tw_image **image)
{
    copier *state = context;
    tw_fit *fit = state->fit;
    const char **path = tw_table_get(&state->paths, (*image)->path);
    if (!path) {
        path = tw_alloc(&fit->job->scratch, 1, sizeof *path);
        TW_CHECK(path && tw_table_put(&fit->job->scratch, &state->paths, (*image)->path, path));
        *path = usable_path(fit, *image);
    }
    /* Records may share the image, and must keep the original. */
    *image = tw_copy(fit->arena, *image, 1, sizeof **image);
    TW_CHECK(*path && *image);
    (*image)->path = *path;
    return true;
}

bool tw_ldtk_copy_images(tw_fit *fit)
{
    return !tw_ldtk_is_target(fit) ||
           tw_ldtk_each_image(fit->project, link_usable_image, &(copier){fit});
}
