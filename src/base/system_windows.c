/* The narrow functions of Windows take the user's code page, so paths go to the wide ones. */
#include "base/system_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/hash.h"
#include "base/system.h"

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    /* A folder's path must leave room for a short file name. */
    LONGEST_PLAIN_PATH = MAX_PATH - 13,
    /* Editors and virus scanners open a file for a moment whenever it changes. */
    MOST_WAITS = 40,
    WAIT_IN_MILLISECONDS = 50
};

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SERVER_PREFIX L"\\\\?\\UNC\\"

typedef wchar_t wide_path[TW_LONGEST_PATH];
typedef char narrow_path[TW_LONGEST_PATH * 3];

static int last_failure(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_UNABLE_TO_REMOVE_REPLACED:
        return EBUSY;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    default:
        return EIO;
    }
}

static bool widen_text(const char *text, wide_path wide)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, TW_LONGEST_PATH) != 0;
}

/* Gives an absolute path, with the prefix that a long one needs. */
static bool widen(const char *path, wide_path wide)
{
    wide_path given;
    const DWORD room = TW_LONGEST_PATH - TW_COUNT_OF(LONG_SERVER_PREFIX);
    DWORD length = widen_text(path, given) ? GetFullPathNameW(given, room, wide, NULL) : 0;
    if (length >= room)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    TW_CHECK(length > 0 && length < room);
    if (length <= LONGEST_PLAIN_PATH || wcsncmp(wide, LONG_PREFIX, wcslen(LONG_PREFIX)) == 0)
        return true;
    size_t dropped = wide[0] == L'\\' ? 2 : 0;
    const wchar_t *prefix = dropped ? LONG_SERVER_PREFIX : LONG_PREFIX;
    wmemmove(wide + wcslen(prefix), wide + dropped, length - dropped + 1);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

static bool narrow(const wchar_t *wide, narrow_path path)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, sizeof(narrow_path), NULL, NULL) != 0;
}

HANDLE tw_windows_look_at(const char *path)
{
    wide_path wide;
    if (!widen(path, wide))
        return INVALID_HANDLE_VALUE;
    return CreateFileW(wide, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* Waits a while for a program that has the file open and does not share it. */
static HANDLE open_patiently(const char *path, DWORD access, DWORD disposition)
{
    wide_path wide;
    if (!widen(path, wide))
        return INVALID_HANDLE_VALUE;
    for (int waits = 0;; waits++) {
        HANDLE file =
            CreateFileW(wide, access, SHARE_ALL, NULL, disposition, FILE_ATTRIBUTE_NORMAL, NULL);
        if (file != INVALID_HANDLE_VALUE || last_failure() != EBUSY || waits == MOST_WAITS)
            return file;
        Sleep(WAIT_IN_MILLISECONDS);
    }
}

/* The stream takes over the handle. */
static int open_stream(HANDLE file, const char *mode, FILE **stream)
{
    if (file == INVALID_HANDLE_VALUE)
        return last_failure();
    int number = _open_osfhandle((intptr_t)file, _O_BINARY);
    *stream = number < 0 ? NULL : _fdopen(number, mode);
    if (*stream)
        return 0;
    if (number < 0)
        CloseHandle(file);
    else
        _close(number);
    return EMFILE;
}

/* Windows counts tenths of a microsecond from 1601. */
static int64_t seconds_since_1970(FILETIME time)
{
    uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (int64_t)(ticks / 10000000) - INT64_C(11644473600);
}

int tw_system_examine(const char *path, tw_file_status *status)
{
    HANDLE file = tw_windows_look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return last_failure();
    BY_HANDLE_FILE_INFORMATION found;
    *status = (tw_file_status){0};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found)) {
        status->modified = seconds_since_1970(found.ftLastWriteTime);
        status->is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        status->is_regular = !status->is_folder;
        status->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    }
    CloseHandle(file);
    return 0;
}

