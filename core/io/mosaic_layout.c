/* Places tiles by georeference or by where they were cut, and checks that they belong together. */
#include "io/mosaic_layout.h"

#include "io/canvas.h"
#include "io/georeference.h"
#include "math/scalar.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* In cells. Headers round their numbers, and text headers round them coarsely. */
#define MOST_MISALIGNMENT 0.05
#define RELATIVE_TOLERANCE 1e-6

static bool differ(double a, double b) {
    return fabs(a - b) > RELATIVE_TOLERANCE * fabs(a);
}

/* What a file leaves unsaid agrees with anything. Systems without a code go by their parameters. */
static bool systems_differ(const Georeference *a, const Georeference *b) {
    if (!georeference_has_system(a) || !georeference_has_system(b)) {
        return false;
    }
    const CoordinateSystem first = georeference_system(a);
    const CoordinateSystem second = georeference_system(b);
    if (first.geographic != second.geographic || differ(first.unit, second.unit)) {
        return true;
    }
    if (first.code || second.code) {
        return first.code && second.code && first.code != second.code;
    }
    for (int i = 0; a->number_count == b->number_count && i < a->number_count; i++) {
        if (differ(a->numbers[i], b->numbers[i])) {
            return true;
        }
    }
    return first.wkt && second.wkt &&
           (first.wkt_length != second.wkt_length ||
            memcmp(first.wkt, second.wkt, first.wkt_length) != 0);
}

typedef struct {
    double x, y;
} Point;

static Point outer_corner(const Georeference *place) {
    Point corner;
    georeference_corner(place, 0, 0, &corner.x, &corner.y);
    return corner;
}

/* A step on the map, in the columns and rows of `grid`. */
static Point in_cells(const Georeference *grid, double x, double y) {
    const double area = grid->x.per_column * grid->y.per_row - grid->x.per_row * grid->y.per_column;
    return (Point){(x * grid->y.per_row - y * grid->x.per_row) / area,
                   (y * grid->x.per_column - x * grid->y.per_column) / area};
}

static bool is_within(Point offset, double cells) {
    return fabs(offset.x) <= cells && fabs(offset.y) <= cells;
}

static bool place_on_grid(const MosaicTile *first, MosaicTile *tile, Error *error) {
    const Georeference *grid = first->described.georeference;
    const Georeference *place = tile->described.georeference;
    const Point column = in_cells(grid, place->x.per_column, place->y.per_column);
    const Point row = in_cells(grid, place->x.per_row, place->y.per_row);
    if (!is_within((Point){column.x - 1, column.y}, MOST_MISALIGNMENT / tile->at.width) ||
        !is_within((Point){row.x, row.y - 1}, MOST_MISALIGNMENT / tile->at.height)) {
        return FAIL_MISFIT(error, first, tile,
                           "their cells differ in size or direction; resample them with gdalwarp");
    }
    const Point from = outer_corner(grid);
    const Point to = outer_corner(place);
    const Point start = in_cells(grid, to.x - from.x, to.y - from.y);
    if (!is_within(start, CANVAS_MAX_SIDE / 4.0)) {
        return FAIL_MISFIT(error, first, tile, "they lie too far apart");
    }
    tile->at.x = (int)round(start.x);
    tile->at.y = (int)round(start.y);
    return is_within((Point){start.x - tile->at.x, start.y - tile->at.y}, MOST_MISALIGNMENT) ||
           FAIL_MISFIT(error, first, tile,
                       "their grids are offset by part of a cell; align them with gdalwarp -tap");
}

