/* Evaluates each material's mask and the map that drives its ramp. */
#include "terrain/maps/coats.h"

#include "grid/field.h"
#include "grid/reduce.h"
#include "terrain/maps/cover_kernel.h"

#include <string.h>

/* A ramp shorter than this, in its map's unit, is a step. */
static const float SHORTEST_RAMP = 1e-12f;
static const float MOST_JITTER_IN_RAMPS = 1e6f;

static const uint8_t *mask_bytes(Device *device, const Terrain *terrain, const Mask *mask,
                                 float *scratch) {
    const int cells = grid_cells(terrain->grid);
    mask_evaluate(device, mask, terrain, scratch);
    uint8_t *bytes = DEVICE_NEW(device, uint8_t, cells);
    RUN_LIST(device, mask_pack, cells, .bytes = bytes, .mask = scratch);
    return bytes;
}

/* Ramps that one map drives share its plane. */
static const float *driver_values(Device *device, const Terrain *terrain, const Colors *colors,
                                  const Coats *laid, float *scratch) {
    const int cells = grid_cells(terrain->grid);
    const MapType *driver = colors->paints[laid->count].driver;
    for (int k = 0; k < laid->count; k++) {
        if (colors->paints[k].driver == driver) {
            return laid->list[k].values;
        }
    }
    if (strcmp(driver->name, "height") == 0) {
        return NULL;
    }
    driver->compute(&(MapRequest){.device = device,
                                  .type = driver,
                                  .terrain = terrain,
                                  .colors = colors,
                                  .planes = {scratch}});
    return field_new_copy(device, scratch, cells);
}

static void ramp_lay(Device *device, const Terrain *terrain, const Paint *paint, Coat *coat) {
    Extremes range = {paint->from, paint->to};
    if (isnan(range.low) || isnan(range.high)) {
        const float *values = coat->values ? coat->values : terrain->fields[FIELD_HEIGHT];
        Extremes own = field_extremes(device, values, grid_cells(terrain->grid));
        own.low = coat->values ? own.low : maxf(own.low, grid_sea_m(terrain->grid));
        range.low = isnan(paint->from) ? minf(own.low, isnan(paint->to) ? own.low : paint->to)
                                       : paint->from;
        range.high = isnan(paint->to) ? maxf(own.high, range.low) : paint->to;
    }
    const float length = range.high - range.low;
    Vec3 *sums = DEVICE_NEW(device, Vec3, RAMP_BINS + 1);
    device_upload(device, sums, paint->sums, sizeof(Vec3) * (RAMP_BINS + 1));
    coat->sums = sums;
    coat->from = range.low;
    coat->per_unit = 1 / (fabsf(length) < SHORTEST_RAMP ? SHORTEST_RAMP : length);
    coat->jitter = minf(paint->jitter * fabsf(coat->per_unit), MOST_JITTER_IN_RAMPS);
}

Coats coats_lay(Device *device, const Terrain *terrain, const Colors *colors, float *scratch) {
    Coats coats = {0};
    for (; coats.count < colors->paint_count; coats.count++) {
        const Paint *paint = &colors->paints[coats.count];
        Coat *coat = &coats.list[coats.count];
        *coat = (Coat){.first = paint->first,
                       .last = paint->last,
                       .jitter_feature_m = paint->jitter_feature_m,
                       .opacity = paint->opacity,
                       .roughness = isnan(paint->roughness) ? -1 : paint->roughness,
                       .seed = hash_text(0, paint->name),
                       .repeats = paint->repeat};
        if (paint->where) {
            coat->mask = mask_bytes(device, terrain, paint->where, scratch);
        }
        if (paint->driver) {
            coat->values = driver_values(device, terrain, colors, &coats, scratch);
            ramp_lay(device, terrain, paint, coat);
        }
    }
    return coats;
}
