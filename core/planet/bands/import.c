/* The import layer of planets: a global height file as the base. */
#include "grid/field.h"
#include "grid/reduce.h"
#include "io/georeference.h"
#include "math/elementary.h"
#include "planet/bands/import_kernel.h"
#include "planet/cube_field_kernel.h"
#include "planet/planet.h"
#include "stack/upload.h"

typedef struct {
    float scale, offset_m;
} Import;

static const Param PARAMS[] = {
    PARAM(Import, scale, PARAM_FLOAT, "1", -100, 100, "", "Multiplies the file's heights."),
    PARAM(Import, offset_m, PARAM_FLOAT, "0", -1e5, 1e5, "m", "Is then added to them."),
    {0}};

enum { LEAST_SIDE = 2, COARSEST_SIDE = 4 };
static const double SLACK_CELLS = 0.05;
/* The cells of a range differ from their neighbours by this share of the body's relief if they are
 * 100 km wide, and by less as a power of their size. */
static const float RANGE_ROUGHNESS = 0.12f;
static const float RANGE_CELL_M = 100e3f;
static const float ROUGHNESS_EXPONENT = 0.4f;
static const double RUGGED_CELL_M = 25e3; /* ruggedness is a mean over at least this */

static bool names_its_place(const Raster *file) {
    return file->georeference && georeference_has_system(file->georeference);
}

static bool is_cube_map(const Raster *file) {
    return file->height == CUBE_FACES * file->width && !names_its_place(file);
}

/* A file that names no place starts at longitude -180. With an odd width, its outermost samples lie
 * on the date line and the poles. */
static Graticule graticule_of(const Raster *file) {
    const int shared = file->width % 2;
    Graticule graticule = {.width = file->width,
                           .height = file->height,
                           .column_deg = 360.0 / (file->width - shared),
                           .row_deg = -180.0 / (file->height - shared)};
    double x = -180 - 0.5 * shared * graticule.column_deg;
    double y = 90 - 0.5 * shared * graticule.row_deg;
    if (names_its_place(file)) {
        const Georeference *place = file->georeference;
        const CoordinateSystem system = georeference_system(place);
        /* A projected map is taken for a plate carrée, whose height is 180 degrees. */
        const double degrees = system.geographic ? system.unit / PRECISE_DEGREE
                                                 : fabs(graticule.row_deg / place->y.per_row);
        georeference_corner(place, 0, 0, &x, &y);
        x *= degrees;
        y *= degrees;
        graticule.column_deg = place->x.per_column * degrees;
        graticule.row_deg = place->y.per_row * degrees;
    }
    graticule.first_longitude_deg = x + 0.5 * graticule.column_deg;
    graticule.first_latitude_deg = y + 0.5 * graticule.row_deg;
    graticule.period = (int)floor(mind(360 / fabs(graticule.column_deg), 1e9) + 0.5);
    return graticule;
}

static bool file_is_global(const Raster *file, Error *error) {
    if (file->width < LEAST_SIDE || file->height < LEAST_SIDE) {
        return FAIL_INPUT(error, "is too small to cover a planet");
    }
    if (is_cube_map(file)) {
        return true;
    }
    if (!names_its_place(file) || !georeference_system(file->georeference).geographic) {
        if (file->width != 2 * file->height - file->width % 2) {
            return FAIL_INPUT(
                error,
                "is %d x %d, and so no map of a whole planet; give an equirectangular "
                "one of 2N x N samples, or a cube map of N x 6N",
                file->width, file->height);
        }
    }
    if (names_its_place(file) &&
        (file->georeference->x.per_row != 0 || file->georeference->y.per_column != 0)) {
        return FAIL_INPUT(error, "is rotated; a planet needs rows of equal latitude");
    }
    const Graticule grid = graticule_of(file);
    const double last_deg = grid.first_latitude_deg + (grid.height - 1) * grid.row_deg;
    const double south_deg = mind(grid.first_latitude_deg, last_deg);
    const double north_deg = maxd(grid.first_latitude_deg, last_deg);
    const double slack_deg = (0.5 + SLACK_CELLS) * fabs(grid.row_deg);
    if (grid.period >= LEAST_SIDE && grid.period <= grid.width &&
        fabs(360 / fabs(grid.column_deg) - grid.period) <= 10 * SLACK_CELLS &&
        fabs(grid.first_longitude_deg) <= 720 && fabs(north_deg - 90) <= slack_deg &&
        fabs(south_deg + 90) <= slack_deg) {
        return true;
    }
    return georeference_system(file->georeference).geographic
               ? FAIL_INPUT(error,
                            "spans %.5g degrees of longitude, and latitudes %.5g to %.5g; a planet "
                            "needs all 360, from pole to pole",
                            grid.width * fabs(grid.column_deg), south_deg, north_deg)
               : FAIL_INPUT(error, "is a projected map of a region, not of a whole planet");
}

static int cube_cells(int side) {
    return CUBE_FACES * side * side;
}

static float *samples_project(Device *device, const Raster *file, float *samples, int side) {
    if (is_cube_map(file) || !samples) {
        return samples;
    }
    float *cells = DEVICE_NEW(device, float, cube_cells(side));
    RUN_GRID(device, import_project, side, CUBE_FACES * side, .cells = cells, .side = side,
             .samples = samples, .graticule = graticule_of(file));
    return cells;
}

static float *cells_halve(Device *device, const float *cells, int side) {
    const int half = maxi((side + 1) / 2, LEAST_SIDE);
    float *halved = DEVICE_NEW(device, float, cube_cells(half));
    const int mark = device_mark(device);
    const CubeField field = cube_field_new(device, side);
    cube_field_fill(device, field, cells);
    RUN_GRID(device, import_spread, half, CUBE_FACES * half, .cells = halved, .side = half,
             .field = field);
    device_release(device, mark);
    return halved;
}