/* Tiles in degrees go the short way round: the widest gap between them is left outside. */
static void cross_antimeridian(MosaicTile *tiles, int count, double turn_columns) {
    int west = INT_MAX;
    int east = INT_MIN;
    int widest = 0;
    int after_gap = 0;
    for (int i = 0; i < count; i++) {
        const Window at = tiles[i].at;
        int reached = INT_MIN;
        for (int k = 0; k < count; k++) {
            reached =
                tiles[k].at.x < at.x ? maxi(reached, tiles[k].at.x + tiles[k].at.width) : reached;
        }
        if (reached > INT_MIN && at.x - reached > widest) {
            widest = at.x - reached;
            after_gap = at.x;
        }
        west = mini(west, at.x);
        east = maxi(east, at.x + at.width);
    }
    const double turn = round(turn_columns);
    const bool crosses = widest > 0 && fabs(turn - turn_columns) <= MOST_MISALIGNMENT &&
                         widest > turn - (east - west);
    for (int i = 0; i < count && crosses; i++) {
        tiles[i].at.x += tiles[i].at.x < after_gap ? (int)turn : 0;
    }
}

static bool place_by_georeference(MosaicTile *tiles, int count, Error *error) {
    const MosaicTile *keyed = tiles;
    for (MosaicTile *tile = tiles; tile < tiles + count; tile++) {
        if (systems_differ(keyed->described.georeference, tile->described.georeference)) {
            return FAIL_MISFIT(error, keyed, tile,
                               "their coordinate systems differ; reproject one with gdalwarp");
        }
        keyed = georeference_has_system(keyed->described.georeference) ? keyed : tile;
        if (!place_on_grid(tiles, tile, error)) {
            return false;
        }
    }
    const Georeference *grid = keyed->described.georeference;
    const CoordinateSystem system = georeference_system(grid);
    if (system.geographic && grid->x.per_row == 0) {
        cross_antimeridian(tiles, count, 2 * M_PI / system.unit / grid->x.per_column);
    }
    return true;
}

static bool check_cells(const MosaicTile *tiles, int count, Error *error) {
    const MosaicTile *known = tiles;
    for (const MosaicTile *tile = tiles; tile < tiles + count; tile++) {
        known = known->described.cell_x_m > 0 ? known : tile;
        const Raster *a = &known->described;
        const Raster *b = &tile->described;
        if (b->cell_x_m > 0 &&
            (differ(a->cell_x_m, b->cell_x_m) || differ(a->cell_y_m, b->cell_y_m))) {
            return FAIL_MISFIT(error, known, tile, "their cells differ in size");
        }
    }
    return true;
}

static bool place(MosaicTile *tiles, int count, Error *error) {
    const MosaicTile *placed = NULL;
    const MosaicTile *unplaced = NULL;
    bool all_cut = true;
    for (const MosaicTile *tile = tiles; tile < tiles + count; tile++) {
        if (tile->described.content != tiles->described.content) {
            return FAIL_MISFIT(error, tiles, tile, "they hold different kinds of map");
        }
        *(tile->described.georeference ? &placed : &unplaced) = tile;
        all_cut &= tile->described.tile.width > 0;
    }
    if (!unplaced) {
        return place_by_georeference(tiles, count, error);
    }
    for (int i = 0; all_cut && i < count; i++) {
        tiles[i].at.x = tiles[i].described.tile.x;
        tiles[i].at.y = tiles[i].described.tile.y;
    }
    if (all_cut || mosaic_place_by_names(tiles, count, error)) {
        return check_cells(tiles, count, error);
    }
    return placed && FAIL_MISFIT(error, placed, unplaced, "only the first has a georeference");
}

bool mosaic_lay_out(MosaicTile *tiles, int count, Window *whole, Error *error) {
    if (!place(tiles, count, error)) {
        return false;
    }
    int west = INT_MAX;
    int north = INT_MAX;
    for (int i = 0; i < count; i++) {
        west = mini(west, tiles[i].at.x);
        north = mini(north, tiles[i].at.y);
    }
    *whole = (Window){0};
    for (int i = 0; i < count; i++) {
        Window *at = &tiles[i].at;
        at->x -= west;
        at->y -= north;
        whole->width = maxi(whole->width, at->x + at->width);
        whole->height = maxi(whole->height, at->y + at->height);
    }
    return true;
}
