/* luminance = albedo × (key light × cosine × shadow / π + sky × openness + bounce).
 * Water mirrors a share of what it sees, by Fresnel's law, and glints by the spread of its slopes.
 * All of it is seen through the clouds and the air. */
#include "render/photo/photo_kernel.h"

#include "device/dialect.h"
#include "render/air/shell_veil.h"
#include "render/photo/ending.h"

enum { STEPS_A_SLICE = 2, MIRRORED_STEPS = 7, MARCHED_STEPS = 24 };
enum { SHELL_SKY_STEPS = 12, SHELL_GROUND_STEPS = 4 };

#define WATER_INDEX 1.333f
#define FOLDED_RISE 0.9f
#define VEIL_REACH_M                                                                               \
    3e5f /* further off, a thinned veil returns, and the horizon keeps its haze                    \
          */

/* Under a thing that floats, the sky is the one above, folded down and drawn out. */
KERNEL_INLINE Ray ray_folded(const Lighting *lighting, Ray ray) {
    if (lighting->is_floating && ray.direction.z < 0) {
        ray.direction =
            vec3_unit(vec3(ray.direction.x, ray.direction.y, -FOLDED_RISE * ray.direction.z));
    }
    return ray;
}

KERNEL_INLINE Ray lattice_ray(const veil_grid_fill_args *a, Cell c) {
    return camera_ray(&a->camera, (float)(c.x * a->camera.width) / (float)(a->grid.columns - 1),
                      (float)(c.y * a->camera.height) / (float)(a->grid.rows - 1));
}

RAGGED_KERNEL(shell_grid_fill, 1500) {
    a->grid.veils[c.i] =
        shell_march(&a->lighting, lattice_ray(a, c), SURFACE_NONE, 1, SHELL_SKY_STEPS);
}

RAGGED_KERNEL(veil_grid_fill, 6000) {
    const VeilGrid *grid = &a->grid;
    const AirModel *model = &a->lighting.air.model;
    const Ray cast = lattice_ray(a, c);
    const Ray ray = ray_folded(&a->lighting, cast);
    Sight sight = sight_of(&a->lighting, cast);
    sight.ray = ray;
    /* A ray goes on under the ground, since its neighbours may not. */
    const float end_m =
        chord_under(chord_of(a->lighting.radius_m, ray), model->floor_m + model->depth_m).far_m;
    Veil *veils = grid->veils + c.i * VEIL_SLICES;
    Veil veil = veil_none();
    float near_m = 0;
    for (int n = 0; n < VEIL_SLICES * STEPS_A_SLICE; n++) {
        const float far_m = minf(veil_grid_distance_m(grid, (float)n / STEPS_A_SLICE), end_m);
        if (far_m > near_m && veil.clear.x > 1e-6f) {
            veil = veil_step(&a->lighting, &sight, veil, near_m, far_m);
            near_m = far_m;
        }
        if (n % STEPS_A_SLICE == 0) {
            veils[n / STEPS_A_SLICE] = veil;
        }
    }
}

/* For unpolarised light. */
KERNEL_INLINE float fresnel(float cosine) {
    const float inside = sqrtf(WATER_INDEX * WATER_INDEX - 1 + cosine * cosine);
    const float turned = WATER_INDEX * WATER_INDEX * cosine;
    const float across = (cosine - inside) / (cosine + inside);
    const float along = (turned - inside) / (turned + inside);
    return 0.5f * (across * across + along * along);
}

/* Slopes are spread as a Gaussian of that mean square (Beckmann). */
KERNEL_INLINE float glint_of(Vec3 normal, Vec3 to_eye, const Light *key, float mean_square) {
    const Vec3 half = vec3_unit(vec3_add(to_eye, key->toward));
    const float cosine = maxf(vec3_dot(half, normal), 0.05f);
    const Vec3 aside = vec3_cross(half, normal);
    const float spread = mean_square + 0.25f * key->radius * key->radius;
    const float facets = math_exp(-minf(vec3_dot(aside, aside) / (cosine * cosine * spread), 50)) /
                         (MATH_PI * spread * cosine * cosine * cosine * cosine);
    /* Towards the horizon, waves hide each other and keep a least area turned to the eye. */
    const float shown = length2(maxf(vec3_dot(normal, to_eye), 0), 0.5f * sqrtf(spread));
    return fresnel(saturate(vec3_dot(half, to_eye))) * facets / (4 * shown);
}

