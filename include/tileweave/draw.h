/* Drawing any map: as quads for a view, as meshes to keep on the GPU, or as a picture. */
#ifndef TILEWEAVE_DRAW_H
#define TILEWEAVE_DRAW_H

#include <tileweave/options.h>
#include <tileweave/project.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    double x, y, width, height;
} tw_box;

/* Geometry. `layer` gives the grid, or is NULL for the map's; its offset is not counted. */

typedef struct {
    int32_t x, y;
} tw_cell_position;

TW_API tw_point tw_cell_center(const tw_map *map, const tw_layer *layer, int32_t x, int32_t y);
TW_API tw_cell_position tw_cell_at(const tw_map *map, const tw_layer *layer, tw_point pixel);

/* The pixel at a position of an object. They differ on isometric and oblique maps. */
TW_API tw_point tw_object_pixel(const tw_map *map, tw_point position);

/* The pixels that the map's cells take up; for an infinite map, those in use. */
TW_API tw_box tw_map_bounds(const tw_map *map);

/* Quads */

typedef struct tw_quad {
    const tw_image *image; /* NULL for plain colour. See tw_pixels_new. */
    tw_box source;         /* In pixels of the image. */
    /* Where the source's top left, top right, bottom right and bottom left go, in the map. */
    tw_point corners[4];
    tw_color color; /* Multiplies the image. It includes tint and opacity. */
    tw_blend blend;
    const tw_layer *layer;
    const tw_object *object; /* The tile object or entity that it shows, or NULL. */
} tw_quad;

enum {
    TW_DRAW_NO_PARALLAX = 1,
    TW_DRAW_ONLY_TILES = 2, /* No objects or image layers. */
    TW_DRAW_VALUES = 4,     /* Also the colours of value layers that no rules draw over. */
    /* Also images that have neither a path nor bytes, such as LDtk's built-in icons. */
    TW_DRAW_STAND_INS = 8
};

typedef struct {
    tw_box box;            /* The part of the map that is seen. Parallax follows its middle. */
    uint64_t milliseconds; /* For animation. */
    uint32_t flags;
} tw_view;

/* A map made ready for drawing. It is for one thread at a time, and the map must outlive it. */
typedef struct tw_scene tw_scene;

TW_API tw_scene *tw_scene_new(const tw_map *map, const tw_options *options, tw_error *error);
TW_API void tw_scene_free(tw_scene *scene);

/* Calls `draw` for each quad that touches the view, bottom first. It allocates nothing. */
TW_API void tw_scene_draw(tw_scene *scene, const tw_view *view,
                          void (*draw)(void *user, const tw_quad *quad), void *user);

/* Call this after editing a layer's content, or with NULL after any other edit of the map. It
 * covers the layers whose rules read that one. After a failure the scene draws less until an update
 * succeeds. */
TW_API bool tw_scene_update(tw_scene *scene, const tw_layer *layer, tw_error *error);

/* Meshes. A block is the largest square of cells whose quarters 16-bit indexes can reach. */

#define TW_BLOCK_SIZE 62

typedef struct {
    float x, y;         /* In the layer, without its offset. */
    float u, v;         /* From 0 to 1 across the image. */
    uint8_t r, g, b, a; /* Without the layer's tint and opacity. */
} tw_vertex;

/* Triangles that share an image. Its indexes count from `first_vertex`. */
typedef struct {
    const tw_image *image;
    uint32_t first_vertex, first_index, index_count;
} tw_batch;

typedef TW_LIST(tw_vertex) tw_vertex_list;
typedef TW_LIST(uint16_t) tw_index_list;
typedef TW_LIST(tw_batch) tw_batch_list;

typedef struct tw_mesh {
    tw_vertex_list vertices;
    tw_index_list indexes;
    tw_batch_list batches; /* In draw order. */
} tw_mesh;

/* The blocks that a rectangle of cells touches. */
TW_API tw_rect tw_blocks_of(tw_rect cells);

/* The tiles or fog of one block of a layer, with the placed tiles that belong to its cells. It is
 * empty if there are none. The map must outlive it. */
TW_API tw_mesh *tw_mesh_new(const tw_map *map, const tw_layer *layer, int32_t block_x,
                            int32_t block_y, const tw_options *options, tw_error *error);
TW_API void tw_mesh_free(tw_mesh *mesh);

/* Sets u and v for that time, and a batch's image if its frames differ in that. True if anything
 * changed. */
TW_API bool tw_mesh_animate(tw_mesh *mesh, uint64_t milliseconds);

/* Pictures. Images must be PNG, JPEG, WebP, BMP or Aseprite; any other is a stand-in, with a
 * warning. Errors, for all that follow: IO, LIMIT and CANCELLED. */

/* A pixel for each cell: the middles of its tiles, blended bottom up and darkened by fog. The
 * offsets of layers are not counted. The map must outlive it. */
typedef struct tw_minimap {
    tw_rect area;    /* The cells that it covers. */
    uint8_t *pixels; /* RGBA, row by row, not premultiplied. */
} tw_minimap;

TW_API tw_minimap *tw_minimap_new(const tw_map *map, const tw_options *options, tw_error *error);
/* Redraws those of `cells` that lie in its area, which never changes. `layer` gives their grid, or
 * is NULL for the map's. */
TW_API bool tw_minimap_update(tw_minimap *minimap, const tw_layer *layer, tw_rect cells,
                              const tw_options *options, tw_error *error);
TW_API void tw_minimap_free(tw_minimap *minimap);

enum {
    TW_RENDER_ONLY_TILES = 1, /* No background, images, values, objects or outlines. */
    TW_RENDER_MINIMAP = 2
};

/* Writes a PNG of the map that options->level names, or of all maps as they lie in their worlds.
 * Errors: EXISTS; UNSUPPORTED in a build without libpng; ARGUMENT for a scale that is not
 * above 0, an unknown flag, or no such map. */
TW_API bool tw_render_file(const tw_project *project, const char *path, uint32_t flags,
                           double scale, const tw_options *options, tw_error *error);

/* Writes a PNG of `second`, dimmed where it looks like `first` and framed where it does not.
 * Errors: as tw_render_file. */
TW_API bool tw_render_difference(const tw_project *first, const tw_project *second,
                                 const char *path, const tw_options *options, tw_error *error);

#ifdef __cplusplus
}
#endif

#endif
