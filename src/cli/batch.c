/* Doing many tasks at once, and reporting them in order. */
#include <stdlib.h>

#include "task.h"

typedef struct {
    const tw_cli_request *request;
    const tw_cli_batch *batch;
    tw_cli_tasks tasks;
    bool shows_progress;

    tw_lock lock; /* Guards the rest, and the terminal. */
    bool *is_done;
    size_t begun, done, reported;
} queue;

static void erase_progress(const queue *jobs)
{
    if (jobs->shows_progress) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
}

static void show_progress(const queue *jobs)
{
    if (jobs->shows_progress) {
        fprintf(stderr, "%s: %zu of %zu", jobs->batch->verb, jobs->done, jobs->tasks.count);
        fflush(stderr);
    }
}

static void finish(queue *jobs, size_t index)
{
    jobs->is_done[index] = true;
    jobs->done++;
    erase_progress(jobs);
    for (; jobs->reported < jobs->tasks.count && jobs->is_done[jobs->reported]; jobs->reported++) {
        const tw_cli_task *task = &jobs->tasks.items[jobs->reported];
        tw_cli_print_problems(task);
        if (!jobs->request->wants_json && task->error.code == TW_OK)
            jobs->batch->print(task);
    }
    show_progress(jobs);
}

static void work(void *context)
{
    queue *jobs = context;
    tw_system_lock(&jobs->lock);
    while (jobs->begun < jobs->tasks.count && !tw_system_is_interrupted()) {
        size_t index = jobs->begun++;
        tw_system_unlock(&jobs->lock);
        if (jobs->tasks.items[index].error.code == TW_OK)
            jobs->batch->work(jobs->request, &jobs->tasks.items[index]);
        tw_system_lock(&jobs->lock);
        finish(jobs, index);
    }
    tw_system_unlock(&jobs->lock);
}

static void print_json(const tw_cli_batch *batch, const tw_cli_tasks *tasks, int status)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "ok", status == STATUS_OK);
    cJSON *files = cJSON_AddArrayToObject(json, "files");
    for (size_t i = 0; i < tasks->count; i++)
        cJSON_AddItemToArray(files, batch->to_json(&tasks->items[i]));
    tw_cli_print_json(json);
}

/* Among many files, the errors have scrolled away by the end. */
static void recall_failures(const tw_cli_tasks *tasks, size_t failures)
{
    const size_t most = 10;
    size_t shown = 0;
    for (size_t i = 0; i < tasks->count && shown < most; i++) {
        if (tw_cli_task_status(&tasks->items[i]) == STATUS_ERROR) {
            tw_cli_print(stderr, "failed: %s", tasks->items[i].input);
            shown++;
        }
    }
    if (failures > shown)
        tw_cli_print(stderr, "failed: %zu more", failures - shown);
}

static int summarise(const queue *jobs)
{
    size_t count_by_status[STATUS_ERROR + 1] = {0};
    int worst = STATUS_OK;
    for (size_t i = 0; i < jobs->tasks.count; i++) {
        int status = tw_cli_task_status(&jobs->tasks.items[i]);
        count_by_status[status]++;
        worst = status > worst ? status : worst;
    }
    if (jobs->request->wants_json) {
        print_json(jobs->batch, &jobs->tasks, worst);
    } else if (jobs->tasks.count > 1) {
        jobs->batch->print_summary(&jobs->tasks, count_by_status);
        recall_failures(&jobs->tasks, count_by_status[STATUS_ERROR]);
    }
    return worst;
}

int tw_cli_run_batch(const tw_cli_request *request, const tw_cli_batch *batch, tw_cli_tasks tasks)
{
    tw_cli_request with_cache = *request;
    if (tasks.count > 1)
        with_cache.options.cache = tw_cli_must(tw_cache_new(NULL, NULL));
    queue jobs = {
        .request = &with_cache,
        .batch = batch,
        .tasks = tasks,
        .shows_progress = tasks.count > 1 && tw_system_is_terminal(stderr),
        .lock = {TW_UNLOCKED},
        .is_done = tw_cli_must(calloc(tasks.count, sizeof(bool))),
    };
    show_progress(&jobs);
    size_t threads = request->jobs ? request->jobs : tw_system_processor_count();
    tw_system_run_on_threads(TW_MIN(threads, tasks.count), work, &jobs);
    erase_progress(&jobs);
    int status = tw_system_is_interrupted() ? STATUS_ERROR : summarise(&jobs);
    free(jobs.is_done);
    tw_cache_free(with_cache.options.cache);
    tw_cli_free_tasks(&tasks);
    return status;
}
