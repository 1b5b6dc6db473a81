/* Textures that a browser decodes without loss, of the ground before and after erosion. Both sets
 * share their ranges, so that a shader can mix them. */
#include "job/target.h"

#include "base/memory.h"
#include "grid/field.h"
#include "math/elementary.h"
#include "stack/stack.h"

static bool normal_write(const Baking *pictures, Error *error) {
    Device *device = pictures->job->device;
    const World *world = pictures->job->world;
    const int mark = device_mark(device);
    MapRequest map = map_make(device, world, pictures->terrain, map_named("normal"));
    map.planes[2] = map_make(device, world, pictures->terrain, map_named("occlusion")).planes[0];
    const PlaneFile file = {.content = RASTER_VECTORS, .plane_count = 3, .planes = map.planes};
    const bool written = baking_write_file(pictures, "normal", file, error);
    device_release(device, mark);
    return written;
}

/* In powers of ten, from just under one cell's area to just over that of the whole map. */
static Range flow_range(Grid grid) {
    const float tens_a_doubling = 0.30103f;
    const float margin = 0.01f;
    const float cell = tens_a_doubling * math_log2(grid.cell_x_m * grid.cell_y_m);
    const float whole = cell + tens_a_doubling * math_log2((float)grid_cells(grid));
    return (Range){true, (double)(cell - margin), (double)(whole + margin)};
}

static bool flow_write(const Baking *pictures, Error *error) {
    Device *device = pictures->job->device;
    const Terrain *terrain = pictures->terrain;
    const int mark = device_mark(device);
    const MapRequest map = map_make(device, pictures->job->world, terrain, map_named("flow"));
    field_log10(device, map.planes[0], grid_cells(terrain->grid));
    const PlaneFile file = {
        .write.range = flow_range(terrain->grid), .plane_count = 1, .planes = map.planes};
    const bool written = baking_write_file(pictures, "flow", file, error);
    device_release(device, mark);
    return written;
}

static bool textures_write(const Baking *heights, Error *error) {
    const Baking pictures = target_pictures(heights, 8);
    return baking_write_map(heights, map_named("height"), error) &&
           normal_write(&pictures, error) &&
           baking_write_map(&pictures, map_named("color"), error) && flow_write(&pictures, error);
}

static bool web_write(Baking *heights, cJSON *facts, Error *error) {
    Job *job = heights->job;
    const int mark = device_mark(job->device);
    const Terrain uneroded = stack_evaluate_uneroded(job->device, &job->world->preset);
    if (!heights->terrain->has_history && job->batch) {
        notice("nothing has eroded this terrain, so before and after are alike; pipe it through "
               "`tellus erode INPUT -o -` for both");
    }
    heights->write.range = target_range(heights, &uneroded);
    Baking before = *heights;
    before.terrain = &uneroded;
    before.is_uneroded = true;
    const bool written = textures_write(heights, error) && textures_write(&before, error);
    device_release(job->device, mark);
    const Range flow = flow_range(uneroded.grid);
    json_put(facts, "flow_log10_m2", json_new_pair(flow.low, flow.high));
    cJSON_AddStringToObject(facts, "normal_green", "up");
    return written;
}

static char *web_describe(const Landscape *land, cJSON *facts) {
    (void)facts;
    return text_new("Web: %s, %d x %d, spans %.8g x %.8g m; metres = %.8g + (256 R + G) x %.8g",
                    land->heights, land->width, land->height, (land->width - 1) * land->cell_x_m,
                    (land->height - 1) * land->cell_y_m, land->range_m.low,
                    (land->range_m.high - land->range_m.low) / UINT16_MAX);
}

const BakeTarget WEB_TARGET = {.name = "web",
                               .formats = {"rg16"},
                               .describe = web_describe,
                               .write = web_write,
                               .maps = ",height,normal,color,flow,"};
