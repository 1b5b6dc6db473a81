/* The parts that time planets. */
#include "job/bench_parts.h"
#include "render/render.h"

enum { STANCE_TILES = 1100, STANCE_SPAN = 7, STANCE_BORDER = 2 };

/* A camera near the ground needs about as many tiles of each level, around its place. */
static void stance_list(Tile *tiles) {
    const double across = 0.43;
    const double down = 0.58;
    int count = 0;
    for (int level = 0; count < STANCE_TILES; level++) {
        const TileSet all = {.is_level = true, .tile.level = level};
        const int side = 1 << level;
        for (int n = 0;
             n < STANCE_SPAN * STANCE_SPAN && n < tile_set_count(&all) && count < STANCE_TILES;
             n++) {
            const Tile near = {0, level, (int)(across * side) + n % STANCE_SPAN - STANCE_SPAN / 2,
                               (int)(down * side) + n / STANCE_SPAN - STANCE_SPAN / 2};
            tiles[count++] = side > STANCE_SPAN ? near : tile_set_at(&all, n);
        }
    }
}

/* With the height and the colours that a picture needs. */
double tiles_run(const Trial *trial) {
    Device *device = trial->device;
    Tile tiles[STANCE_TILES];
    stance_list(tiles);
    Planet planet;
    planet_begin(&planet, device, &trial->world->preset, &trial->world->body);
    const Layout layout = layout_of_tiles(device, tiles, STANCE_TILES, STANCE_BORDER);
    const int samples = layout.width * layout.height;
    Harvest harvest = {.exact_m = DEVICE_NEW(device, double, samples)};
    for (int cover = SITE_SOIL; cover < SITE_COVERS; cover++) {
        harvest.cover[cover] = DEVICE_NEW(device, float, samples);
    }
    trial_start_clock(trial);
    planet_sample(&planet, layout, &harvest);
    planet_end(&planet);
    return STANCE_TILES;
}

static const double STRIDE_M = 0.06; /* a walk, at 24 frames a second */

static void shot_print(Production *production, const Shot *shot) {
    trial_shoot(production_studio(production), &production->subject, shot, production->biases[0]);
}

static double stance_time(const Trial *trial, bool walks_on) {
    const World *world = trial->world;
    Scene scene = world->scene;
    scene.camera.height_m = EYE_LEVEL_M;
    scene.camera.latitude_deg = isnan(scene.camera.latitude_deg) ? 0 : scene.camera.latitude_deg;
    Planet planet;
    planet_begin(&planet, trial->device, &world->preset, &world->body);
    Production production;
    production_begin_on_planet(&production, &planet, &scene, BENCH_FRAME);
    Shot shot = sequence_shot(production.sequence, 0);
    shot_print(&production, &shot);
    if (walks_on) {
        scene.camera.latitude_deg += STRIDE_M / world->body.radius_m / PRECISE_DEGREE;
        Sequence *further = sequence_new_on_planet(&planet, &scene, BENCH_FRAME);
        trial_start_clock(trial);
        shot = sequence_shot(further, 0);
        shot_print(&production, &shot);
        sequence_free(further);
    }
    production_end(&production);
    planet_end(&planet);
    return BENCH_FRAME.width * BENCH_FRAME.height;
}

double stance_run(const Trial *trial) {
    return stance_time(trial, false);
}

double stride_run(const Trial *trial) {
    return stance_time(trial, true);
}
