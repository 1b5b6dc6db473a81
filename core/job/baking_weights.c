/* Writes the weights of the materials: a few planes at a time, and rounded so that they still add
 * up. */
#include "job/baking_weights.h"

#include "grid/field.h"
#include "io/codec.h"
#include "terrain/maps/weights.h"

#include <stdio.h>

enum { SPLAT_LAYERS = 4, NAME_SIZE = 256 };

static bool keeps_weights_together(const Baking *baking) {
    return baking->write.format->holds_many_values && !baking->write.as_rgb;
}

/* What weights_round has been given so far; NULL for a format that needs no rounding. */
static float *total_new(const Baking *baking, Grid grid) {
    return format_takes_range(baking->write.format)
               ? device_alloc_zeros(baking->job->device, grid_cells(grid))
               : NULL;
}

/* As one file called `name`, or as a file each called after the map. */
static bool materials_write(const Baking *baking, const MapType *type, const char *name,
                            PlaneFile file, float *total, Error *error) {
    for (int k = 0; k < file.plane_count && total; k++) {
        weights_round(baking->job->device, file.planes[k], total, baking->terrain->grid,
                      baking->write.bits == 8 ? UINT8_MAX : UINT16_MAX);
    }
    return keeps_weights_together(baking)
               ? baking_write_file(baking, name, file, error)
               : baking_write_apart(baking, type->name, file.names, file.planes, file.plane_count,
                                    error);
}

bool baking_write_materials(const Baking *baking, const MapType *type, const char *const *names,
                            float *const *planes, int count, Error *error) {
    const int mark = device_mark(baking->job->device);
    PlaneFile file = baking_shares(baking, planes, count);
    file.names = names;
    const bool written = materials_write(baking, type, type->name, file,
                                         total_new(baking, baking->terrain->grid), error);
    device_release(baking->job->device, mark);
    return written;
}

/* Planes beyond those that a raster holds go to weights-2 and on. */
bool baking_write_weights(const Baking *baking, const MapType *type, Error *error) {
    Device *device = baking->job->device;
    const Terrain terrain = baking_terrain(baking);
    const Grid grid = terrain.grid;
    const Colors *colors = &baking->job->world->colors;
    const WeightNames known = weights_names(colors);
    baking_begin_step(device, type->name, "map");
    float *total = total_new(baking, grid);
    bool fine = true;
    for (int first = 0; first < known.count && fine; first += RASTER_MAX_CHANNELS) {
        const int mark = device_mark(device);
        const int count = mini(known.count - first, RASTER_MAX_CHANNELS);
        float *planes[MAX_WEIGHTS];
        baking_begin_step(device, type->name, "map");
        weights_make(device, &terrain, colors, first, count, planes);
        char name[NAME_SIZE];
        snprintf(name, sizeof name, first ? "%s-%d" : "%s", type->name,
                 1 + first / RASTER_MAX_CHANNELS);
        PlaneFile file = baking_shares(baking, planes, count);
        file.names = known.names + first;
        fine = materials_write(baking, type, name, file, total, error);
        device_release(device, mark);
    }
    return fine;
}

bool baking_write_splats(const Baking *baking, Error *error) {
    Device *device = baking->job->device;
    const int start = device_mark(device);
    const Colors *colors = &baking->job->world->colors;
    const int material_count = weights_names(colors).count;
    const Terrain terrain = baking_terrain(baking);
    Terrain quads = {.grid = baking->terrain->grid};
    quads.grid.width = baking->terrain->grid.width - 1;
    quads.grid.height = baking->terrain->grid.height - 1;
    Baking splats = *baking;
    splats.terrain = &quads;
    splats.tiling.abut = true;
    baking_begin_step(device, "weights", "map");
    float *total = total_new(baking, quads.grid);
    bool fine = true;
    for (int first = 0; first < material_count && fine; first += SPLAT_LAYERS) {
        const int mark = device_mark(device);
        const int count = mini(material_count - first, SPLAT_LAYERS);
        float *weights[MAX_WEIGHTS];
        float *planes[SPLAT_LAYERS];
        baking_begin_step(device, "weights", "map");
        weights_make(device, &terrain, colors, first, count, weights);
        for (int k = 0; k < SPLAT_LAYERS; k++) {
            planes[k] = DEVICE_NEW(device, float, grid_cells(quads.grid));
            if (k < count) {
                field_resample(device, planes[k], quads.grid, weights[k], baking->terrain->grid);
                weights_round(device, planes[k], total, quads.grid, UINT8_MAX);
            } else {
                field_fill(device, planes[k], 0, grid_cells(quads.grid));
            }
        }
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "splat-%d", 1 + first / SPLAT_LAYERS);
        fine = baking_write_file(
            &splats, name,
            (PlaneFile){.content = RASTER_VECTORS, .plane_count = SPLAT_LAYERS, .planes = planes},
            error);
        device_release(device, mark);
    }
    device_release(device, start);
    return fine;
}

int baking_weights_file_count(const Baking *baking, int material_count) {
    return keeps_weights_together(baking) ? (material_count - 1) / RASTER_MAX_CHANNELS + 1
                                          : material_count;
}
