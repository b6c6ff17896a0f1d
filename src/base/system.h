/* All that the library and the program ask of the operating system, from the system_*.c files.
 * Paths are UTF-8. Each function that returns int returns 0 or an errno value. */
#ifndef TW_BASE_SYSTEM_H
#define TW_BASE_SYSTEM_H

#include <locale.h>
#include <stdio.h>
#include <string.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "base/arena.h"

/* A tw_lock starts as {TW_UNLOCKED}, and needs no freeing. */
#ifdef _WIN32
#define TW_IS_WINDOWS true
#define TW_UNLOCKED NULL
typedef struct {
    void *state; /* An SRWLOCK. */
} tw_lock;
#else
#include <pthread.h>
#include <strings.h>
#define TW_IS_WINDOWS false
#define TW_UNLOCKED PTHREAD_MUTEX_INITIALIZER
typedef struct {
    pthread_mutex_t state;
} tw_lock;
#endif

#ifdef _MSC_VER
#define strcasecmp _stricmp
#define strncasecmp _strnicmp
#endif

#define TW_LONGEST_PATH 4096

typedef struct {
    bool is_folder, is_regular;
    uint64_t size;
    int64_t modified; /* In seconds since 1970. */
} tw_file_status;

int tw_system_examine(const char *path, tw_file_status *status);
/* A number that any later change to the file or folder will change. Its times have only so many
 * digits, so for one that has just been changed there is none yet, and this gives EAGAIN. */
int tw_system_settled_stamp(const char *path, uint64_t *stamp);
bool tw_system_is_link(const char *path);
/* Whether it is a symbolic link that holds a relative path. */
bool tw_system_is_relative_link(const char *path);
int tw_system_open(const char *path, FILE **stream);
int tw_system_seek(FILE *stream, uint64_t offset);

/* Calls `visit` with the name of each regular file, or of each folder. Links to folders are left
 * out, as they may form a loop. */
int tw_system_list(const char *folder, bool wants_folders,
                   void (*visit)(void *context, const char *name), void *context);

/* Makes a new file that is to take the place of `replaced`, which must be writable or NULL.
 * It gets the same permissions, and the same owner if it may. */
int tw_system_create(const char *path, const char *replaced, FILE **stream);
/* Waits until what was written is on the disk. */
int tw_system_sync(FILE *stream);
int tw_system_make_folder(const char *path);
int tw_system_replace(const char *from, const char *to);
void tw_system_remove(const char *path); /* A file, or an empty folder. */

/* These give `path` itself if the system cannot tell, and NULL if memory runs out. */
const char *tw_system_full_path(tw_arena *arena, const char *path);
const char *tw_system_follow_links(tw_arena *arena, const char *path);

/* The user's home folder, and the folder for temporary files that the environment names. These give
 * "" if there is none, and NULL if memory runs out. */
const char *tw_system_home_folder(tw_arena *arena);
const char *tw_system_temporary_folder(tw_arena *arena);

/* A spelling that is the same for texts that differ by case alone. NULL if memory runs out. */
char *tw_system_fold_case(tw_arena *arena, const char *text);

void tw_system_lock(tw_lock *lock);
void tw_system_unlock(tw_lock *lock);

long tw_system_process_id(void);
bool tw_system_is_running(long process_id);
void tw_system_error_text(int failure, char *text, size_t size);

/* What it takes to give the calling thread its own locale back. All zero for nothing. */
typedef struct {
#ifdef _WIN32
    int callers_mode;
    wchar_t *callers;
#else
    locale_t own, callers;
#endif
} tw_locale_switch;

/* Puts the calling thread, and no other, in the C locale. Leave it even if this fails. */
bool tw_enter_c_locale(tw_locale_switch *locale);
void tw_leave_c_locale(tw_locale_switch *locale);

/* The rest is in system_program_*.c, which only the program and the tests link. */

/* Calls `run` with main's arguments in UTF-8, and with the console ready for UTF-8 too. Returns its
 * exit status, or after an interruption ends as a program does that does not catch one. */
int tw_system_run_program(int count, char **arguments, int (*run)(int count, char **arguments));

/* Whether Ctrl-C or its like has asked the program to stop. A second Ctrl-C ends it on the spot. */
bool tw_system_is_interrupted(void);
void tw_system_sleep(unsigned milliseconds);

/* Whether a person is at the other end. If so, stderr takes ANSI escapes. */
bool tw_system_is_terminal(FILE *stream);
/* Whether the stream has been redirected to that file. */
bool tw_system_is_stream(const char *path, FILE *stream);
/* Holds back what other threads print there. */
void tw_system_lock_stream(FILE *stream);
void tw_system_unlock_stream(FILE *stream);

/* A number that changes when the file is written or replaced. 0 if there is no such file. */
uint64_t tw_system_file_stamp(const char *path);
/* As tw_system_list, for files and folders at once, and for pipes and broken links too. */
int tw_system_list_all(const char *folder, void (*visit)(void *context, const char *name),
                       void *context);
/* Makes a new folder, and puts the end of its name in place of the "XXXXXX" that ends `path`. */
int tw_system_make_unique_folder(char *path);

/* The absolute path that this program was started by, with forward slashes, or NULL. */
const char *tw_system_program_path(tw_arena *arena);
/* Runs a program from the PATH, without a shell, and waits for it. `arguments` starts with its name
 * and ends with NULL. Unless `take` is NULL, that gets the program's standard output in pieces.
 * Returns its exit status, or -1 if it could not be started or was killed. */
int tw_system_run(const char *const *arguments,
                  void (*take)(void *context, const char *bytes, size_t size), void *context);

size_t tw_system_processor_count(void);
/* Calls `work` on up to `count` threads, of which this is one, and waits for them all. */
void tw_system_run_on_threads(size_t count, void (*work)(void *context), void *context);

#endif
