/* Prepares a terrain for drawing, lights it for each shot, and traces it. */
#include "render/ground/landmass.h"

#include "grid/field.h"
#include "render/ground/ambient_kernel.h"
#include "render/ground/diorama.h"
#include "render/ground/pyramid.h"
#include "render/ground/pyramid_kernel.h"
#include "render/ground/tiers_build.h"
#include "render/ground/trace_kernel.h"
#include "render/ground/waters_build.h"
#include "terrain/maps/cover.h"

enum { AMBIENT_MOST_SIDE = 512, SHADE_MOST_SIDE = 320 };

static const float UNITS_IN_GRAIN = 70;    /* at least */
static const float MOST_DRY_BORDER = 0.1f; /* of one side, round an island */

/* Boughs come in as a pixel on the nearest ground shrinks between these shares of a tall tree. */
static const float BOUGHS_FROM = 0.045f;
static const float BOUGHS_BY = 0.03f;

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

static float unit_for(const Palette *palette) {
    float unit_m = 1;
    while (unit_m * UNITS_IN_GRAIN > palette->grain_m) {
        unit_m /= 2;
    }
    return unit_m;
}

static Ground ground_new(Device *device, const Terrain *terrain, const Colors *colors) {
    const int cells = grid_cells(terrain->grid);
    float *surface_m = DEVICE_NEW(device, float, cells);
    float *flow_m2 = DEVICE_NEW(device, float, cells);
    const Cover cover = cover_build(device, terrain, colors, surface_m, flow_m2);
    Ground ground = {.cover = cover.cells,
                     .palette = cover.palette,
                     .waters = waters_build(device, terrain, colors, &cover, flow_m2),
                     .unit_m = unit_for(&cover.palette),
                     .has_woods = colors->natural && colors->woods > 0};
    Grid grid = terrain->grid;
    grid.sea = waters_find_sea(device, terrain, colors, surface_m);
    ground.palette.sea_m = grid_sea_m(grid);
    ground.field = pyramid_build(device, grid, surface_m);
    return ground;
}

static const float *canopy_new(Device *device, const Ground *ground) {
    const Heightfield *field = &ground->field;
    return ground->has_woods ? pyramid_build_wooded(device, field->grid, field->heights,
                                                    ground->cover, ground->palette.tree_height_m)
                                   .maxima
                             : field->maxima;
}