RAGGED_KERNEL(photo_mirror, 30) {
    const Surface *surface = &a->batch.surfaces[c.i];
    Sheen sheen = {0, 0};
    Beam beam = a->batch.beams[c.i];
    if (surface->object == OBJECT_SKY || surface->water < 0.02f) {
        a->mirrored[c.i].spread = 0;
        a->sheens[c.i] = sheen;
        return;
    }
    const Vec3 up = surface->ripple;
    const Vec3 to_eye = vec3_scale(beam.direction, -1);
    const float steepness = maxf(vec3_dot(up, to_eye), 0.002f);
    beam.width_m = beam_width_m(&beam, surface->distance_m);
    beam.origin_m = ray_at(beam_ray(&beam), surface->distance_m);
    /* A slanting beam covers a long strip. The more samples, the more of its length is left to
     * them. */
    const float few = 1 / sqrtf((float)a->batch.samples);
    const WaveSlope waves = waves_at(&a->wind, beam.origin_m, surface->fetch,
                                     beam.width_m * math_pow(steepness, -0.22f - 0.55f * few));
    const Vec3 seen = globe_tip(up, vec3_unit(vec3(-waves.east, -waves.north, 1)));
    sheen.glint = surface->water * glint_of(seen, to_eye, &a->key, waves.unseen);

    /* Of the waves too small to see, more is seen of those that lean towards the eye. Samples take
     * their share of the spread, but a few of them stay near its middle. */
    const float deviation = sqrtf(0.5f * waves.unseen);
    const float even = 2 * batch_chance(&a->batch, c.x, c.y) - 1;
    const float scatter = even * (1 + 0.8f * even * even) * (1 - 0.85f * few);
    const Vec3 eyeward = vec3_unit(vec3_step(to_eye, up, -steepness));
    const float squareness = maxf(vec3_dot(seen, to_eye), 0);
    const Vec3 leaning = vec3_unit(vec3_step(
        seen, eyeward, deviation * deviation / (length2(squareness, 0.8f * deviation) + 1e-9f)));
    sheen.mirrored =
        surface->water * fresnel(clampf(vec3_dot(leaning, to_eye), 0.25f * steepness, 1));
    const float turns =
        0.618034f * (float)a->batch.sample + hash_unit(hash2(3, c.x, a->batch.first_row + c.y));
    const float aside = (2 * (turns - floorf(turns)) - 1) * (1 - few);
    const Vec3 normal = vec3_unit(vec3_step(vec3_step(leaning, eyeward, 0.8f * deviation * scatter),
                                            vec3_cross(up, eyeward), 1.5f * deviation * aside));
    const float cosine = maxf(vec3_dot(normal, to_eye), 0.25f * steepness);
    const Vec3 onward = vec3_step(beam.direction, normal, 2 * cosine);
    beam.direction = vec3_unit(vec3_step(onward, up, 2 * maxf(-vec3_dot(onward, up), 0)));
    beam.origin_m =
        vec3_step(beam.origin_m, up, minf(surface->lift_m, 0.5f * beam.width_m + 0.01f));
    beam.spread += 0.1f * deviation;
    a->mirrored[c.i] = beam;
    a->sheens[c.i] = sheen;
}

KERNEL_FUNCTION Veil veil_marched(const Lighting *lighting, Ray ray, float distance_m, int steps) {
    return veil_march(lighting, ray_folded(lighting, ray), distance_m, steps);
}

KERNEL_FUNCTION Veil shell_marched(const Lighting *lighting, Ray ray, float distance_m, float share,
                                   int steps) {
    return shell_march(lighting, ray, distance_m, share, steps);
}

