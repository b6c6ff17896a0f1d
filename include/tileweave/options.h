/* What a caller gives to a load or a save, and what comes back besides the result. */
#ifndef TILEWEAVE_OPTIONS_H
#define TILEWEAVE_OPTIONS_H

#include <tileweave/format.h>
#include <tileweave/map.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    TW_OK,
    TW_ERROR_ARGUMENT,    /* The call or its options ask for something impossible. */
    TW_ERROR_NOT_FOUND,   /* The file is not there. */
    TW_ERROR_IO,          /* It cannot be read or written. */
    TW_ERROR_FORMAT,      /* It is of no known format. */
    TW_ERROR_INVALID,     /* It breaks the rules of its format. */
    TW_ERROR_UNSUPPORTED, /* It is valid, but this build or the target cannot handle it. */
    TW_ERROR_LIMIT,       /* It passes one of the options' limits. */
    TW_ERROR_MEMORY,
    TW_ERROR_CANCELLED,
    TW_ERROR_LOSS,  /* `strict` is set and something would be lost. */
    TW_ERROR_EXISTS /* A file would replace somebody's work; see `force`. */
} tw_error_code;

/* Messages, here and in notes, are safe to print: valid UTF-8, with control characters spelled
 * out. Only the path of a TW_NOTE_WROTE is left as it is. */
typedef struct {
    tw_error_code code;
    char message[1020]; /* "file: place: cause". Its wording may change between releases. */
} tw_error;

typedef enum {
    TW_NOTE_WARNING,
    TW_NOTE_WROTE,   /* `message` is a file's path; `where` is "unchanged" if it was as good. */
    TW_NOTE_BAKED,   /* Rebuilt from what the target has; it looks the same. */
    TW_NOTE_CARRIED, /* Stored out of sight, and restored on the way back. */
    TW_NOTE_LOST,
    TW_NOTE_MERGED,   /* The save kept the edits of the file `where`, along with the project's. */
    TW_NOTE_CONFLICT, /* Those two sets of edits disagree; see `on_conflict`. */
    TW_NOTE_HINT      /* The file is sound, but a well-known loader cannot use it. */
} tw_note_kind;

typedef enum {
    TW_WARNING_NONE,
    TW_WARNING_MISSING_IMAGE,
    TW_WARNING_MISSING_TILESET,
    TW_WARNING_MISSING_TEMPLATE,
    TW_WARNING_MISSING_MAP,
    TW_WARNING_UNREADABLE_IMAGE,
    TW_WARNING_STALE_IMAGE_SIZE,
    TW_WARNING_UNKNOWN_TILE,
    TW_WARNING_BROKEN_REFERENCE,
    TW_WARNING_ODD_VALUE, /* A value that the editor, too, would pass over or replace. */
    TW_WARNING_NEWER_VERSION,
    TW_WARNING_UNKNOWN_BRUSH,
    TW_WARNING_STAND_IN_ART,
    TW_WARNING_DAMAGED_CARRIED_DATA,
    TW_WARNING_MOVED_TILES,
    TW_WARNING_CUT_FILE, /* A file that seems to lack its end. */
    /* Only tw_check_file looks for these three. */
    TW_WARNING_REPEATED_ID,
    TW_WARNING_MISSING_FILE, /* That of a file property. */
    TW_WARNING_CONFLICT_MARK,
    TW_WARNING_UNUSED_OPTION,  /* Such as a pattern that matches no layer. */
    TW_WARNING_SKIPPED_FILE,   /* A file in a folder that was not read, or not written. */
    TW_WARNING_MISSING_TERRAIN /* A Wang set has no tile for what was painted. */
} tw_warning;

/* Something worth telling. Equal notes are counted, not repeated. */
typedef struct tw_note {
    tw_note_kind kind;
    tw_warning warning; /* Of a warning. */
    tw_feature feature; /* Of something baked, carried or lost, and of most hints. */
    const char *message;
    const char *where; /* The first place that it applies to. */
    size_t count;
    const struct tw_conflict *conflict; /* Of a conflict, and else NULL. See merge.h. */
    uint64_t size;                      /* Of a file that was written, in bytes. */
} tw_note;

/* A short stable key such as "missing-image". "" if out of range. */
TW_API const char *tw_warning_name(tw_warning warning);

/* Memory for the model and the library's work. libxml2, cJSON and the compression and image
 * libraries take their temporary memory from malloc regardless. The struct is copied, and both
 * functions must work for as long as anything that was made with them lives. */
