/* Ranks the eroded terrain's cells by the water near them and by their prominence. */
#include "render/motion/morph.h"

#include "base/array.h"
#include "grid/field.h"
#include "render/ground/pyramid.h"
#include "render/motion/morph_kernel.h"
#include "terrain/maps/drainage.h"
#include "terrain/shaping/gaussian.h"

/* In widths of the map. A channel's pull spreads up its banks, and is weaker at each wider blur. */
static const float BANKS[] = {0.002f, 0.005f, 0.012f};
static const float BANK_FADE = 0.3f;
static const float SURROUNDINGS = 0.035f;

static void ranks_fill(Device *device, const Terrain *terrain, float *rank) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const int cells = grid_cells(grid);
    const float extent_m = grid_extent_m(grid);
    const float *height = terrain->fields[FIELD_HEIGHT];
    float *blurred = DEVICE_NEW(device, float, cells);
    float *stray = DEVICE_NEW(device, float, cells);
    map_drainage(device, terrain, blurred, NULL);
    field_fill(device, rank, 0, cells);
    float pull = 1;
    for (int k = 0; k < COUNT_OF(BANKS); k++) {
        gaussian_smooth(device, blurred, blurred, grid,
                        maxf(BANKS[k] * extent_m, grid_cell_m(grid)));
        field_add(device, rank, rank, pull, blurred, 0, cells);
        pull *= BANK_FADE;
    }
    const float around_m = maxf(SURROUNDINGS * extent_m, 3 * grid_cell_m(grid));
    gaussian_smooth(device, blurred, height, grid, around_m);
    RUN_LIST(device, morph_stray, cells, .to = stray, .height = height, .surroundings = blurred);
    gaussian_smooth(device, stray, stray, grid, around_m);
    RUN_LIST(device, morph_rank, cells, .rank = rank, .height = height, .surroundings = blurred,
             .stray = stray, .cell_m2 = grid.cell_x_m * grid.cell_y_m);
    device_release(device, mark);
}

Morph morph_new(Device *device, const Terrain *uneroded, const Terrain *eroded,
                const Landmass *landmass, const Colors *colors) {
    Morph morph = {.first = *uneroded, .last = *eroded, .last_landmass = *landmass};
    morph.first.grid = eroded->grid; /* for its sea */
    /* Streams and lakes come with the valleys. */
    Colors dry = *colors;
    dry.streams = 0;
    dry.lakes = false;
    morph.first_landmass = landmass_new(device, &morph.first, &dry);

    device_step(device, "morph");
    const int cells = grid_cells(eroded->grid);
    float *rank = DEVICE_NEW(device, float, cells);
    float *highest_m = DEVICE_NEW(device, float, cells);
    ranks_fill(device, eroded, rank);
    RUN_LIST(device, morph_higher, cells, .to = highest_m,
             .first = morph.first_landmass.ground.field.heights,
             .last = landmass->ground.field.heights);
    morph.rank = rank;
    morph.ranks = field_extremes(device, rank, cells);
    morph.highest_m = highest_m;
    return morph;
}

typedef struct {
    Device *device;
    const float *left;
    int cells;
} Blending;

/* Both are NULL if either end is. */
static float *floats_blend(const Blending *blending, const float *first, const float *last) {
    if (!first || !last) {
        return NULL;
    }
    float *to = DEVICE_NEW(blending->device, float, blending->cells);
    RUN_LIST(blending->device, morph_floats, blending->cells, .to = to, .first = first,
             .last = last, .left = blending->left);
    return to;
}

static void *bytes_blend(const Blending *blending, const void *first, const void *last,
                         int cell_bytes) {
    if (!first || !last) {
        return NULL;
    }
    uint8_t *to = device_alloc(blending->device, (size_t)blending->cells * (size_t)cell_bytes);
    RUN_LIST(blending->device, morph_bytes, blending->cells, .to = to, .first = first, .last = last,
             .left = blending->left, .cell_bytes = cell_bytes);
    return to;
}

static Waters waters_blend(const Blending *blending, Waters last) {
    Device *device = blending->device;
    StreamReach *reaches = last.reaches ? DEVICE_NEW(device, StreamReach, blending->cells) : NULL;
    float *lake_m = last.lake_m ? DEVICE_NEW(device, float, blending->cells) : NULL;
    RUN_LIST(device, morph_waters, blending->cells, .reaches = reaches, .lake_m = lake_m,
             .last = last, .left = blending->left);
    return (Waters){reaches, lake_m};
}

static void ground_blend(const Blending *blending, const Ground *first, Ground *ground) {
    const Heightfield last = ground->field;
    const float *surface_m = floats_blend(blending, first->field.heights, last.heights);
    ground->cover = bytes_blend(blending, first->cover, ground->cover, sizeof(CoverCell));
    ground->waters = waters_blend(blending, ground->waters);
    ground->field = pyramid_build_wooded(blending->device, last.grid, surface_m,
                                         ground->has_woods ? ground->cover : NULL,
                                         ground->palette.tree_height_m);
    ground->field.alone = last.alone;
    /* A diorama's floor goes by this, and should not rise. */
    ground->field.low_m = minf(ground->field.low_m, last.low_m);
    for (int k = 0; k < ground->palette.coats.count; k++) {
        const Coat *before = &first->palette.coats.list[k];
        Coat *coat = &ground->palette.coats.list[k];
        coat->mask = bytes_blend(blending, before->mask, coat->mask, 1);
        coat->values = floats_blend(blending, before->values, coat->values);
    }
}

void morph_at(Device *device, const Morph *morph, float share, Terrain *terrain,
              Landmass *landmass) {
    device_step(device, "morph");
    const int cells = grid_cells(morph->last.grid);
    float *left = DEVICE_NEW(device, float, cells);
    RUN_LIST(device, morph_weigh, cells, .left = left, .rank = morph->rank,
             .least = morph->ranks.low,
             .per_rank = 1 / maxf(morph->ranks.high - morph->ranks.low, 1e-6f), .share = share);
    const Blending blending = {device, left, cells};
    *terrain = morph->last;
    for (int f = 0; f < FIELD_COUNT; f++) {
        terrain->fields[f] = floats_blend(&blending, morph->first.fields[f], morph->last.fields[f]);
    }
    *landmass = morph->last_landmass;
    ground_blend(&blending, &morph->first_landmass.ground, &landmass->ground);
}
