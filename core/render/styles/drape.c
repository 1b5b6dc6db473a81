/* What the draped styles have in common. */
#include "render/styles/drape.h"

#include "base/memory.h"
#include "base/sort.h"
#include "render/styles/drape_kernel.h"
#include "render/styles/lamps.h"

#include <stdlib.h>

enum { CENSUS_SIDE = 160 };

/* Gentle ground is shaded as if its steeper slopes were nearer this. */
static const float WELL_SHADED_SLOPE = 0.6f;
static const float STEEPER_SHARE = 0.9f;
static const float MOST_EXAGGERATION = 6;

static const float LAMP_DEG = 45;
static const float LAMP_RADIUS_DEG = 8;

static Census census_of(Device *device, const Chart *chart, const float *plane, bool of_slopes) {
    const int mark = device_mark(device);
    const int across = mini(chart->grid.width, CENSUS_SIDE);
    const int down = mini(chart->grid.height, CENSUS_SIDE);
    const size_t count = (size_t)across * (size_t)down;
    float *on_device = DEVICE_NEW(device, float, count);
    RUN_GRID(device, drape_survey, across, down, .values = on_device, .plane = plane,
             .chart = *chart, .across = across, .down = down, .of_slopes = of_slopes);
    Census census = {memory_new(count, sizeof(float)), (int)count};
    device_download(device, census.values, on_device, count * sizeof(float));
    device_release(device, mark);
    floats_sort(census.values, count);
    while (census.count > 0 && census.values[census.count - 1] == SURVEY_VOID) {
        census.count--;
    }
    return census;
}

Census census_take(Device *device, const Chart *chart, const float *plane) {
    return census_of(device, chart, plane, false);
}

float census_at(Census census, float share) {
    return census.count ? census.values[(int)(share * (float)(census.count - 1) + 0.5f)] : 0;
}

static float *plane_copy(Device *device, const float *plane, Grid grid) {
    float *copy = DEVICE_NEW(device, float, grid_cells(grid));
    device_copy(device, copy, plane, grid_cells(grid));
    return copy;
}

void drape_begin(const DrapeRequest *request, Drape *drape) {
    Device *device = request->device;
    const Terrain *terrain = request->terrain;
    const Grid grid = terrain->grid;
    drape->chart = (Chart){.grid = grid};
    drape->chart.height_m = plane_copy(device, terrain->fields[FIELD_HEIGHT], grid);
    drape->chart.valid = terrain->valid ? plane_copy(device, terrain->valid, grid) : NULL;
    if (!drape->is_settled) {
        const Census slopes = census_of(device, &drape->chart, drape->chart.height_m, true);
        const float slope = maxf(census_at(slopes, STEEPER_SHARE), 1e-3f);
        drape->exaggeration = clampf(WELL_SHADED_SLOPE / slope, 1, MOST_EXAGGERATION);
        free(slopes.values);
    }
}

void drape_end(Drape *drape) {
    if (drape->chart.valid && !drape->is_settled) {
        legend_add_swatch(&drape->legend, "no data", vec3_all(NO_DATA_GREY));
    }
    drape->is_settled = true;
}

/* Only the lamp's bearing counts, except for the shadow on a diorama's floor. */
void drape_light(Sitting *sitting) {
    sitting->setting.dye = &sitting->kit->drape.dye;
    lamps_light(sitting, (Lamp){.lowest_deg = LAMP_DEG, .least_radius_deg = LAMP_RADIUS_DEG});
}

void drape_expose(const Sitting *sitting, Batch batch, const Kernel *kernel) {
    const Drape *drape = &sitting->kit->drape;
    const drape_map_args args = {.easel = easel_of(sitting, batch),
                                 .chart = drape->chart,
                                 .scale = drape->legend.scale,
                                 .axis = drape->legend.axis,
                                 .shading = sitting->setting.shot->scene.style.shading,
                                 .exaggeration = drape->exaggeration,
                                 .contour_m = drape->contour_m,
                                 .is_cyclic = drape->is_cyclic};
    device_run(sitting->device, drape->dye.map ? &drape_dyed : kernel, &args, batch.width,
               batch.rows);
}
