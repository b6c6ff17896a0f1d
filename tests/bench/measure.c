#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/arena.h"
#include "bench.h"

static char folder[] = "/tmp/tileweave-bench-XXXXXX";

const char *text(const char *format, ...)
{
    static tw_arena strings;
    if (!strings.allocator.allocate)
        strings = tw_arena_make(NULL);
    va_list arguments;
    va_start(arguments, format);
    const char *made = tw_vsprintf(&strings, format, arguments);
    va_end(arguments);
    require(made != NULL, "memory");
    return made;
}

const char *absolute(const char *path)
{
    char *real = realpath(path, NULL);
    require(real != NULL, path);
    const char *kept = text("%s", real);
    free(real);
    return kept;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void enter_temporary_folder(void)
{
    require(mkdtemp(folder) && chdir(folder) == 0 && atexit(remove_folder) == 0, folder);
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

static double milliseconds(struct timeval time)
{
    return 1000.0 * (double)time.tv_sec + (double)time.tv_usec / 1000;
}

static measurement measure_once(const char **arguments)
{
    pid_t child = fork();
    if (child == 0) {
        dup2(open("printed", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    int status = 0;
    struct rusage usage = {0};
    require(child > 0 && wait4(child, &status, 0, &usage) == child, arguments[0]);

    char line[64] = "";
    FILE *printed = fopen("printed", "r");
    require(printed != NULL, "reading what was printed");
    double reported = fgets(line, sizeof line, printed) ? strtod(line, NULL) : 0;
    fclose(printed);
    return (measurement){WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                         milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime), reported,
                         (double)usage.ru_maxrss / 1024};
}

measurement measure(int runs, const char **arguments)
{
    measurement best = measure_once(arguments);
    for (int i = 1; i < runs && best.status == 0; i++) {
        measurement next = measure_once(arguments);
        best = (measurement){next.status, fmin(best.process_ms, next.process_ms),
                             fmin(best.reported_ms, next.reported_ms),
                             fmin(best.megabytes, next.megabytes)};
    }
    return best;
}
