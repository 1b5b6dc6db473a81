/* The stamp layer. */
#include "base/param_type.h"
#include "grid/field.h"
#include "stack/preset.h"
#include "terrain/generators/patch.h"
#include "terrain/generators/placing.h"
#include "terrain/generators/stamp_kernel.h"
#include "terrain/layers/lattice.h"

#include <string.h>

typedef struct {
    double center_m[2], size_m[2];
    float rotation_deg, datum_m, scale, offset_m;
    Outline outline;
    float edge;
    Blend blend;
} Stamp;

static const char *const OUTLINES[] = {"round", "square", NULL};

static const Param PARAMS[] = {
    CENTER_PARAM(Stamp),
    PARAM(Stamp, size_m, PARAM_PAIR, NULL, 0.01, 1e8, "m",
          "Its longer side, or both. Left out, the file's own size, or else half the map's."),
    ROTATION_PARAM(Stamp),
    PARAM(Stamp, datum_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "The height in the file that counts as 0. Left out, it is the mean along the file's "
          "border if the stamp adds or subtracts, and otherwise 0."),
    PARAM(Stamp, scale, PARAM_FLOAT, "1", -1e6, 1e6, "", "Multiplies the heights over the datum."),
    PARAM(Stamp, offset_m, PARAM_FLOAT, "0", -1e6, 1e6, "m", "Is then added to them."),
    PARAM(Stamp, outline, PARAM_CHOICE, "\"round\"", 0, 0, "",
          "The ellipse that fits in the file, or all of it.", .choices = OUTLINES),
    PARAM(Stamp, edge, PARAM_FLOAT, "0.4", 0, 1, "",
          "The share of the way in to the middle over which it fades in."),
    {0},
};

static const Pressing PRESSINGS[] = {
    [BLEND_REPLACE] = {.most_cut_m = 2 * HIGHEST_M, .most_fill_m = 2 * HIGHEST_M},
    [BLEND_MAX] = {.most_fill_m = 2 * HIGHEST_M},
    [BLEND_MIN] = {.most_cut_m = 2 * HIGHEST_M},
    [BLEND_ADD] = {.gives_operand = true, .sign = 1},
    [BLEND_SUBTRACT] = {.gives_operand = true, .sign = -1},
    [BLEND_MULTIPLY] = {.gives_operand = true, .neutral = 1},
};

/* To be transparent, a stamp must know which heights its blend leaves the ground alone for. */
static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    (void)json, (void)path, (void)error;
    Stamp *stamp = params;
    for (const Param *key = LAYER_PARAMS; key->name; key++) {
        if (strcmp(key->name, "blend") == 0) {
            param_convert(key, json_member(node, key->name), &stamp->blend);
        }
    }
    return true;
}

typedef struct {
    double sum_m;
    int count;
} Mean;

/* Takes in the first sample along a line that is no void. */
static void mean_meet(Mean *mean, const Raster *file, int first, int stride, int length) {
    for (int i = 0; i < length; i++) {
        const float height_m = file->channels[0].samples[first + i * stride];
        if (isfinite(height_m)) {
            mean->sum_m += (double)height_m;
            mean->count++;
            return;
        }
    }
}

/* The border is what one meets first from each side, whatever voids lie round it. */
static float border_mean_m(const Raster *file) {
    const int width = file->width;
    Mean mean = {0};
    for (int y = 0; y < file->height; y++) {
        mean_meet(&mean, file, y * width, 1, width);
        mean_meet(&mean, file, y * width + width - 1, -1, width);
    }
    for (int x = 0; x < width; x++) {
        mean_meet(&mean, file, x, width, file->height);
        mean_meet(&mean, file, (file->height - 1) * width + x, -width, file->height);
    }
    return (float)(mean.sum_m / maxi(mean.count, 1));
}

static Offset size_of(const Stamp *stamp, const Raster *file, Grid grid) {
    if (stamp->size_m[1] > 0) {
        return (Offset){(float)stamp->size_m[0], (float)stamp->size_m[1]};
    }
    const bool measured = file->cell_x_m > 0 && file->cell_y_m > 0;
    const float east_m = (float)(file->width * (measured ? file->cell_x_m : 1));
    const float north_m = (float)(file->height * (measured ? file->cell_y_m : 1));
    const float own_m = maxf(east_m, north_m);
    const float natural_m = measured ? own_m : grid_extent_m(grid) / 2;
    const float scale = (stamp->size_m[0] > 0 ? (float)stamp->size_m[0] : natural_m) / own_m;
    return (Offset){scale * east_m, scale * north_m};
}

/* Averaging the file down to about the terrain's cells keeps its finer forms from aliasing. */
static Grid patch_grid(const Raster *file, Offset size_m, const Placement *at) {
    const float across_m = length2(at->cosine * at->grid.cell_x_m, at->sine * at->grid.cell_y_m);
    const float along_m = length2(at->sine * at->grid.cell_x_m, at->cosine * at->grid.cell_y_m);
    return (Grid){.width = clampi(floor_to_int(size_m.east / across_m + 0.5f), 1, file->width),
                  .height = clampi(floor_to_int(size_m.north / along_m + 0.5f), 1, file->height)};
}

static void run(const Pass *pass) {
    Device *device = pass->device;
    const Stamp *stamp = pass->params;
    const Raster *file = pass->files[0];
    const Grid grid = pass->terrain->grid;
    const int cells = grid_cells(grid);
    const Offset size_m = size_of(stamp, file, grid);
    const Copies copies =
        copies_of(grid, stamp->center_m, stamp->rotation_deg, size_m.east / 2, size_m.north / 2);
    const Patch patch = patch_new(pass, 0, patch_grid(file, size_m, copies.each));
    float *sum_m = field_new_filled(device, 0, cells);
    float *cover = field_new_filled(device, 0, cells);
    for (int i = 0; i < copies.count; i++) {
        RUN_CELLS(device, stamp_gather, grid, .sum_m = sum_m, .cover = cover,
                  .height_m = patch.height_m, .valid = patch.valid, .patch = patch.grid,
                  .placement = copies.each[i], .half_x_m = size_m.east / 2,
                  .half_y_m = size_m.north / 2, .outline = stamp->outline, .edge = stamp->edge);
    }
    const float usual_datum_m = PRESSINGS[stamp->blend].sign != 0 ? border_mean_m(file) : 0;
    RUN_LIST(device, stamp_press, cells, .ground = GROUND_OF(pass->terrain), .sum_m = sum_m,
             .cover = cover, .datum_m = isnan(stamp->datum_m) ? usual_datum_m : stamp->datum_m,
             .scale = stamp->scale, .offset_m = stamp->offset_m,
             .pressing = PRESSINGS[stamp->blend]);
}

const LayerType STAMP_LAYER = {
    .name = "stamp",
    .help = "A height file, placed, sized and turned, with a soft edge. Its voids are transparent.",
    .example = "{ 'type': 'stamp', 'file': 'dem.tif', 'center_m': [1200, -500], 'size_m': 4000, "
               "'rotation_deg': 30 }",
    .params = PARAMS,
    .params_bytes = sizeof(Stamp),
    .blend = BLEND_ADD,
    .keeps = ALL_FIELDS & ~(FIELD_BIT(FIELD_HEIGHT) | FIELD_BIT(FIELD_SEDIMENT)),
    .files = {{"file", "A height file, relative to the preset."}},
    .check = check,
    .run = run};
