/* Names a planet's maps and tiles, and passes them to the terrain's writers. */
#include "job/planet_files.h"

#include "base/memory.h"
#include "base/path.h"
#include "grid/reduce.h"
#include "io/codec.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_FILES = 1000000, SURVEY_SIDE = 64 };

/* What the EXR of a tile holds, and the channels' names. "water" would be read as a terrain's rain.
 */
static const char *const TILE_MAPS[RASTER_MAX_CHANNELS] = {
    "height", "water", "ice", "maria", "ejecta", "minerals", "sand", "vegetation"};
static const char *const TILE_CHANNELS[RASTER_MAX_CHANNELS] = {
    "Y", "depth", "ice", "maria", "ejecta", "minerals", "sand", "vegetation"};

MapChart chart_of(MeshMap item) {
    return (MapChart){.map = item.map, .mask = item.map ? NULL : item.mask->mask};
}

static bool file_count_check(const TileSet *set, int files_a_tile, Error *error) {
    const int64_t tiles = tile_set_count(set);
    int deepest = 0;
    while (((int64_t)CUBE_FACES * files_a_tile << 2 * (deepest + 1)) <= MOST_FILES) {
        deepest++;
    }
    return tiles * files_a_tile <= MOST_FILES ||
           FAIL_INPUT(error,
                      "--level %d would write %" PRId64 " files, and the limit is %d; this command "
                      "can go to level %d, and --tile writes any one tile",
                      set->tile.level, tiles * files_a_tile, MOST_FILES, deepest);
}

/* It must not depend on which tiles are asked for, so it comes from a coarse survey, with half its
 * span added on either side for what that misses. */
static Range tiles_range(const Job *job, const Planet *planet, const WriteOptions *write) {
    const double step_m = 100;
    if (!atlas_has_tiles(&job->world->atlas) || write->range.given ||
        !format_takes_range(write->format)) {
        return write->range;
    }
    Device *device = job->device;
    const int mark = device_mark(device);
    const int cells = CUBE_FACES * SURVEY_SIDE * SURVEY_SIDE;
    const Harvest harvest = {.shape[SHAPE_HEIGHT] = DEVICE_NEW(device, float, cells)};
    device_step(device, "survey planet");
    planet_sample(planet, layout_of_cube(device, SURVEY_SIDE, 0), &harvest);
    const Extremes seen = field_extremes(device, harvest.shape[SHAPE_HEIGHT], cells);
    device_release(device, mark);
    const double margin_m = 0.5 * (double)(seen.high - seen.low) + 1;
    return (Range){true, step_m * floor(((double)seen.low - margin_m) / step_m),
                   step_m * ceil(((double)seen.high + margin_m) / step_m)};
}

/* One notice that a range has no effect is enough. */
static void range_hush(const Job *job, const Leaf *leaf, WriteOptions *write) {
    const bool is_later = job->world->atlas.tiles.is_level && leaf->tile &&
                          leaf->tile->face + leaf->tile->x + leaf->tile->y > 0;
    write->range.given &= !is_later || format_takes_range(write->format);
}

static bool heights_write(Job *job, const Leaf *leaf, const void *context, Error *error) {
    PlaneFile file = *(const PlaneFile *)context;
    float *planes[RASTER_MAX_CHANNELS];
    for (int c = 0; c < leaf->count; c++) {
        planes[c] = leaf->charts[c].planes[0];
    }
    char *path = leaf->tile ? tile_pattern_fill(file.path, *leaf->tile) : NULL;
    file.path = path ? path : file.path;
    file.planes = planes;
    file.place = leaf->place;
    range_hush(job, leaf, &file.write);
    const bool written = job_write_planes(job, leaf->shape, &file, error);
    free(path);
    return written;
}

static char *heights_name(Job *job, const HeightsRequest *request) {
    const char *path = request->path;
    if (!job->world->atlas.tiles.is_level || tile_pattern_has_fields(path)) {
        return text_new("%s", path);
    }
    if (path_is_standard(path)) {
        job_begin_archive(job);
        return text_new("height" PLANET_TILE_ENDING ".%s", format_suffix(request->write.format));
    }
    const char *end = path_extension(path);
    return text_new("%.*s" PLANET_TILE_ENDING "%s", (int)(end - path), path, end);
}

bool planet_heights_make(Job *job, const void *heights_request, Error *error) {
    const HeightsRequest *request = heights_request;
    const World *world = job->world;
    const TileSet *set = &world->atlas.tiles;
    if (set->is_level && !path_is_standard(request->path) && file_is_stream(request->path)) {
        return FAIL_INPUT(
            error, "%s: takes one file; for a level, name files, or give -o - for an archive",
            request->path);
    }
    const bool with_cover = atlas_has_tiles(&world->atlas) &&
                            request->write.format->holds_many_values && !request->write.as_rgb;
    char *path = heights_name(job, request);
    PlaneFile file = {.path = path,
                      .write = request->write,
                      .plane_count = with_cover ? RASTER_MAX_CHANNELS : 1,
                      .names = TILE_CHANNELS,
                      .is_one_of_many = set->is_level};
    MapChart charts[RASTER_MAX_CHANNELS];
    for (int c = 0; c < file.plane_count; c++) {
        charts[c] = (MapChart){.map = planet_map(TILE_MAPS[c])};
    }
    bool fine = file_count_check(set, 1, error) && tile_pattern_check(set, path, error);
    if (fine) {
        Planet planet;
        planet_begin(&planet, job->device, &world->preset, &world->body);
        file.write.range = tiles_range(job, &planet, &request->write);
        fine = leaves_write(job, &planet, charts, file.plane_count, heights_write, &file, error);
        planet_end(&planet);
    }
    free(path);
    return fine;
}

