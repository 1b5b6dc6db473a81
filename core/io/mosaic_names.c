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
} NamedTiles;

typedef enum { EASTWARD, SOUTHWARD } TileAxis;

static int index_along(const NamedTiles *named, int tile, TileAxis axis) {
    return axis == EASTWARD ? named->names[tile].column : named->names[tile].row;
}

static int length_along(const NamedTiles *named, int tile, TileAxis axis) {
    return axis == EASTWARD ? named->tiles[tile].at.width : named->tiles[tile].at.height;
}

static bool read_names(const NamedTiles *named, Error *error) {
    for (int i = 0; i < named->count; i++) {
        const MosaicTile *tile = &named->tiles[i];
        TileName *name = &named->names[i];
        if (!tile_name_of_grid(tile->path, name) && !tile_name_of_web_map(tile->path, name)) {
            return FAIL_INPUT(error,
                              "%s and %s make no mosaic: nothing says where the first lies; give "
                              "the tiles georeferences, or names such as NAME_x0_y0",
                              tile->path, named->tiles[i == 0].path);
        }
        for (int k = 0; k < i; k++) {
            const MosaicTile *other = &named->tiles[k];
            const bool same_column = named->names[k].column == name->column;
            const bool same_row = named->names[k].row == name->row;
            if (named->names[k].zoom != name->zoom) {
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

static bool read_edge(const MosaicTile *tile, TileAxis axis, bool is_last, Raster *edge,
                      Error *error) {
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

static bool compare_edges(const MosaicTile *before, const MosaicTile *after, TileAxis axis,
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

static bool find_sharing(const NamedTiles *named, bool *shared, Error *error) {
    Seams seams = {0};
    for (int a = 0; a < named->count; a++) {
        for (int b = 0; b < named->count && !seams.differ && seams.equal_edges < CONVINCING_EDGES;
             b++) {
            const int east = named->names[b].column - named->names[a].column;
            const int south = named->names[b].row - named->names[a].row;
            if (east >= 0 && south >= 0 && east + south == 1 &&
                !compare_edges(&named->tiles[a], &named->tiles[b], east ? EASTWARD : SOUTHWARD,
                               &seams, error)) {
                return false;
            }
        }
    }
    /* Where the samples do not tell, the size does: tiles that share edges are odd, as 513 is. */
    *shared = !seams.differ && (seams.equal_edges > 0 || named->tiles->at.width % 2 == 1);
    return true;
}

/* Walks the columns, or rows, in order. A missing one is as long as the one before it. */
static bool place_along(const NamedTiles *named, TileAxis axis, bool shared, Error *error) {
    int64_t start = 0;
    for (int last = -1;;) {
        const int after = last < 0 ? -1 : index_along(named, last, axis);
        int next = -1;
        for (int i = 0; i < named->count; i++) {
            const int index = index_along(named, i, axis);
            next = index > after && (next < 0 || index < index_along(named, next, axis)) ? i : next;
        }
        if (next < 0) {
            return true;
        }
        const int index = index_along(named, next, axis);
        start +=
            last < 0 ? 0 : (int64_t)(index - after) * (length_along(named, last, axis) - shared);
        if (start > CANVAS_MAX_SIDE / 2) {
            return FAIL_MISFIT(error, named->tiles, &named->tiles[next], "they lie too far apart");
        }
        for (int i = 0; i < named->count; i++) {
            if (index_along(named, i, axis) == index) {
                *(axis == EASTWARD ? &named->tiles[i].at.x : &named->tiles[i].at.y) = (int)start;
            }
        }
        last = next;
    }
}

bool mosaic_place_by_names(MosaicTile *tiles, int count, Error *error) {
    const NamedTiles named = {tiles, memory_new((size_t)count, sizeof(TileName)), count};
    bool shared = false;
    const bool placed = read_names(&named, error) && find_sharing(&named, &shared, error) &&
                        place_along(&named, EASTWARD, shared, error) &&
                        place_along(&named, SOUTHWARD, shared, error);
    free(named.names);
    return placed;
}
