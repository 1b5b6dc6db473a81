/* A view's score is a weighted sum of what a photographer looks for: ridge behind ridge, valley
 * floor and summit in one frame, more light than shadow, and nothing near enough to block the view.
 * The weights are chosen by eye. */
#include "render/ground/framing_kernel.h"

#include "render/ground/diorama.h"
#include "render/ground/march_gang.h"

enum { SURVEY_SAMPLES = 6, CLEARANCE_POINTS = 8, SKY_ROWS = 2 };

#define PROBE_REACH_IN_MAPS 4
/* In half heights of the frame, above its middle: where the subject goes, and the lowest that a
 * level horizon may. */
#define SKYLINE 0.7f
#define HORIZON 0.25f

RAGGED_KERNEL(framing_survey, 2000) {
    const Heightfield *field = &a->ground.field;
    const float step_x = (float)field->patches_x / (SURVEY_SIDE * SURVEY_SAMPLES);
    const float step_y = (float)field->patches_y / (SURVEY_SIDE * SURVEY_SAMPLES);
    Landmark best = {{0, 0, -MARCH_MISS}, 0, 0};
    for (int n = 0; n < SURVEY_SAMPLES * SURVEY_SAMPLES; n++) {
        const int column = c.x * SURVEY_SAMPLES + n % SURVEY_SAMPLES;
        const int row = c.y * SURVEY_SAMPLES + n / SURVEY_SAMPLES;
        Vec3 at_m = grid_place(field->grid, ((float)column + 0.5f) * step_x,
                               ((float)row + 0.5f) * step_y, 0);
        const Spot spot = heightfield_spot(field, at_m.x, at_m.y);
        at_m.z = heightfield_height(field, spot);
        if (at_m.z > best.at_m.z) {
            best.at_m = at_m;
            best.known = ground_level(&a->ground, spot, COVER_KNOWN);
        }
        if (n == 0) {
            const Lie lie = heightfield_lie(field, spot);
            best.slope = length2(lie.rise_east, lie.rise_north);
        }
    }
    a->landmarks[c.i] = best;
}

SCATTER_KERNEL(framing_settle, 300) {
    View view = a->views[i];
    for (int k = 0; k <= CLEARANCE_POINTS; k++) {
        const Vec3 outward = vec3_bearing((float)k * (2 * MATH_PI / CLEARANCE_POINTS), 0);
        const Vec3 beside_m = vec3_step(view.position_m, outward, k > 0 ? view.room_m : 0);
        const Spot spot = heightfield_spot(&a->field, beside_m.x, beside_m.y);
        const float top_m = a->is_diorama && !is_on_map(a->field.grid, beside_m.x, beside_m.y)
                                ? diorama_floor_m(&a->field)
                                : maxf(heightfield_height(&a->field, spot), a->sea_m);
        view.position_m.z = maxf(view.position_m.z, top_m + view.clearance_m);
    }
    const Vec3 sight = vec3_sub(view.subject_m, view.position_m);
    view.pitch = math_atan2(sight.z, length2(sight.x, sight.y));
    if (a->aim) {
        view.pitch = minf(maxf(view.pitch, 0) - math_atan(SKYLINE * a->half_height),
                          -math_atan(HORIZON * a->half_height));
    }
    a->views[i] = view;
}

KERNEL_INLINE Ray probe_ray(const framing_probe_args *a, const Camera *camera, int probe) {
    const int column = probe / PROBE_ROWS;
    const int row = probe % PROBE_ROWS;
    return camera_ray(camera, ((float)column + 0.5f) * (float)a->width / PROBE_COLUMNS,
                      ((float)row + 0.5f) * (float)a->height / PROBE_ROWS);
}

/* All but its sunlight, which the march that it leaves will find. */
KERNEL_INLINE Probe probe_land(const framing_probe_args *a, const View *view, Ray ray, March *march,
                               Skimming *skimming) {
    const Heightfield *field = &a->ground.field;
    const Skimming dark = {0, 0, 0, 0, 1};
    Probe probe = {march_to_hit(field, *march), 0, 0, 0};
    march->end = 0;
    *skimming = dark;
    /* The sea round an island is backdrop, as the sky is. */
    const float ashore_m = mix(field->low_m, field->high_m, 0.002f);
    if (field->alone && probe.distance_m < MARCH_MISS &&
        ray_at(ray, probe.distance_m).z < ashore_m) {
        probe.distance_m = MARCH_MISS;
    }
    if (probe.distance_m < MARCH_MISS) {
        const Vec3 at_m = ray_at(ray, probe.distance_m);
        const bool on_map = is_on_map(field->grid, at_m.x, at_m.y);
        const Spot spot = heightfield_spot(field, at_m.x, at_m.y);
        const float blur_m = 0.2f * grid_cell_m(field->grid);
        const Cone cone =
            cone_new(vec3(at_m.x, at_m.y, at_m.z + blur_m), view->toward_sun, 0, blur_m);
        probe.height_m = at_m.z;
        probe.real = on_map ? ground_level(&a->ground, spot, COVER_KNOWN) : 0;
        *skimming = cone_skim(&cone, field, march);
    }
    return probe;
}