typedef struct {
    void *user;
    void *(*allocate)(void *user, size_t size); /* Aligned like malloc's, or NULL. */
    void (*release)(void *user, void *memory);
} tw_allocator;

/* Stands in for the disk, for every file. Each function that returns int returns 0 or an errno
 * value; ENOENT means that the file is missing. Paths are UTF-8, with forward slashes. Loading
 * needs `open`, `read` and `close`, and any function that is not needed may be NULL. */
typedef struct tw_files {
    size_t size; /* Ignored. */
    void *user;

    int (*open)(void *user, const char *path, void **file, uint64_t *size);
    int (*read)(void *user, void *file, void *buffer, size_t size); /* Exactly `size` bytes. */
    void (*close)(void *user, void *file);

    /* Calls `visit` with each file name of a folder. Worlds and Unity projects need it. */
    int (*list)(void *user, const char *folder, void (*visit)(void *context, const char *name),
                void *context);
    /* As `list`, for the folders in a folder. Without it, those of a Unity project are known by
     * their .meta files. */
    int (*list_folders)(void *user, const char *folder,
                        void (*visit)(void *context, const char *name), void *context);

    /* Only saving needs these. A file is created, written and sealed out of sight. Once all
     * are, each is published, which ends it: kept if all went well, else thrown away. One that is
     * thrown away may not have been sealed. */
    int (*create)(void *user, const char *path, void **file);
    int (*write)(void *user, void *file, const void *bytes, size_t size);
    int (*seal)(void *user, void *file);
    int (*publish)(void *user, void *file, bool keep);

    /* Makes the next `read` start at `offset`. With it, one level of a large file is read without
     * the bytes before it. */
    int (*seek)(void *user, void *file, uint64_t offset);
    /* Gives any number that changes when the file does, such as its time. Without it, a cache reads
     * the file again to see whether it has changed. */
    int (*modified)(void *user, const char *path, uint64_t *when);
} tw_files;

/* Tilesets, templates and image sizes that many loads share. See cache.h. */
typedef struct tw_cache tw_cache;

/* What a merge does where the two sides disagree. */
typedef enum {
    TW_CONFLICT_DEFAULT, /* A merge marks it. A save that has to merge writes nothing. */
    TW_CONFLICT_MARK,    /* Keep ours, and mark the place with what theirs was. */
    TW_CONFLICT_OURS,
    TW_CONFLICT_THEIRS
} tw_on_conflict;

/* A project that a save loads by itself, as two LDtk projects cannot be loaded together. */
typedef struct {
    const char *path;
    /* Its file in the folder, or for Lua one for each of its maps; ends with NULL. */
    const char *const *files;
} tw_further_project;

/* Zero or NULL means the default in every field. Start from TW_OPTIONS_INIT. Nothing here is kept
 * after a call but the allocator and `tilesets_from`. */
