#include "io/origin.h"

#include "base/path.h"
#include "io/fingerprints.h"
#include "io/folder.h"
#include "model/project.h"

/* What an artist paints on a baked picture never comes back, so reading one proves nothing. */
static bool record_file(const tw_job *job, const char *path, tw_arena *arena, tw_origin *origin)
{
    const tw_opened_file *opened = tw_table_get(&job->opened_by_path, path);
    if (!opened->is_read_whole || strcasecmp(tw_path_extension(opened->path), "png") == 0)
        return true;
    tw_source_file file = {tw_copy_string(arena, opened->path), opened->checksum, opened->checksum};
    const tw_note *warning = tw_table_get(&job->passed_over, path);
    file.passed_over = warning ? tw_copy_string(arena, warning->message) : NULL;
    return file.path && (!warning || file.passed_over) && TW_PUSH(arena, origin->files, file);
}

static bool record_note(tw_arena *arena, tw_note note, tw_origin *origin)
{
    if (note.kind != TW_NOTE_WARNING && note.kind != TW_NOTE_LOST)
        return true;
    note.message = tw_copy_string(arena, note.message);
    note.where = tw_copy_string(arena, note.where);
    return note.message && note.where && TW_PUSH(arena, origin->notes, note);
}

bool tw_record_origin(tw_job *job, tw_project *project, const char *const *inputs, size_t count)
{
    tw_arena *arena = tw_project_arena(project);
    tw_origin *origin = tw_project_origin(project);
    for (size_t i = 0; i < count; i++) {
        const char *input = tw_table_get(&job->opened_by_path, inputs[i])
                                ? inputs[i]
                                : tw_main_path(job, inputs[i]);
        input = input ? tw_copy_string(arena, input) : NULL;
        TW_CHECK(input && TW_PUSH(arena, origin->inputs, input));
    }
    for (uint32_t i = 0; i < job->opened.count; i++)
        TW_CHECK(record_file(job, job->opened.items[i], arena, origin));
    for (uint32_t i = 0; i < job->notes.count; i++)
        TW_CHECK(record_note(arena, *job->notes.items[i], origin));
    origin->is_one_level =
        job->options.level && *job->options.level && tw_project_is_partial(project);
    return tw_detach_fingerprints(project);
}

const tw_note *tw_first_load_loss(const tw_project *project)
{
    const tw_origin *origin = tw_project_origin(project);
    for (uint32_t i = 0; i < origin->notes.count; i++) {
        const tw_note *note = &origin->notes.items[i];
        if (note->kind == TW_NOTE_LOST || note->warning == TW_WARNING_DAMAGED_CARRIED_DATA)
            return note;
    }
    return NULL;
}

const tw_note *tw_first_load_warning(const tw_project *project, tw_warning warning)
{
    const tw_origin *origin = tw_project_origin(project);
    for (uint32_t i = 0; i < origin->notes.count; i++) {
        if (origin->notes.items[i].warning == warning)
            return &origin->notes.items[i];
    }
    return NULL;
}

size_t tw_count_load_warnings(const tw_project *project, tw_warning warning)
{
    const tw_origin *origin = tw_project_origin(project);
    size_t count = 0;
    for (uint32_t i = 0; i < origin->notes.count; i++)
        count += origin->notes.items[i].warning == warning;
    return count;
}