/* FAT counts in steps of two seconds, and does not touch a folder when a file arrives in it. */
int tw_system_settled_stamp(const char *path, uint64_t *stamp)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    HANDLE file = tw_windows_look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return last_failure();
    BY_HANDLE_FILE_INFORMATION found = {0};
    FILE_BASIC_INFO times = {0};
    bool is_known = GetFileInformationByHandle(file, &found) &&
                    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    *stamp = TW_HASH_NUMBERS(TW_HASH_START, times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart,
                             found.nFileSizeLow, found.nFileIndexLow, found.nFileIndexHigh,
                             found.dwVolumeSerialNumber);
    const int64_t three_seconds = 30000000;
    int64_t age = ((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) -
                  TW_MAX(times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart);
    bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return is_known && !is_folder && age > three_seconds ? 0 : EAGAIN;
}

/* What OneDrive keeps is a reparse point too, but no link. */
static bool is_link(const WIN32_FIND_DATAW *entry)
{
    return entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(entry->dwReserved0);
}

bool tw_system_is_link(const char *path)
{
    wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE listing = widen(path, wide) ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    TW_CHECK(listing != INVALID_HANDLE_VALUE);
    FindClose(listing);
    return is_link(&entry);
}

/* Junctions, which are the usual links here, are always absolute. */
bool tw_system_is_relative_link(const char *path)
{
    (void)path;
    return false;
}

int tw_system_open(const char *path, FILE **stream)
{
    return open_stream(open_patiently(path, GENERIC_READ, OPEN_EXISTING), "rb", stream);
}

int tw_system_seek(FILE *stream, uint64_t offset)
{
    return _fseeki64(stream, (int64_t)offset, SEEK_SET) == 0 ? 0 : errno;
}

int tw_system_list(const char *folder, bool wants_folders,
                   void (*visit)(void *context, const char *name), void *context)
{
    narrow_path text;
    wide_path pattern;
    WIN32_FIND_DATAW entry;
    snprintf(text, sizeof text, "%s/*", folder);
    HANDLE listing = widen(text, pattern) ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    if (listing == INVALID_HANDLE_VALUE)
        return last_failure();
    do {
        bool is_folder = entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        if (is_folder == wants_folders && !(is_folder && is_link(&entry)) &&
            narrow(entry.cFileName, text) && strcmp(text, ".") != 0 && strcmp(text, "..") != 0)
            visit(context, text);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return 0;
}

int tw_system_create(const char *path, const char *replaced, FILE **stream)
{
    /* This finds a file that is read-only or held open before any file of the save is in place. */
    if (replaced) {
        HANDLE old = open_patiently(replaced, FILE_WRITE_DATA | DELETE, OPEN_EXISTING);
        if (old == INVALID_HANDLE_VALUE)
            return last_failure();
        CloseHandle(old);
    }
    HANDLE file = open_patiently(path, GENERIC_WRITE, CREATE_NEW);
    int failure = open_stream(file, "wb", stream);
    if (failure && file != INVALID_HANDLE_VALUE)
        tw_system_remove(path);
    return failure;
}

int tw_system_sync(FILE *stream)
{
    return fflush(stream) == 0 && _commit(_fileno(stream)) == 0 ? 0 : errno;
}

int tw_system_make_folder(const char *path)
{
    wide_path wide;
    return widen(path, wide) && CreateDirectoryW(wide, NULL) ? 0 : last_failure();
}

int tw_system_replace(const char *from, const char *to)
{
    wide_path wide_from;
    wide_path wide_to;
    if (!widen(from, wide_from) || !widen(to, wide_to))
        return last_failure();
    /* Only the first is one step, and only the second replaces a file that is open. */
    for (int waits = 0; !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING); waits++) {
        int failure = last_failure();
        if ((failure != EACCES && failure != EBUSY) || waits == MOST_WAITS)
            return failure;
        if (ReplaceFileW(wide_to, wide_from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL))
            break;
        Sleep(WAIT_IN_MILLISECONDS);
    }
    return 0;
}