RAY_GANG_KERNEL(framing_probe, 400) {
    const Heightfield *field = &a->ground.field;
    const View view = a->views[first.y];
    const Camera camera =
        camera_new(view.position_m, view.heading, view.pitch, a->fov, a->width, a->height);
    const Stretch reach = {0, PROBE_REACH_IN_MAPS * grid_extent_m(field->grid)};
    Probe *probes = a->probes + first.i;
    Ray rays[GANG];
    March marches[GANG];
    Skimming skimmings[GANG];
    for (int k = 0; k < count; k++) {
        rays[k] = probe_ray(a, &camera, first.x + k);
        marches[k] = march_towards(field, rays[k], reach, 0, field->levels);
    }
    marches_approach(field, marches, count);
    for (int k = 0; k < count; k++) {
        probes[k] = probe_land(a, &view, rays[k], &marches[k], &skimmings[k]);
    }
    marches_skim(field, marches, skimmings, count);
    for (int k = 0; k < count; k++) {
        probes[k].sunlight = horizon_light(skimming_finish(skimmings[k], field, marches[k]));
    }
}

/* Each is a share of the probes that meet the ground, except `ground` itself. */
typedef struct {
    float ground;
    float real, sunlit;
    float near;     /* much nearer than the subject */
    float edges;    /* with far ground just above */
    float crowding; /* in the rows kept for the sky */
    float low, high, high_sunlit;
} Tally;

KERNEL_INLINE Tally tally_probes(const framing_score_args *a, const Probe *probes,
                                 float subject_m) {
    int hits = 0;
    for (int n = 0; n < PROBE_RAYS; n++) {
        hits += probes[n].distance_m < MARCH_MISS;
    }
    const float share = 1 / (float)maxi(hits, 1);
    Tally tally = {(float)hits / PROBE_RAYS, 0, 0, 0, 0, 0, 0, 0, 0};
    for (int n = 0; n < PROBE_RAYS; n++) {
        const Probe probe = probes[n];
        if (probe.distance_m >= MARCH_MISS) {
            continue;
        }
        const float altitude = (probe.height_m - a->low_m) / a->relief_m;
        const float high = smoothstep(0.55f, 0.75f, altitude);
        tally.real += share * probe.real;
        tally.sunlit += share * probe.sunlight;
        tally.near += share * smoothstep(0.35f, 0.1f, probe.distance_m / subject_m);
        tally.crowding += n % PROBE_ROWS < SKY_ROWS ? share : 0;
        tally.low += share * smoothstep(0.35f, 0.1f, altitude) * (0.4f + 0.6f * probe.sunlight);
        tally.high += share * high;
        tally.high_sunlit += share * high * probe.sunlight;
        if (n % PROBE_ROWS > 0 && probes[n - 1].distance_m < MARCH_MISS) {
            const float behind = probes[n - 1].distance_m / maxf(probe.distance_m, 1e-6f);
            tally.edges += share * smoothstep(1.1f, 1.4f, behind);
        }
    }
    return tally;
}

SCATTER_KERNEL(framing_score, 5000) {
    const View view = a->views[i];
    const Vec3 sight = vec3_sub(view.subject_m, view.position_m);
    const float subject_m = maxf(vec3_length(sight), 1e-3f * a->size_m);
    const Tally seen = tally_probes(a, a->probes + (size_t)i * PROBE_RAYS, subject_m);
    const float stature =
        (view.subject_m.z - a->low_m) / a->relief_m + 7 * clampf(sight.z / subject_m, -0.1f, 0.05f);
    const float range = sqrtf(minf(seen.low, 0.25f)) + sqrtf(minf(seen.high, 0.25f));
    const float balance = 0.5f * sqrtf(minf(seen.high_sunlit, 0.15f)) - fabsf(seen.sunlit - 0.7f);
    const float side_light = -fabsf(vec3_dot(view.toward_sun, vec3_bearing(view.heading, 0)));
    const float southerly = -view.toward_sun.y;
    a->views[i].score = 2 * stature + 4 * range + 3 * balance + 2 * side_light + 0.1f * southerly +
                        2.5f * seen.real + 2.5f * seen.edges - 3 * seen.near - 20 * seen.crowding -
                        20 * maxf(0.68f - seen.ground, 0);
}