/* Each cell holds its height times the share of it that is known, and takes the rest from a coarser
 * map, filled likewise. Unlike a membrane on the file's own grid, that leaves no seam. */
static void cells_fill(Device *device, float *cells, const float *known, int side) {
    const int mark = device_mark(device);
    const int half = maxi((side + 1) / 2, LEAST_SIDE);
    float *coarse = cells_halve(device, cells, side);
    const float *coarse_known = cells_halve(device, known, side);
    if (half > COARSEST_SIDE) {
        cells_fill(device, coarse, coarse_known, half);
    } else {
        const int count = cube_cells(half);
        const float mean_m = (float)(field_sum(device, coarse, count) /
                                     maxd(field_sum(device, coarse_known, count), 1e-20));
        field_add(device, coarse, coarse, -mean_m, coarse_known, NO_LEAST, count);
        float *means_m = DEVICE_NEW(device, float, count);
        field_fill(device, means_m, mean_m, count);
        field_add(device, coarse, coarse, 1, means_m, NO_LEAST, count);
    }
    const CubeField field = cube_field_new(device, half);
    cube_field_fill(device, field, coarse);
    RUN_GRID(device, import_spread, side, CUBE_FACES * side, .cells = cells, .side = side,
             .known = known, .field = field);
    device_release(device, mark);
}

static void levels_fill(Device *device, const band_import_args *map, const LayerFile *file) {
    const int mark = device_mark(device);
    const Raster *raster = &file->raster;
    const Plane plane = {NULL, raster->width, raster->height, raster->channels[0].samples};
    const Upload upload = upload_plane(device, &plane, file->has_voids, EDGES_CLOSED);
    const int side = map->levels[0].side;
    float *cells = samples_project(device, raster, upload.values, side);
    if (file->has_voids) {
        cells_fill(device, cells, samples_project(device, raster, upload.valid, side), side);
    }
    cube_field_fill(device, map->levels[0], cells);
    for (int level = 1; level < map->level_count; level++) {
        const CubeField field = map->levels[level];
        RUN_GRID(device, import_spread, field.side, CUBE_FACES * field.side, .cells = cells,
                 .side = field.side, .field = map->levels[level - 1]);
        cube_field_fill(device, field, cells);
    }
    device_release(device, mark);
}

static void rugged_fill(Device *device, const band_import_args *map, const Body *body) {
    const int mark = device_mark(device);
    int side = map->levels[0].side;
    const float size = (float)(2 * body->radius_m / side) / RANGE_CELL_M;
    const double scale = maxd(fabs(map->scale), 1e-6);
    float *cells = DEVICE_NEW(device, float, cube_cells(side));
    RUN_GRID(device, import_roughness, side, CUBE_FACES * side, .cells = cells,
             .height_m = map->levels[0],
             .sea_m = (float)clampd((map->shore_m - map->offset_m) / scale, -1e6, 1e6),
             .most_rough_m = RANGE_ROUGHNESS * body->relief_m * math_pow(size, ROUGHNESS_EXPONENT) /
                             (float)scale);
    for (; side > map->rugged.side; side = (side + 1) / 2) {
        cells = cells_halve(device, cells, side);
    }
    cube_field_fill(device, map->rugged, cells);
    device_release(device, mark);
}

static bool prepare(Stage *stage) {
    const Import *import = stage->params;
    const Body *body = stage->body;
    const Raster *file = &stage->layer->files[0].raster;
    band_import_args *map = stage->state;
    map->radius_m = body->radius_m;
    map->scale = (double)import->scale;
    map->offset_m = (double)import->offset_m;
    const bool has_sea = file->has_sea && import->scale > 0;
    const float sea_m = fmaf(import->scale, (float)file->sea_m, import->offset_m);
    stage->planet->sea = has_sea ? (Sea){true, sea_m} : (Sea){0};
    map->water_m = has_sea ? (double)sea_m : NO_WATER_M;
    map->shore_m = has_sea || body->ocean == 0 ? map->water_m : map->offset_m;

    /* In the middle of a face, a cell is as wide as the file's are at the equator. */
    int side = is_cube_map(file)
                   ? file->width
                   : maxi((int)(graticule_of(file).period / PRECISE_PI) + 1, COARSEST_SIDE);
    int rugged_side = side;
    for (bool halves = true; halves; side = (side + 1) / 2) {
        map->levels[map->level_count++] = cube_field_new(stage->device, side);
        halves = side > COARSEST_SIDE;
        rugged_side =
            halves && 2 * body->radius_m / side < RUGGED_CELL_M ? (side + 1) / 2 : rugged_side;
    }
    map->rugged = cube_field_new(stage->device, rugged_side);
    levels_fill(stage->device, map, &stage->layer->files[0]);
    rugged_fill(stage->device, map, body);
    return true;
}

static void apply(const Stage *stage, const Sites *sites) {
    band_import_args map = *(const band_import_args *)stage->state;
    map.sites = *sites;
    device_run(stage->device, &band_import, &map, sites->count, 1);
}

const Band IMPORT_BAND = {
    .type = {.name = "import",
             .help = "A height file of the whole planet: equirectangular, or a cube map.",
             .example = "{ 'type': 'import', 'file': 'globe.tif', 'scale': 1.5 }",
             .params = PARAMS,
             .params_bytes = sizeof(Import),
             .generates = true,
             .files = {{"file", "A height file, relative to the preset.",
                        .check = file_is_global}}},
    .state_bytes = sizeof(band_import_args),
    .prepare = prepare,
    .apply = apply};