void tw_system_remove(const char *path)
{
    wide_path wide;
    if (widen(path, wide) && !DeleteFileW(wide))
        RemoveDirectoryW(wide);
}

/* Spells a path as people and maps do: with forward slashes, and without the prefix of a long one.
 * `length` is what the function that filled `wide` returned. */
static const char *answer_or(tw_arena *arena, wchar_t *wide, size_t length, const char *path)
{
    if (length == 0 || length >= TW_LONGEST_PATH)
        return path;
    if (wcsncmp(wide, LONG_SERVER_PREFIX, wcslen(LONG_SERVER_PREFIX)) == 0) {
        wide += wcslen(LONG_SERVER_PREFIX) - 2;
        *wide = L'\\';
    } else if (wcsncmp(wide, LONG_PREFIX, wcslen(LONG_PREFIX)) == 0) {
        wide += wcslen(LONG_PREFIX);
    }
    for (wchar_t *at = wide; (at = wcschr(at, L'\\')) != NULL;)
        *at = L'/';
    narrow_path answer;
    return narrow(wide, answer) ? tw_copy_string(arena, answer) : path;
}

const char *tw_system_full_path(tw_arena *arena, const char *path)
{
    wide_path full;
    return answer_or(arena, full, widen(path, full) ? wcslen(full) : 0, path);
}

/* It also gives each name in the case that it has on the disk. */
const char *tw_system_follow_links(tw_arena *arena, const char *path)
{
    HANDLE file = tw_windows_look_at(path);
    if (file == INVALID_HANDLE_VALUE)
        return path;
    wide_path final;
    DWORD length = GetFinalPathNameByHandleW(file, final, TW_LONGEST_PATH, VOLUME_NAME_DOS);
    CloseHandle(file);
    return answer_or(arena, final, length, path);
}

const char *tw_system_home_folder(tw_arena *arena)
{
    wide_path home;
    DWORD length = GetEnvironmentVariableW(L"USERPROFILE", home, TW_LONGEST_PATH);
    return answer_or(arena, home, length, "");
}

const char *tw_system_temporary_folder(tw_arena *arena)
{
    wide_path folder;
    DWORD length = GetTempPathW(TW_LONGEST_PATH, folder);
    return answer_or(arena, folder, length, "");
}

char *tw_system_fold_case(tw_arena *arena, const char *text)
{
    wide_path wide;
    wide_path upper;
    narrow_path folded;
    bool is_folded =
        widen_text(text, wide) &&
        LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, wide, -1, upper, TW_LONGEST_PATH) &&
        narrow(upper, folded);
    return tw_sprintf(arena, "%s", is_folded ? folded : text);
}

void tw_system_lock(tw_lock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void tw_system_unlock(tw_lock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

long tw_system_process_id(void)
{
    return (long)GetCurrentProcessId();
}

bool tw_system_is_running(long process_id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)process_id);
    if (!process)
        return GetLastError() == ERROR_ACCESS_DENIED;
    bool is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return is_running;
}

void tw_system_error_text(int failure, char *text, size_t size)
{
    if (failure == EBUSY)
        snprintf(text, size, "another program has it open; close it there and try again");
    else
        strerror_s(text, size, failure);
}

bool tw_enter_c_locale(tw_locale_switch *locale)
{
    locale->callers_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    const wchar_t *callers = _wsetlocale(LC_ALL, NULL);
    if (wcscmp(callers, L"C") == 0)
        return true;
    locale->callers = _wcsdup(callers);
    return locale->callers && _wsetlocale(LC_ALL, L"C");
}

void tw_leave_c_locale(tw_locale_switch *locale)
{
    if (locale->callers)
        _wsetlocale(LC_ALL, locale->callers);
    free(locale->callers);
    if (locale->callers_mode > 0)
        _configthreadlocale(locale->callers_mode);
}
