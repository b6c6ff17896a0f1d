#include "program.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

const char *out, *err;

int run_program(const char **arguments)
{
    const char *program = getenv("TILEWEAVE");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 1, ".out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&files, 2, ".err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int failure =
        posix_spawn(&child, program ? program : "", &files, NULL, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    assert_int_equal(failure, 0);

    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    out = read_file(".out", NULL);
    err = read_file(".err", NULL);
    assert_lacks(err, "Sanitizer");
    assert_lacks(err, "runtime error");
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

void write_map(const char *path, const char *body)
{
    char text[2048];
    snprintf(text, sizeof text,
             "<map version='1.10' orientation='orthogonal' width='2' height='1' tilewidth='8' "
             "tileheight='8'>%s</map>",
             body);
    write_file(path, text);
}

void copy_meadow(void)
{
    copy_file(fixture("meadow.tmx"), "meadow.tmx");
    copy_file(fixture("meadow.tsx"), "meadow.tsx");
    copy_file(fixture("art/meadow.png"), "art/meadow.png");
}

void write_lossy_map(const char *path)
{
    write_json(path,
               "{'type':'map','orientation':'orthogonal','width':1,'height':1,'tilewidth':8,"
               "'tileheight':8,'layers':[{'id':1,'type':'group','name':'x\\u0001','layers':[]}]}");
}
