/* Places tiles by the columns and rows in their names. Nothing says whether neighbours share their
 * edge samples, so the samples are compared. */
#include "base/memory.h"
#include "io/mosaic_layout.h"
#include "io/read.h"
#include "io/tile_name.h"

#include <math.h>
#include <stdlib.h>

/* So many equal edges that are not level settle it. */
enum { CONVINCING_EDGES = 3 };

typedef struct {
    MosaicTile *tiles;
    TileName *names;
    int count;
} Grid;

typedef enum { EASTWARD, SOUTHWARD } Axis;

static int index_along(const Grid *grid, int tile, Axis axis) {
    return axis == EASTWARD ? grid->names[tile].column : grid->names[tile].row;
}

static int length_along(const Grid *grid, int tile, Axis axis) {
    return axis == EASTWARD ? grid->tiles[tile].at.width : grid->tiles[tile].at.height;
}

static bool read_names(const Grid *grid, Error *error) {
    for (int i = 0; i < grid->count; i++) {
        const MosaicTile *tile = &grid->tiles[i];
        TileName *name = &grid->names[i];
        if (!tile_name_of_grid(tile->path, name) && !tile_name_of_web_map(tile->path, name)) {
            return FAIL_INPUT(error,
                              "%s and %s make no mosaic: nothing says where the first lies; give "
                              "the tiles georeferences, or names such as NAME_x0_y0",
                              tile->path, grid->tiles[i == 0].path);
        }
        for (int k = 0; k < i; k++) {
            const MosaicTile *other = &grid->tiles[k];
            const bool same_column = grid->names[k].column == name->column;
            const bool same_row = grid->names[k].row == name->row;
            if (grid->names[k].zoom != name->zoom) {
                return FAIL_MISFIT(error, other, tile, "they are of different zoom levels");
            }
            if (same_column && same_row) {
                return FAIL_MISFIT(error, other, tile, "their names give the same place");
            }
            if ((same_column && other->at.width != tile->at.width) ||
                (same_row && other->at.height != tile->at.height)) {
                return FAIL_MISFIT(error, other, tile, "they are in line but differ in size");
            }
        }
    }
    return true;
}

static bool read_edge(const MosaicTile *tile, Axis axis, bool is_last, Raster *edge, Error *error) {
    ReadOptions options = tile->options;
    options.may_reduce = true;
    options.crop = axis == EASTWARD
                       ? (Window){is_last ? tile->at.width - 1 : 0, 0, 1, tile->at.height}
                       : (Window){0, is_last ? tile->at.height - 1 : 0, tile->at.width, 1};
    Decoding done;
    return raster_read_untold(tile->path, &options, edge, &done, error);
}

typedef struct {
    bool differ;
    int equal_edges; /* that are not level */
} Seams;

static bool compare_edges(const MosaicTile *before, const MosaicTile *after, Axis axis,
                          Seams *seams, Error *error) {
    Raster last = {0};
    Raster first = {0};
    const bool read =
        read_edge(before, axis, true, &last, error) && read_edge(after, axis, false, &first, error);
    double previous = (double)NAN;
    bool varies = false;
    for (size_t i = 0; read && i < raster_cell_count(&last); i++) {
        const double a = raster_sample(&last, 0, i);
        const double b = raster_sample(&first, 0, i);
        if (!isnan(a) && !isnan(b)) {
            seams->differ |= a != b;
            varies |= !isnan(previous) && a != previous;
            previous = a;
        }
    }
    seams->equal_edges += varies;
    raster_free(&last);
    raster_free(&first);
    return read;
}

static bool find_sharing(const Grid *grid, bool *shared, Error *error) {
    Seams seams = {0};
    for (int a = 0; a < grid->count; a++) {
        for (int b = 0; b < grid->count && !seams.differ && seams.equal_edges < CONVINCING_EDGES;
             b++) {
            const int east = grid->names[b].column - grid->names[a].column;
            const int south = grid->names[b].row - grid->names[a].row;
            if (east >= 0 && south >= 0 && east + south == 1 &&
                !compare_edges(&grid->tiles[a], &grid->tiles[b], east ? EASTWARD : SOUTHWARD,
                               &seams, error)) {
                return false;
            }
        }
    }
    /* Where the samples do not tell, the size does: tiles that share edges are odd, as 513 is. */
    *shared = !seams.differ && (seams.equal_edges > 0 || grid->tiles->at.width % 2 == 1);
    return true;
}

/* Walks the columns, or rows, in order. A missing one is as long as the one before it. */
static bool place_along(const Grid *grid, Axis axis, bool shared, Error *error) {
    int64_t start = 0;
    for (int last = -1;;) {
        const int after = last < 0 ? -1 : index_along(grid, last, axis);
        int next = -1;
        for (int i = 0; i < grid->count; i++) {
            const int index = index_along(grid, i, axis);
            next = index > after && (next < 0 || index < index_along(grid, next, axis)) ? i : next;
        }
        if (next < 0) {
            return true;
        }
        const int index = index_along(grid, next, axis);
        start +=
            last < 0 ? 0 : (int64_t)(index - after) * (length_along(grid, last, axis) - shared);
        if (start > CANVAS_MAX_SIDE / 2) {
            return FAIL_MISFIT(error, grid->tiles, &grid->tiles[next], "they lie too far apart");
        }
        for (int i = 0; i < grid->count; i++) {
            if (index_along(grid, i, axis) == index) {
                *(axis == EASTWARD ? &grid->tiles[i].at.x : &grid->tiles[i].at.y) = (int)start;
            }
        }
        last = next;
    }
}

bool mosaic_place_by_names(MosaicTile *tiles, int count, Error *error) {
    const Grid grid = {tiles, memory_new((size_t)count, sizeof(TileName)), count};
    bool shared = false;
    const bool placed = read_names(&grid, error) && find_sharing(&grid, &shared, error) &&
                        place_along(&grid, EASTWARD, shared, error) &&
                        place_along(&grid, SOUTHWARD, shared, error);
    free(grid.names);
    return placed;
}