typedef struct tw_options {
    size_t size; /* Ignored. */

    const tw_allocator *allocator;
    const tw_files *files;

    void *user; /* Given to the two callbacks. */
    /* Called at the end for each note, which is valid during the call only. */
    void (*on_note)(void *user, const tw_note *note);
    /* Called as bytes are read and written; `total` is 0 if unknown, as it is while writing.
     * Both are 0 before a file is opened or a folder is listed, even one that is missing.
     * Return false to cancel. */
    bool (*on_progress)(void *user, const char *path, uint64_t done, uint64_t total);

    uint64_t max_cells;     /* In one load, and added by one save or edit: 2^27. */
    uint64_t max_file_size; /* 1 GiB. A written file may always have that much. */
    uint64_t max_pixels;    /* In one image that is decoded or made: 2^28; 4 times that in all. */
    uint32_t max_depth;     /* Of nested groups and values: 64, and at most 1000. */
    uint32_t max_files;     /* Read for one project: 25,000. */
    /* Without this, links are read anywhere, but a save or a render copies content, and writes to
     * paths that files name, only within the project folders; see docs/links.md. This folder
     * replaces those, and no linked file or folder outside it is read. Either is TW_ERROR_LIMIT.
     * Files that the call or these options name may lie anywhere. Symbolic links are followed to
     * see where they lead, but with `files` of one's own, paths are compared as text. */
    const char *root;

    const char *level; /* Load, save or render only the map of this name, iid or path. */
    /* Formats of one's own, which go before the built-in ones; ends with NULL. See custom.h. */
    const tw_format *const *formats;

    /* Loading. */
    const char *from;          /* A format's name. By default the content decides. */
    const char *tiled_project; /* A .tiled-project, for its classes and enums. */
    const char *tileset;       /* For a file that names no art: an atlas, or a folder of sheets. */
    uint32_t tile_size;        /* Of that art, in pixels. */
    /* Images to use in place of others, each as "OLD=NEW"; ends with NULL. OLD is the end of an
     * image's path, or the name of a tileset that has no image file. */
    const char *const *images;
    /* A tileset that this project has too is used from there, so that both have one address for it
     * and its images. This project must outlive the one that is loaded. */
    const tw_project *tilesets_from;

    /* Saving. */
    const char *to;       /* A format's name. By default the extension decides. */
    tw_encoding encoding; /* By default each layer keeps its own. */
    uint32_t tiled_minor; /* The oldest Tiled 1.x that must show fields in full: 8. */
    bool embed;           /* Copy linked tilesets and templates into the map. */
    bool resolve;         /* Run rules again, and in a load brushes, in place of stored tiles. */
    bool no_carry;        /* Carry nothing out of sight, and report it as lost. */
    bool unresolved;      /* Store brush cells without their tiles, if the format can. */
    bool strict;          /* Write nothing if anything would be lost. */
    bool force;           /* Replace files even if that would be TW_ERROR_EXISTS. */
    /* Do all the work of a save, with its notes and its errors, but write nothing. */
    bool dry_run;
    /* Make the terrains of one editor paintable in the other: Wang sets become LDtk's rules, and
     * rules become Wang sets. See docs/terrains.md. */
    bool terrains;
    /* Called with a project as it is saved: in the terms of the format, and valid during the call
     * only. If a save calls it twice, the later call counts. */
    void (*on_fitted)(void *user, const tw_project *fitted);

    /* Steering a save to LDtk. Each is a list of patterns for the names of layers, and ends with
     * NULL. In a pattern * stands for any text and ? for one character, case does not count, and a
     * space equals an underscore. A load of the result gives the layers as they were. */
    const char *const *int_grid_layers; /* Tile layers to show as IntGrids. */
    const char *const *renamed_layers;  /* Each as "PATTERN=NEW". */
    const char *const *dropped_layers;  /* Layers and groups to leave out of sight. */

    /* Shipping, in a save; see docs/shipping.md. With any of the first five, the result is for a
     * game to load: it carries nothing, and never replaces the files that it came from. A path that
     * ends with a slash is then a folder, which gets a file of the format `to` for each map. Only
     * `pack` and `flatten` leave a save to LDtk an ordinary one. */
    bool pack;          /* Put whole sheets side by side in as few atlases as will hold them. */
    bool trim;          /* Pack only the tiles in use, and equal ones once. It implies `pack`. */
    bool bundle;        /* Copy all that the result links to into its folder. */
    bool flatten;       /* Remove groups, and give all levels of an LDtk project the same layers. */
    uint32_t extrude;   /* Repeat the edges of each tile by this many pixels, at most 256. */
    uint32_t max_atlas; /* The most pixels on a side of an atlas: 4096. */
    /* For such a folder, the file of each of the project's maps in it, as in "caves/a.tmx"; ends
     * with NULL. Its extension is replaced. By default, and for "", it has the map's name. */
    const char *const *map_files;
    /* Losses that `strict` lets pass; ends with TW_FEATURE_NONE. They are still reported. */
    const tw_feature *allowed_losses;

    /* Merging; see docs/merging.md. */
    tw_on_conflict on_conflict;
    /* Take one file by itself, as version control does. A load then also takes a tileset, a
     * template, a .tiled-project or a .ldtkl. It reads no map that the file lists, restores no
     * carried data, and minds no linked file that is missing, broken or of another version. A save
     * of such a project writes that one file, and no checksum list. */
    bool alone;
    /* With `alone`, the texts of other versions of a .ldtkl; ends with NULL. Each is loaded with
     * stand-ins for the definitions that any of them uses, so that they can be compared. */
    const char *const *other_versions;

    /* Loads take linked files from here, and add those that they read. Threads may share it. */
    tw_cache *cache;
    /* In a save to Godot, the scene that stands for the objects of a class, each as "CLASS=SCENE";
     * ends with NULL. SCENE is a file's path, or starts with res://. */
    const char *const *class_scenes;
    /* In shipping to a folder, more projects, which share its atlases; ends with a NULL `path`. */
    const tw_further_project *further_projects;
} tw_options;

/* clang-format off */
#ifdef __cplusplus
#define TW_OPTIONS_INIT (tw_options())
#else
#define TW_OPTIONS_INIT {0}
#endif
/* clang-format on */

#ifdef __cplusplus
}
#endif

#endif