RAGGED_KERNEL(photo_reflect, 30) {
    const Scenery *scenery = &a->mirrored;
    if (scenery->batch.beams[c.i].spread <= 0) {
        return;
    }
    const Ray ray = beam_ray(&scenery->batch.beams[c.i]);
    const Ending ending = ending_of(&a->lighting, scenery, c.i, ray);
    const int steps = ending.distance_m < SURFACE_NONE ? MIRRORED_STEPS / 2 : MIRRORED_STEPS;
    Vec3 seen = veil_over(a->lighting.shell.stretch > 0
                              ? shell_marched(&a->lighting, ray, ending.distance_m, 0, steps)
                              : veil_marched(&a->lighting, ray, ending.distance_m, steps),
                          ending.luminance);
    if (scenery->mists && scenery->mists[c.i].clear < 1) {
        const Mist mist = scenery->mists[c.i];
        seen = mist_over(mist, veil_marched(&a->lighting, ray, mist.distance_m, MIRRORED_STEPS / 2),
                         seen);
    }
    scenery->backdrops[c.i] = seen;
}

/* A beam that met nothing has been turned since it set out. */
KERNEL_INLINE Veil shell_seen(const photo_gather_args *a, Cell c, Ray ray, float distance_m) {
    const Batch *batch = &a->scenery.batch;
    const bool is_sky = distance_m >= SURFACE_NONE;
    return shell_marched(&a->lighting, is_sky ? film_ray(&a->film, batch, &a->camera, c) : ray,
                         distance_m, a->veil, is_sky ? SHELL_SKY_STEPS : SHELL_GROUND_STEPS);
}

KERNEL_INLINE Veil veil_seen(const photo_gather_args *a, Cell c, Ray ray, float distance_m) {
    const float across = ((float)c.x + 0.5f) / (float)a->film.width;
    const float down = ((float)(a->scenery.batch.first_row + c.y) + 0.5f) / (float)a->film.height;
    if (a->lighting.shell.stretch > 0) {
        return a->veils.veils && distance_m >= SURFACE_NONE ? veil_grid_sky(&a->veils, across, down)
                                                            : shell_seen(a, c, ray, distance_m);
    }
    distance_m *= mix(1, a->veil, VEIL_REACH_M / (VEIL_REACH_M + distance_m));
    if (!a->veils.veils) {
        return veil_marched(&a->lighting, ray, distance_m, MARCHED_STEPS);
    }
    return veil_grid_at(&a->veils, across, down, distance_m);
}

RAGGED_KERNEL(photo_gather, 150) {
    const Scenery *scenery = &a->scenery;
    const Ray ray = beam_ray(&scenery->batch.beams[c.i]);
    const Ending ending = ending_of(&a->lighting, scenery, c.i, ray);
    const Sheen sheen = a->sheens[c.i];
    Vec3 seen = ending.luminance;
    if (sheen.mirrored > 0) {
        seen =
            vec3_step(vec3_mix(seen, a->reflections[c.i], sheen.mirrored), ending.key, sheen.glint);
    }
    seen = veil_over(veil_seen(a, c, ray, ending.distance_m), seen);
    if (scenery->mists && scenery->mists[c.i].clear < 1) {
        const Mist mist = scenery->mists[c.i];
        seen = mist_over(mist, veil_seen(a, c, ray, mist.distance_m), seen);
    }
    film_add(&a->film, &scenery->batch, c, vec3_mul(seen, a->balance));
}

/* The card is tilted a little towards the light, as the slopes that catch the eye are. A setting
 * sun leaves it gradually, as it does the land. */
SCATTER_KERNEL(photo_meter, 100) {
    const float grey = 0.18f;
    const Place place = lighting_place(&a->lighting, a->at_m);
    const float rise = a->rise;
    const float risen = a->lighting.air.model.depth_m > 0 ? smoothstep(-0.02f, 0.13f, rise)
                        : a->lighting.is_adrift           ? smoothstep(-0.09f, 0, rise)
                                                          : 1;
    const float facing = risen * mix(maxf(rise, 0), 1, 0.3f);
    const float cover = a->lighting.clouds.cover;
    a->reading[i].card = vec3_scale(vec3_step(lighting_sky(&a->lighting, place, place.up),
                                              lighting_key_clear(&a->lighting, place),
                                              (1 - 0.85f * cover * cover) * facing / MATH_PI),
                                    grey);
    Place camera = lighting_place(&a->lighting, a->camera_m);
    camera.height_m *=
        maxf(a->lighting.shell.sight_stretch, 1) / maxf(a->lighting.shell.stretch, 1);
    a->reading[i].sunlit =
        luminance_of(lighting_sky_from(&a->lighting, &a->sun, camera, camera.up));
}
