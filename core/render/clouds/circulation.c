/* The wind turns all the weather as one, about the axis that makes it blow as the scene says at the
 * first frame's place. */
#include "render/clouds/circulation.h"

#include "math/hash.h"
#include "planet/cube_field_kernel.h"
#include "planet/solid_noise.h"
#include "render/clouds/systems_kernel.h"

enum { DAMPNESS_SIDE = 64, TROPICAL_STORMS = 4 };

/* The fold of the map, which nothing singles out. */
static const double FOLD_LATITUDE_DEG = 23;
static const double FOLD_LONGITUDE_DEG = 131;

Circulation circulation_new(const Planet *planet) {
    return (Circulation){.planet = planet,
                         .samples = DEVICE_NEW(planet->device, uint8_t, SYSTEMS_SAMPLES)};
}

/* Most are lows, strung round both storm tracks. The rest are small and fierce. */
static Storm storm_of(uint32_t seed, int index) {
    const double north = index % 2 ? 1 : -1;
    const double luck[4] = {hash_signed(hash2(seed, index, 1)), hash_signed(hash2(seed, index, 2)),
                            hash_signed(hash2(seed, index, 3)), hash_signed(hash2(seed, index, 4))};
    const bool is_tropical = index < TROPICAL_STORMS;
    const double latitude_deg = north * (is_tropical ? 19 + 5 * luck[0] : 52 + 17 * luck[0]);
    const double longitude_deg = 360 * (index + 1.5 * luck[1]) /
                                 (is_tropical ? TROPICAL_STORMS : SYSTEMS_STORMS - TROPICAL_STORMS);
    const double reach = is_tropical ? 0.09 + 0.02 * luck[2] : 0.27 + 0.09 * luck[2];
    return (Storm){.centre = basis_at(latitude_deg, longitude_deg).z,
                   .per_reach2 = 1 / (reach * reach),
                   .twist = north * (is_tropical ? 5 : 2.6 + 1.8 * luck[3]),
                   .heap = is_tropical ? 0.9 : 0.1};
}

static void systems_make(const Circulation *circulation) {
    const Planet *planet = circulation->planet;
    Device *device = planet->device;
    const int mark = device_mark(device);
    systems_draw_args args = {.samples = circulation->samples,
                              .dampness = cube_field_new(device, DAMPNESS_SIDE),
                              .seed = circulation->seed};
    const Layout layout = layout_of_cube(device, DAMPNESS_SIDE, CUBE_FIELD_RIM);
    const int cells = layout.width * layout.height;
    Harvest harvest = {0};
    harvest.cover[SITE_RAIN] = DEVICE_NEW(device, float, cells);
    harvest.shape[SHAPE_HEIGHT] = DEVICE_NEW(device, float, cells);
    harvest.shape[SHAPE_WATER] = DEVICE_NEW(device, float, cells);
    planet_sample(planet, layout, &harvest);
    RUN_LIST(device, systems_dampen, cells, .dampness = args.dampness.values,
             .rain_m = harvest.cover[SITE_RAIN], .height_m = harvest.shape[SHAPE_HEIGHT],
             .water_m = harvest.shape[SHAPE_WATER]);
    for (int i = 0; i < SYSTEMS_STORMS; i++) {
        args.storms[i] = storm_of(circulation->seed, i);
    }
    device_run(device, &systems_draw, &args,
               (SYSTEMS_SAMPLES + PACK_MOST - 1) / PACK_MOST * PACK_MOST, 1);
    device_release(device, mark);
}

static Vec3d turned_about(Vec3d axis, double angle, Vec3d v) {
    const Vec3d side = vec3d_cross(axis, v);
    return vec3d_step(vec3d_step(v, side, precise_sin(angle)), vec3d_cross(axis, side),
                      1 - precise_cos(angle));
}

/* Where the air that is now along those axes was at first. */
static Basis basis_unblown(const Shot *shot, double radius_m, Basis basis) {
    const SceneClouds *clouds = &shot->scene.clouds;
    const Basis *first = &shot->stance.first;
    const Vec3 upwind = vec3_bearing(clouds->wind_from_deg * RADIANS_PER_DEGREE, 0);
    const Vec3d axis = vec3d_unit(vec3d_cross(first->z, basis_out_of(first, vec3_widened(upwind))));
    const double turns =
        (double)clouds->wind_m_s * (double)shot->time_s / (2 * PRECISE_PI * radius_m);
    const double angle = 2 * PRECISE_PI * (turns - floor(turns));
    return (Basis){turned_about(axis, angle, basis.x), turned_about(axis, angle, basis.y),
                   turned_about(axis, angle, basis.z)};
}

static Vec3d map_place_m(const Basis *map, double radius_m, Vec3d direction) {
    const Vec3d parts = basis_into(map, direction);
    const double scale = (double)SYSTEMS_MAP_SCALE / (1 + fabs(parts.z));
    return vec3d_scale(
        vec3d(parts.x * scale + (double)SYSTEMS_MAP_SHEAR * parts.z, parts.y * scale, 0), radius_m);
}

Bearings circulation_place(Circulation *circulation, const Shot *shot) {
    const Planet *planet = circulation->planet;
    const uint32_t seed = hash1(planet->seed, (int32_t)shot->scene.clouds.seed);
    if (!circulation->is_drawn || circulation->seed != seed) {
        circulation->is_drawn = true;
        circulation->seed = seed;
        systems_make(circulation);
    }
    const double radius_m = planet->body.radius_m;
    const Basis world = basis_unblown(shot, radius_m, shot->stance.basis);
    const Basis map = basis_at(FOLD_LATITUDE_DEG, FOLD_LONGITUDE_DEG);
    const Basis own = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return (Bearings){.systems = {.samples = circulation->samples,
                                  .axes = axes_seen_from(&world, &own),
                                  .map = axes_seen_from(&world, &map),
                                  .radius_m = (float)radius_m},
                      .origin_m = map_place_m(&map, radius_m, world.z),
                      .home_m = map_place_m(&map, radius_m, shot->stance.first.z)};
}
