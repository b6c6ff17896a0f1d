#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

#include "base/hash.h"

int tw_system_examine(const char *path, tw_file_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return errno;
    *status = (tw_file_status){S_ISDIR(found.st_mode), S_ISREG(found.st_mode),
                               (uint64_t)found.st_size, found.st_mtime};
    return 0;
}

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* A program can set a file's time back, but not its ctime. That moves in steps of the kernel's
 * tick, or of up to two seconds on a file system that keeps no fractions. */
int tw_system_settled_stamp(const char *path, uint64_t *stamp)
{
    struct timespec now;
    struct stat found;
    if (clock_gettime(CLOCK_REALTIME, &now) != 0 || stat(path, &found) != 0)
        return errno;
    *stamp = TW_HASH_NUMBERS(TW_HASH_START, found.st_mtim.tv_sec, found.st_mtim.tv_nsec,
                             found.st_ctim.tv_sec, found.st_ctim.tv_nsec, found.st_size,
                             (int64_t)found.st_ino, (int64_t)found.st_dev);
    double age = difftime(now.tv_sec, found.st_ctim.tv_sec) +
                 (double)(now.tv_nsec - found.st_ctim.tv_nsec) / 1e9;
    return age > (found.st_ctim.tv_nsec ? 0.05 : 2.05) ? 0 : EAGAIN;
}

bool tw_system_is_link(const char *path)
{
    struct stat found;
    return lstat(path, &found) == 0 && S_ISLNK(found.st_mode);
}

bool tw_system_is_relative_link(const char *path)
{
    char first = '/';
    return readlink(path, &first, 1) == 1 && first != '/';
}

int tw_system_open(const char *path, FILE **stream)
{
    *stream = fopen(path, "rb");
    return *stream ? 0 : errno;
}

int tw_system_seek(FILE *stream, uint64_t offset)
{
    return fseeko(stream, (off_t)offset, SEEK_SET) == 0 ? 0 : errno;
}

static bool is_wanted(DIR *listing, const struct dirent *entry, bool wants_folders)
{
    /* Every save lists its folder, so this spares a big batch a great many calls. */
    if (entry->d_type == DT_REG)
        return !wants_folders;
    struct stat status;
    int flags = wants_folders ? AT_SYMLINK_NOFOLLOW : 0;
    return fstatat(dirfd(listing), entry->d_name, &status, flags) == 0 &&
           (wants_folders ? S_ISDIR(status.st_mode) : S_ISREG(status.st_mode));
}

int tw_system_list(const char *folder, bool wants_folders,
                   void (*visit)(void *context, const char *name), void *context)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return errno;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            is_wanted(listing, entry, wants_folders))
            visit(context, entry->d_name);
    }
    closedir(listing);
    return 0;
}

/* Only root can give a file away, but its group may still be one of ours. */
static void take_after(int file, const struct stat *old)
{
    bool has_group =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    mode_t as_others = (old->st_mode & 0707) | (old->st_mode & 07) << 3;
    fchmod(file, has_group ? old->st_mode & 0777 : as_others);
}

int tw_system_create(const char *path, const char *replaced, FILE **stream)
{
    struct stat old;
    if (replaced &&
        (faccessat(AT_FDCWD, replaced, W_OK, AT_EACCESS) != 0 || stat(replaced, &old) != 0))
        return errno;
    *stream = fopen(path, "wbx");
    if (!*stream)
        return errno;
    if (replaced)
        take_after(fileno(*stream), &old);
    return 0;
}

int tw_system_sync(FILE *stream)
{
    if (fflush(stream) != 0)
        return errno;
    /* Some file systems cannot, which is no reason to refuse the file. */
    return fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

int tw_system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

int tw_system_replace(const char *from, const char *to)
{
    return rename(from, to) == 0 ? 0 : errno;
}

void tw_system_remove(const char *path)
{
    remove(path);
}

const char *tw_system_full_path(tw_arena *arena, const char *path)
{
    char folder[TW_LONGEST_PATH];
    if (*path == '/' || !getcwd(folder, sizeof folder))
        return path;
    return tw_sprintf(arena, "%s/%s", folder, path);
}

const char *tw_system_follow_links(tw_arena *arena, const char *path)
{
    char *real_path = realpath(path, NULL);
    const char *followed = real_path ? tw_copy_string(arena, real_path) : path;
    free(real_path);
    return followed;
}

const char *tw_system_home_folder(tw_arena *arena)
{
    const char *home = getenv("HOME");
    if (home && *home)
        return tw_copy_string(arena, home);
    char texts[TW_LONGEST_PATH];
    struct passwd account;
    struct passwd *found = NULL;
    getpwuid_r(geteuid(), &account, texts, sizeof texts, &found);
    return found && found->pw_dir ? tw_copy_string(arena, found->pw_dir) : "";
}

const char *tw_system_temporary_folder(tw_arena *arena)
{
    const char *folder = getenv("TMPDIR");
    return folder ? tw_copy_string(arena, folder) : "";
}

/* In the thread's locale. A byte that is no letter there stays as it is. */
static void fold_letters(const char *text, char *folded)
{
    for (const char *end = text + strlen(text); text < end;) {
        wchar_t letter = 0;
        size_t length = mbrtowc(&letter, text, (size_t)(end - text), &(mbstate_t){0});
        size_t made = SIZE_MAX;
        if (length <= MB_LEN_MAX)
            made = wcrtomb(folded, (wchar_t)towlower(towupper((wint_t)letter)), &(mbstate_t){0});
        if (made == SIZE_MAX) {
            *folded = *text;
            length = made = 1;
        }
        text += length;
        folded += made;
    }
}

char *tw_system_fold_case(tw_arena *arena, const char *text)
{
    bool is_ascii = true;
    for (const char *at = text; *at; at++)
        is_ascii &= (unsigned char)*at < 0x80;
    /* No letter's other case takes twice its bytes. */
    char *folded = tw_alloc(arena, 2 * strlen(text) + MB_LEN_MAX, 1);
    TW_CHECK(folded);
    locale_t unicode = is_ascii ? (locale_t)0 : newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t former = uselocale(unicode);
    fold_letters(text, folded);
    if (unicode) {
        uselocale(former);
        freelocale(unicode);
    }
    return folded;
}

void tw_system_lock(tw_lock *lock)
{
    pthread_mutex_lock(&lock->state);
}

void tw_system_unlock(tw_lock *lock)
{
    pthread_mutex_unlock(&lock->state);
}

long tw_system_process_id(void)
{
    return (long)getpid();
}

bool tw_system_is_running(long process_id)
{
    return kill((pid_t)process_id, 0) == 0 || errno != ESRCH;
}

void tw_system_error_text(int failure, char *text, size_t size)
{
    strerror_r(failure, text, size);
}

bool tw_enter_c_locale(tw_locale_switch *locale)
{
    locale->own = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    TW_CHECK(locale->own);
    locale->callers = uselocale(locale->own);
    return true;
}

void tw_leave_c_locale(tw_locale_switch *locale)
{
    if (locale->own) {
        uselocale(locale->callers);
        freelocale(locale->own);
    }
}
