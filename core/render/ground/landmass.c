/* Prepares a terrain for drawing, lights it for each shot, and traces it. */
#include "render/ground/landmass.h"

#include "grid/field.h"
#include "render/ground/ambient_kernel.h"
#include "render/ground/pyramid.h"
#include "render/ground/pyramid_kernel.h"
#include "render/ground/trace_kernel.h"
#include "terrain/maps/cover.h"

enum { AMBIENT_MOST_SIDE = 512, SHADE_MOST_SIDE = 320 };

static const float MOST_DRY_BORDER = 0.1f; /* of one side, round an island */

/* Lower than this, a light reaches no air that the terrain could shade. */
static const float LOWEST_SHADING_RISE = -0.1f;

/* Whether there is sea along nearly all the border. An islet may touch it. */
static bool is_island(Device *device, const Heightfield *field) {
    const Grid grid = field->grid;
    if (!grid.sea.present || grid.edges == EDGES_WRAP) {
        return false;
    }
    const int mark = device_mark(device);
    uint32_t *count = DEVICE_NEW(device, uint32_t, 1);
    uint32_t dry;
    device_fill(device, count, 0, 1);
    RUN_LIST(device, border_count_dry, maxi(grid.width, grid.height), .count = count,
             .heights = field->heights, .grid = grid);
    device_download(device, &dry, count, sizeof dry);
    device_release(device, mark);
    return (float)dry <= MOST_DRY_BORDER * (float)maxi(grid.width, grid.height);
}

static Grid ambient_grid(const Heightfield *field) {
    const int longer = maxi(field->patches_x, field->patches_y);
    const int step = (longer + AMBIENT_MOST_SIDE - 1) / AMBIENT_MOST_SIDE;
    const int across = (field->patches_x + step - 1) / step;
    const int down = (field->patches_y + step - 1) / step;
    return (Grid){.width = across + 1,
                  .height = down + 1,
                  .cell_x_m = field->grid.cell_x_m * (float)field->patches_x / (float)across,
                  .cell_y_m = field->grid.cell_y_m * (float)field->patches_y / (float)down,
                  .edges = field->grid.edges};
}

Landmass landmass_new(Device *device, const Terrain *terrain, const Colors *colors) {
    device_step(device, "cover");
    const int cells = grid_cells(terrain->grid);
    float *surface_m = DEVICE_NEW(device, float, cells);
    const Cover cover =
        cover_build(device, terrain, colors, surface_m, DEVICE_NEW(device, float, cells));
    Ground ground = {.field = pyramid_build(device, terrain->grid, cover.surface_m),
                     .cover = cover.cells,
                     .palette = cover.palette};
    ground.field.alone = is_island(device, &ground.field);
    const Grid grid = ambient_grid(&ground.field);
    ground.ambient = (AmbientMap){.cells = DEVICE_NEW(device, Ambience, grid_cells(grid)),
                                  .width = grid.width,
                                  .height = grid.height};
    const int side = clampi(2 * maxi(grid.width, grid.height), 16, SHADE_MOST_SIDE);
    return (Landmass){.ground = ground,
                      .ambient_grid = grid,
                      .shade = {.cells = DEVICE_NEW(device, ShadeCell, side * side),
                                .side = side,
                                .scale_m = 0.6f * grid_extent_m(terrain->grid)}};
}

/* The camera is placed over the sea's surface, not over its bed. */
Framing landmass_frame(Device *device, const Landmass *landmass, const Scene *scene, int width,
                       int height) {
    device_step(device, "camera");
    const int mark = device_mark(device);
    Ground ground = landmass->ground;
    const Heightfield bed = ground.field;
    if (bed.grid.sea.present) {
        const int cells = grid_cells(bed.grid);
        float *flooded_m = DEVICE_NEW(device, float, cells);
        field_add(device, flooded_m, bed.heights, 0, bed.heights, bed.grid.sea.level_m, cells);
        ground.field = pyramid_build(device, bed.grid, flooded_m);
        ground.field.alone = bed.alone;
    }
    ground.field.radius_m = GLOBE_FLAT_M;
    const Framing framing = framing_choose(device, &ground, scene, width, height);
    device_release(device, mark);
    return framing;
}

static ShadeMap shade(Device *device, void *body, float radius_m, Light key) {
    Landmass *landmass = body;
    Heightfield *field = &landmass->ground.field;
    if (field->radius_m != radius_m) {
        field->radius_m = radius_m;
        landmass->shaded_from = vec3_all(0);
    }
    if (key.toward.z < LOWEST_SHADING_RISE) {
        return (ShadeMap){0};
    }
    if (vec3_length(vec3_sub(key.toward, landmass->shaded_from)) > 0) {
        RUN_GRID(device, shade_cast, landmass->shade.side, landmass->shade.side,
                 .map = landmass->shade, .field = *field, .toward = key.toward,
                 .sea_m = landmass->ground.palette.sea_m);
        landmass->shaded_from = key.toward;
    }
    return landmass->shade;
}

static void prepare(Device *device, void *body, const Setting *setting) {
    Landmass *landmass = body;
    Ground *ground = &landmass->ground;
    ground->viewer_m = setting->shot->camera.position_m;
    if (landmass->lit_by == setting->lighting_version) {
        return;
    }
    landmass->lit_by = setting->lighting_version;
    const Grid grid = landmass->ambient_grid;
    const int mark = device_mark(device);
    Glow *glows = DEVICE_NEW(device, Glow, grid_cells(grid));
    RUN_CELLS(device, ambient_shine, grid, .glows = glows, .ground = *ground,
              .lighting = *setting->lighting);
    RUN_CELLS(device, ambient_gather, grid, .map = ground->ambient, .glows = glows, .grid = grid);
    device_release(device, mark);
}

static void trace(Device *device, void *body, const Setting *setting, Batch batch) {
    const Landmass *landmass = body;
    const trace_find_args args = {.ground = landmass->ground,
                                  .batch = batch,
                                  .key = setting->lighting->key,
                                  .with_trees = !setting->is_plain};
    device_run(device, &trace_find, &args, batch.width, batch.rows);
    device_run(device, &trace_dress, &args, batch.width, batch.rows);
}

Subject landmass_subject(Landmass *landmass) {
    const Ground *ground = &landmass->ground;
    const float sea_m = ground->palette.sea_m;
    return (Subject){.body = landmass,
                     .bounds = {.floor_m = maxf(ground->field.low_m, sea_m),
                                .top_m = maxf(ground->field.high_m, sea_m),
                                .extent_m = grid_extent_m(ground->field.grid),
                                .is_far = ground->field.alone},
                     .shade = shade,
                     .prepare = prepare,
                     .trace = trace};
}