typedef struct {
    Baking baking;
    Choice choice;
} Bakery;

/* Not given for a whole map, which spans its own values. */
static Range levels_of(const World *world, const MapType *map) {
    const MapRule *rule = map_rule(map);
    const double cell_m = 2 * world->body.radius_m / level_cells(world->atlas.tiles.tile.level);
    const double scale = map->spread == SPREAD_SIGNED ? 1 / cell_m : 1;
    return (Range){atlas_has_tiles(&world->atlas), scale * (double)rule->low,
                   scale * (double)rule->high};
}

static bool chart_write(const Baking *baking, const MapChart *chart, MeshMap item, Error *error) {
    if (!item.map) {
        return baking_write_weighed(baking, item.mask, chart->planes[0], error);
    }
    if (map_is_weights(item.map)) {
        return baking_write_materials(baking, item.map, PLANET_MATERIAL_NAMES, chart->planes,
                                      PLANET_MATERIALS, error);
    }
    return baking_write_planes(baking, item.map, chart->planes,
                               levels_of(baking->job->world, item.map), error);
}

static bool maps_write(Job *job, const Leaf *leaf, const void *context, Error *error) {
    const Bakery *bakery = context;
    Baking baking = bakery->baking;
    char *folder = leaf->tile ? tile_pattern_fill(baking.folder, *leaf->tile) : NULL;
    const bool needs_ending =
        leaf->tile && job->world->atlas.tiles.is_level && !tile_pattern_has_fields(baking.folder);
    char *ending = needs_ending ? tile_pattern_fill(PLANET_TILE_ENDING, *leaf->tile) : NULL;
    baking.job = job;
    baking.folder = folder ? folder : baking.folder;
    baking.ending = ending;
    baking.terrain = leaf->shape;
    baking.place = leaf->place;
    range_hush(job, leaf, &baking.write);
    bool fine = true;
    for (int c = 0; c < leaf->count && fine; c++) {
        fine = chart_write(&baking, &leaf->charts[c], bakery->choice.items[leaf->first + c], error);
    }
    /* Names can meet only within a tile. */
    while (leaf->tile && baking.paths->child) {
        cJSON_DeleteItemFromArray(baking.paths, 0);
    }
    free(ending);
    free(folder);
    return fine;
}

static bool maps_check(Bakery *bakery, const MapsRequest *request, Error *error) {
    Baking *baking = &bakery->baking;
    const TileSet *set = &baking->job->world->atlas.tiles;
    int files = 0;
    for (const MeshMap *item = bakery->choice.items;
         item < bakery->choice.items + bakery->choice.count; item++) {
        files += item->map ? baking_file_count(baking, item->map, PLANET_MATERIALS) : 1;
    }
    if (path_is_standard(baking->folder) && (files != 1 || set->is_level || request->mesh.format)) {
        baking->folder = "";
        job_begin_archive(baking->job);
    }
    return file_count_check(set, maxi(files, 1), error) &&
           (!tile_pattern_has_fields(baking->folder) ||
            tile_pattern_check(set, baking->folder, error));
}

static bool globe_bake(const Bakery *bakery, const Planet *planet, MeshRequest mesh, Error *error) {
    char *path = baking_path(&bakery->baking, "mesh", false, mesh.format->extension);
    mesh.path = path;
    const bool written = job_flush(bakery->baking.job, error) &&
                         job_write_globe(bakery->baking.job, planet, &mesh, error);
    free(path);
    return written;
}

static bool bakery_run(Bakery *bakery, const MapsRequest *request, Error *error) {
    Job *job = bakery->baking.job;
    const Choice *choice = &bakery->choice;
    MapChart *charts = memory_new((size_t)choice->count, sizeof *charts);
    for (int c = 0; c < choice->count; c++) {
        charts[c] = chart_of(choice->items[c]);
    }
    MeshRequest mesh = request->mesh;
    mesh.maps = request->maps ? choice->items : NULL;
    mesh.map_count = choice->count;
    Planet planet;
    planet_begin(&planet, job->device, &job->world->preset, &job->world->body);
    bakery->baking.write.range = tiles_range(job, &planet, &request->write);
    const bool baked =
        leaves_write(job, &planet, charts, choice->count, maps_write, bakery, error) &&
        (!mesh.format || globe_bake(bakery, &planet, mesh, error));
    planet_end(&planet);
    free(charts);
    return baked;
}

bool planet_maps_make(Job *job, const void *maps_request, Error *error) {
    const MapsRequest *request = maps_request;
    Bakery bakery = {.baking = {.job = job,
                                .folder = request->folder,
                                .write = request->write,
                                .paths = cJSON_CreateArray()}};
    const bool baked =
        write_options_check(&request->write, error) &&
        choice_make(job, true, request->maps ? request->maps : "all", &bakery.choice, error) &&
        maps_check(&bakery, request, error) && bakery_run(&bakery, request, error);
    free(bakery.choice.items);
    cJSON_Delete(bakery.baking.paths);
    return baked;
}

double planet_exercise(Device *device, const World *world) {
    const int cells = world->atlas.width * world->atlas.height;
    Planet planet;
    planet_begin(&planet, device, &world->preset, &world->body);
    int count = 0;
    while (PLANET_MAPS[count].name) {
        count++;
    }
    MapChart *charts = memory_new((size_t)count, sizeof *charts);
    for (int c = 0; c < count; c++) {
        charts[c].map = &PLANET_MAPS[c];
        chart_allocate(device, &charts[c], cells);
    }
    int border = charts_reach(charts, count);
    const Layout layout = atlas_layout(&world->atlas, device, &border);
    charts_draw(&planet, charts, count, layout, border);
    free(charts);
    planet_end(&planet);
    return cells;
}
