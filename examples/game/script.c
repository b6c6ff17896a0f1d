/* Plays the keyboard from standard input, for tests. */
#include "game.h"

#include <stdio.h>

static bool send_keys(const char *names, Uint32 type)
{
    char name[32];
    for (int length = 0; sscanf(names, "%31s%n", name, &length) == 1; names += length) {
        SDL_Event event = {.key = {.type = type, .keysym = {SDL_GetScancodeFromName(name)}}};
        if (event.key.keysym.scancode == SDL_SCANCODE_UNKNOWN)
            return false;
        SDL_PushEvent(&event);
    }
    return true;
}

long press_scripted_keys(void)
{
    static char line[256];
    static char *names = line;
    send_keys(names, SDL_KEYUP);
    if (!fgets(line, sizeof line, stdin))
        return 0;
    long frames = SDL_strtol(line, &names, 10);
    if (frames > 0 && send_keys(names, SDL_KEYDOWN))
        return frames;
    SDL_Log("Expected a count of frames and names of keys, as in \"30 Right Down\": %s", line);
    return -1;
}