Landmass landmass_new(Device *device, const Terrain *terrain, const Colors *colors) {
    device_step(device, "cover");
    Ground ground = ground_new(device, terrain, colors);
    ground.field.alone = is_island(device, &ground.field);
    ground.canopy = canopy_new(device, &ground);
    const Grid grid = ambient_grid(&ground.field);
    ground.ambient = (AmbientMap){.cells = DEVICE_NEW(device, Ambience, grid_cells(grid)),
                                  .floor = DEVICE_NEW(device, Vec3, 1),
                                  .width = grid.width,
                                  .height = grid.height};
    const int side = clampi(2 * maxi(grid.width, grid.height), 16, SHADE_MOST_SIDE);
    return (Landmass){.ground = ground,
                      .first_cover = ground.cover,
                      .is_island = ground.field.alone,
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
    ground.field.alone = landmass->is_island;
    const Heightfield bed = ground.field;
    /* A plan cannot tell whether a sea will be found in the heights. */
    if (bed.grid.sea.present || !device_is_live(device)) {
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

static void shade_fill(Device *device, Landmass *landmass, Vec3 toward) {
    const Ground *ground = &landmass->ground;
    RUN_GRID(device, shade_cast, landmass->shade.side, landmass->shade.side, .map = landmass->shade,
             .field = ground->field, .toward = toward, .sea_m = ground->palette.sea_m,
             .is_diorama = ground->is_diorama);
    landmass->shaded_from = toward;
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
        shade_fill(device, landmass, key.toward);
    }
    return landmass->shade;
}

static void ambient_fill(Device *device, const Landmass *landmass, const Lighting *lighting) {
    const Ground *ground = &landmass->ground;
    const Grid grid = landmass->ambient_grid;
    const int mark = device_mark(device);
    GroundGlow *glows = DEVICE_NEW(device, GroundGlow, grid_cells(grid));
    RUN_CELLS(device, ambient_shine, grid, .glows = glows, .ground = *ground,
              .lighting = *lighting);
    RUN_CELLS(device, ambient_gather, grid, .map = ground->ambient, .glows = glows, .grid = grid);
    if (ground->is_diorama) {
        RUN_LIST(device, ambient_floor, 1, .radiance = ground->ambient.floor, .lighting = *lighting,
                 .height_m = maxf(ground->field.low_m, ground->palette.sea_m));
    }
    device_release(device, mark);
}

static void prepare(Device *device, void *body, const Setting *setting) {
    Landmass *landmass = body;
    Ground *ground = &landmass->ground;
    ground->viewer_m = setting->shot->camera.position_m;
    if (ground->cover != landmass->first_cover) {
        ground->canopy = ground->field.maxima;
    }
    if (ground->is_diorama != setting->shot->scene.ground.diorama) {
        ground->is_diorama = !ground->is_diorama;
        ground->field.alone = ground->is_diorama || landmass->is_island;
        landmass->lit_version = 0;
        if (vec3_length(landmass->shaded_from) > 0) {
            shade_fill(device, landmass, landmass->shaded_from);
        }
    }
    if (landmass->lit_by != setting->lighting ||
        landmass->lit_version != setting->lighting_version) {
        landmass->lit_by = setting->lighting;
        landmass->lit_version = setting->lighting_version;
        ambient_fill(device, landmass, setting->lighting);
    }
    landmass->tiers = tiers_build(device, ground, setting->camera, setting->is_plain);
}

static void trace(Device *device, void *body, const Setting *setting, Batch batch) {
    const Landmass *landmass = body;
    const float tall_m = landmass->ground.palette.tree_height_m;
    const float pixel_m = landmass->tiers.nearest_m * setting->camera->pixel;
    const int mark = device_mark(device);
    const Tracer tracer = {.is_textured = DEVICE_NEW(device, uint8_t, batch.width * batch.rows),
                           .boughs = smoothstep(BOUGHS_FROM, BOUGHS_BY, pixel_m / tall_m),
                           .ground = landmass->ground,
                           .tiers = landmass->tiers,
                           .batch = batch,
                           .key = setting->lighting->key,
                           .time_s = setting->shot->time_s,
                           .is_plain = setting->is_plain};
    const bool is_close = tracer.tiers.finest > 0 || tracer.boughs > 0;
    device_run(device, is_close ? &trace_find_close : &trace_find, &tracer, batch.width,
               batch.rows);
    device_run(device, &trace_dress, &tracer, batch.width, batch.rows);
    if (!batch.mirrored && !setting->is_plain) {
        device_run(device, &trace_dress_close, &tracer, batch.width, batch.rows);
    }
    device_run(device, is_close ? &trace_shadow_close : &trace_shadow, &tracer, batch.width,
               batch.rows);
    device_release(device, mark);
}

Subject landmass_subject(Landmass *landmass) {
    const Ground *ground = &landmass->ground;
    const float sea_m = ground->palette.sea_m;
    const float top_m = maxf(ground->field.high_m, sea_m);
    const float extent_m = grid_extent_m(ground->field.grid);
    return (Subject){.body = landmass,
                     .bounds = {.floor_m = maxf(ground->field.low_m, sea_m),
                                .top_m = top_m,
                                .extent_m = extent_m,
                                .is_far = landmass->is_island},
                     .diorama_bounds = {.floor_m = diorama_floor_m(&ground->field),
                                        .top_m = top_m,
                                        .extent_m = extent_m,
                                        .is_far = true},
                     .shade = shade,
                     .prepare = prepare,
                     .trace = trace};
}
