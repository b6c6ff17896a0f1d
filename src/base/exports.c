/* What C and C++ get from the headers, as functions that other languages can call. */
#include <tileweave/types.h>

/* cell.h defines its functions where it is included, and so has no prototypes for them. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wmissing-declarations"
#endif
#define TW_CELL_API TW_API
#include <tileweave/tileweave.h>

size_t tw_options_init(tw_options *options)
{
    if (options)
        *options = (tw_options)TW_OPTIONS_INIT;
    return sizeof *options;
}

size_t tw_map_grid_init(tw_map_grid *grid, int32_t columns, int32_t rows, int32_t cell_size)
{
    if (grid)
        *grid = (tw_map_grid)TW_MAP_GRID_INIT(columns, rows, cell_size);
    return sizeof *grid;
}

size_t tw_generator_init(tw_generator *generator)
{
    if (generator)
        *generator = (tw_generator)TW_GENERATOR_INIT;
    return sizeof *generator;
}
