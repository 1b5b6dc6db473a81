/* Each part calls just what the layers and maps call. */
#include "job/bench_parts.h"

#include "grid/drainage.h"
#include "grid/field.h"
#include "job/volume_products.h"
#include "terrain/erosion/incision.h"
#include "terrain/erosion/pipe_storm.h"
#include "terrain/erosion/rain.h"
#include "terrain/layers/fractal.h"
#include "terrain/maps/drainage.h"

static float *field_new(const Trial *trial) {
    return DEVICE_NEW(trial->device, float, grid_cells(trial->terrain.grid));
}

static double preset_run(const Trial *trial) {
    return trial->world->kind->exercise(trial->device, trial->world);
}

static double noise_run(const Trial *trial) {
    const Grid grid = trial->terrain.grid;
    /* The last octave is two cells wide, so that none is left out. */
    const Fractal fractal = {
        .feature_m = 256 * grid.cell_x_m, .octaves = 8, .gain = 0.5f, .lacunarity = 2};
    fractal_fill(trial->device, trial->terrain.fields[FIELD_HEIGHT], grid, &fractal, 1, 0, 1);
    return (double)grid_cells(grid) * fractal.octaves;
}

static double droplets_run(const Trial *trial) {
    const Rain rain = {.droplets_a_cell = 0.5f,
                       .lifetime = 43,
                       .radius_m = 2.5f * trial->terrain.grid.cell_x_m,
                       .capacity_m = 0.05f * trial->terrain.grid.cell_x_m,
                       .rain_m = 0.01f,
                       .inertia = 0.3f,
                       .erosion = 0.2f,
                       .deposition = 0.2f,
                       .hardness = 0.3f};
    RainTotals totals;
    rain_fall(trial->device, &trial->terrain, &rain, &totals);
    return (double)totals.steps;
}

static double pipe_run(const Trial *trial) {
    const float cell_m = trial->terrain.grid.cell_x_m;
    const Storm storm = {.steps = 100,
                         .rain_m = 0.03f * cell_m,
                         .travel_m = 400 * cell_m,
                         .strength_m = cell_m,
                         .slope_m = 6 * cell_m,
                         .erosion = 0.15f,
                         .deposition = 0.15f,
                         .hardness = 0.5f,
                         .spread = 0.8f,
                         .rock_slope = 1.2f,
                         .loose_slope = 0.6f};
    storm_run(trial->device, &trial->terrain, &storm);
    return (double)grid_cells(trial->terrain.grid) * storm.steps;
}

static double routing_run(const Trial *trial) {
    map_drainage(trial->device, &trial->terrain, field_new(trial), NULL);
    return grid_cells(trial->terrain.grid);
}

static double fill_run(const Trial *trial) {
    map_drainage(trial->device, &trial->terrain, NULL, field_new(trial));
    return grid_cells(trial->terrain.grid);
}

static double accumulation_run(const Trial *trial) {
    const int cells = grid_cells(trial->terrain.grid);
    const Drainage drainage = {.graph = {trial->terrain.grid},
                               .height_m = trial->terrain.fields[FIELD_HEIGHT],
                               .receivers = DEVICE_NEW(trial->device, int32_t, cells)};
    drainage_descend(trial->device, &drainage);
    drainage_accumulate(trial->device, &drainage, field_new(trial));
    return cells;
}

static double incision_run(const Trial *trial) {
    const int cells = grid_cells(trial->terrain.grid);
    float *strength = field_new(trial);
    field_fill(trial->device, strength, 1, cells);
    const Incision incision = {.uplift = {.pattern = strength, .most_m = 10},
                               .strength = strength,
                               .slide_sweeps = 1,
                               .cutting = 0.2f,
                               .area_exponent = 0.4f,
                               .most_area_m2 = 1e30f,
                               .spread_m2 = 0.1f * trial->terrain.grid.cell_x_m *
                                            trial->terrain.grid.cell_y_m,
                               .most_slope = 1,
                               .lake_fill = 0.3f,
                               .wander = 0.9f,
                               .record = true};
    incision_step(trial->device, &trial->terrain, &incision);
    return cells;
}

const Frame BENCH_FRAME = {
    .width = FRAME_DEFAULT_WIDTH, .height = FRAME_DEFAULT_HEIGHT, .samples = 1};

