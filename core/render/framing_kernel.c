/* A view's score is a weighted sum of what a photographer looks for: ridge behind ridge, valley
 * floor and summit in one frame, a jagged skyline, and nothing close enough to block the view. */
#include "render/framing_kernel.h"

#include "device/dialect.h"
#include "render/march.h"

enum { SURVEY_SAMPLES = 6, CLEARANCE_POINTS = 8 };

#define PROBE_REACH_IN_MAPS 4
#define SKYLINE 0.66f /* in half heights of the frame, above its middle */
#define HORIZON 0.36f /* the lowest that a level horizon may lie */

RAGGED_KERNEL(framing_survey, 500) {
    const Heightfield *field = &a->ground.field;
    const float step_x = (float)field->patches_x / (SURVEY_SIDE * SURVEY_SAMPLES);
    const float step_y = (float)field->patches_y / (SURVEY_SIDE * SURVEY_SAMPLES);
    Landmark best = {{0, 0, -MARCH_MISS}, 0};
    for (int n = 0; n < SURVEY_SAMPLES * SURVEY_SAMPLES; n++) {
        const int column = c.x * SURVEY_SAMPLES + n % SURVEY_SAMPLES;
        const int row = c.y * SURVEY_SAMPLES + n / SURVEY_SAMPLES;
        Vec3 at_m = heightfield_place(field, ((float)column + 0.5f) * step_x,
                                      ((float)row + 0.5f) * step_y, 0);
        const Spot spot = heightfield_spot(field, at_m.x, at_m.y);
        at_m.z = heightfield_height(field, spot);
        if (at_m.z > best.at_m.z) {
            best.at_m = at_m;
            best.known = ground_level(&a->ground, spot, COVER_KNOWN);
        }
    }
    a->landmarks[c.i] = best;
}

SCATTER_KERNEL(framing_settle, 300) {
    View view = a->views[i];
    for (int k = 0; k <= CLEARANCE_POINTS; k++) {
        const float reach_m = k > 0 ? view.room_m : 0;
        const Vec3 beside_m = vec3_step(
            view.position_m, vec3_bearing((float)k * (2 * MATH_PI / CLEARANCE_POINTS), 0), reach_m);
        const Spot spot = heightfield_spot(&a->field, beside_m.x, beside_m.y);
        view.position_m.z =
            maxf(view.position_m.z, heightfield_height(&a->field, spot) + view.clearance_m);
    }
    const Vec3 sight = vec3_sub(view.subject_m, view.position_m);
    view.pitch = math_atan2(sight.z, length2(sight.x, sight.y));
    if (a->aim) {
        view.pitch = minf(maxf(view.pitch, 0) - math_atan(SKYLINE * a->half_height),
                          -math_atan(HORIZON * a->half_height) * 0.5f);
    }
    a->views[i] = view;
}

RAGGED_KERNEL(framing_probe, 600) {
    const Heightfield *field = &a->ground.field;
    const View view = a->views[c.y];
    const Camera camera =
        camera_new(view.position_m, view.heading, view.pitch, a->fov, a->width, a->height);
    const int column = c.x / PROBE_ROWS;
    const int row = c.x % PROBE_ROWS;
    const Ray ray = camera_ray(&camera, ((float)column + 0.5f) * (float)a->width / PROBE_COLUMNS,
                               ((float)row + 0.5f) * (float)a->height / PROBE_ROWS);
    const float reach_m = PROBE_REACH_IN_MAPS * heightfield_extent_m(field);
    Probe probe = {march_hit(field, ray, 0, reach_m, field->levels), 0, 0};
    if (probe.distance_m < MARCH_MISS) {
        const Vec3 at_m = ray_at(ray, probe.distance_m);
        const Vec3 corner_m = heightfield_place(field, 0, 0, 0);
        const bool on_map = fabsf(at_m.x) <= -corner_m.x && fabsf(at_m.y) <= corner_m.y;
        const Spot spot = heightfield_spot(field, at_m.x, at_m.y);
        probe.height_m = at_m.z;
        probe.real = on_map ? ground_level(&a->ground, spot, COVER_KNOWN) : 0;
    }
    a->probes[c.i] = probe;
}

SCATTER_KERNEL(framing_score, 5000) {
    const Probe *probes = a->probes + i * PROBE_RAYS;
    const View view = a->views[i];
    const Vec3 sight = vec3_sub(view.subject_m, view.position_m);
    const float subject_m = maxf(vec3_length(sight), 1e-3f * a->extent_m);
    float ground = 0;
    float real = 0;
    float near = 0;
    float layers = 0;
    float above = 0;
    float drop = 0;
    float drop2 = 0;
    for (int n = 0; n < PROBE_RAYS; n++) {
        const Probe probe = probes[n];
        if (probe.distance_m >= MARCH_MISS) {
            continue;
        }
        const float fall = (view.subject_m.z - probe.height_m) / a->relief_m;
        ground += 1;
        real += probe.real;
        near += smoothstep(0.4f, 0.12f, probe.distance_m / subject_m);
        drop += fall;
        drop2 += fall * fall;
        if (n % PROBE_ROWS > 0 && probes[n - 1].distance_m < MARCH_MISS) {
            layers +=
                smoothstep(1.1f, 1.4f, probes[n - 1].distance_m / maxf(probe.distance_m, 1e-6f));
        }
        /* Ground that stands higher in the frame than the subject steals the picture. */
        above += n % PROBE_ROWS < 2 ? 1.0f : 0.0f;
    }
    const float count = maxf(ground, 1);
    const float variety = sqrtf(maxf(drop2 / count - (drop / count) * (drop / count), 0));
    const float stature = clampf(sight.z / subject_m, -0.1f, 0.12f);
    a->views[i].score += 2 * real / count - 3 * near / count + 2 * layers / count + 6 * variety +
                         6 * stature - 20 * above / PROBE_RAYS -
                         20 * maxf(0.68f - ground / PROBE_RAYS, 0);
}