void trial_shoot(Studio *studio, const Subject *subject, const Shot *shot, float bias) {
    const Negative negative = studio_shoot(studio, subject, shot, bias);
    studio_levels(studio, studio_print(studio, &negative));
}

static Scene scene_clouded(const Trial *trial, float cover) {
    Scene scene = trial->world->scene;
    scene.clouds.cover = cover;
    scene.clouds.high_cover = 0;
    return scene;
}

static double still_run(const Trial *trial) {
    const Scene scene = scene_clouded(trial, 0);
    render_terrain(trial->device, &trial->terrain, &trial->world->colors, &scene, BENCH_FRAME);
    return BENCH_FRAME.width * BENCH_FRAME.height;
}

/* The sun moves after the meter's shot, so that no light is left over from that. */
static double frame_time(const Trial *trial, float cover) {
    const Scene scene = scene_clouded(trial, cover);
    Landmass landmass = landmass_new(trial->device, &trial->terrain, &trial->world->colors);
    const Subject subject = landmass_subject(&landmass);
    Shot shot = render_shot(trial->device, &landmass, &scene, BENCH_FRAME);
    Studio studio = studio_new(trial->device, &shot.scene, BENCH_FRAME);
    const float bias = studio_meter(&studio, &subject, &shot);
    shot.scene.sun.azimuth_deg += 0.1f;
    trial_start_clock(trial);
    trial_shoot(&studio, &subject, &shot, bias);
    return BENCH_FRAME.width * BENCH_FRAME.height;
}

static double frame_run(const Trial *trial) {
    return frame_time(trial, 0);
}

static double cloudy_run(const Trial *trial) {
    return frame_time(trial, 0.4f);
}

const BenchCase BENCH_PRESET = {{"", "", "cells"}, preset_run, NULL};

const BenchCase BENCH_CASES[] = {
    {{"noise", "Eight octaves of Perlin noise.", "octave samples"}, noise_run, NULL},
    {{"droplets", "One droplet to two cells, living 43 steps, with all data maps.", "steps"},
     droplets_run,
     NULL},
    {{"pipe", "100 steps of shallow water, with set-up and data maps: a step takes a hundredth.",
      "cell steps"},
     pipe_run,
     NULL},
    {{"routing", "Receivers, depressions and accumulation.", "cells"}, routing_run, NULL},
    {{"fill", "The depth of every lake.", "cells"}, fill_run, NULL},
    {{"accumulation", "D8 receivers and accumulation.", "cells"}, accumulation_run, NULL},
    {{"incision", "One stream-power step, with routing and hillslopes.", "cells"},
     incision_run,
     NULL},
    {{"frame", "A 1080p frame of alpine at one sample, under a clear sky and a moving sun.",
      "pixels"},
     frame_run,
     "alpine"},
    {{"cloudy", "The same with clouds over 40% of the sky.", "pixels"}, cloudy_run, "alpine"},
    {{"still", "The clear frame with all its set-up: materials, camera, air and meter.", "pixels"},
     still_run,
     "alpine"},
    {{"tiles",
      "1,100 tiles of luna, each 69 x 69, at levels 0 to 23 about one place. It has no size.",
      "tiles"},
     tiles_run,
     "luna"},
    {{"stance", "A 1080p frame of luna from 2 m at one sample, with all its tiles and set-up.",
      "pixels"},
     stance_run,
     "luna"},
    {{"stride", "The next frame, 6 cm further north.", "pixels"}, stride_run, "luna"},
    {{"shore", "As stance, on earth: rivers, trees, water and clouds.", "pixels"},
     stance_run,
     "earth"},
    {{"wade", "As stride, on earth.", "pixels"}, stride_run, "earth"},
    {{"psi", "The field of asteroid, from nothing to the grid's own error.", "cells"},
     psi_run,
     "asteroid"},
    {{"bent", "A 1280 x 720 frame of new-earth at one sample, with bent rays.", "pixels"},
     bent_run,
     "new-earth"},
    {{"cubes", "Marching cubes over a sphere that fills the grid.", "cells"}, cubes_run, "lens"},
    {{"tree",
      "One leapfrog step of a Plummer sphere of size x size bodies, by the tree at theta 0.5.",
      "bodies"},
     tree_run,
     ""},
    {{0}, NULL, NULL},
};
