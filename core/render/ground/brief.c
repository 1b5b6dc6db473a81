/* Finds the peaks, an island's middle and a block's outline from a lattice of landmarks. */
#include "render/ground/brief.h"

#include "base/memory.h"
#include "render/ground/diorama.h"

#include <stdlib.h>

/* The scene is the whole map, or a part of a wide one, or more than a tall one. */
static const float SCENE_MOST_RELIEFS = 11;
static const float SCENE_LEAST_RELIEFS = 4.5f;
static const float SCENE_LEAST_CELLS = 400;
static const float PEAKS_APART = 0.25f; /* of the scene */

/* An island's radius is that of a disc with its land's spread. */
static const float ISLAND_LEAST_RELIEFS = 1.6f;
static const float ISLAND_MOST_REACH = 1.35f; /* in radii; land beyond is an islet */

/* The sun is low enough to graze the usual slope. */
static const float SUN_PER_SLOPE = 0.75f;
static const float SUN_LOWEST = 12 * RADIANS_PER_DEGREE;
static const float SUN_HIGHEST = 29 * RADIANS_PER_DEGREE;

/* The highest landmark apart from the peaks before it. The middle of the map wins among equals. */
static Vec3 next_peak(const Brief *brief, const Landmark *landmarks, int peaks_before) {
    Vec3 peak_m = landmarks[0].at_m;
    float best = -INFINITY;
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        const Vec3 at = landmarks[n].at_m;
        float merit = (at.z - brief->low_m) / brief->relief_m + 4 * landmarks[n].known -
                      0.2f * length2(at.x, at.y) / brief->extent_m;
        for (int p = 0; p < peaks_before; p++) {
            const float apart_m = length2(at.x - brief->peaks_m[p].x, at.y - brief->peaks_m[p].y);
            merit -= apart_m < PEAKS_APART * brief->size_m ? 2.0f : 0.0f;
        }
        if (merit > best) {
            best = merit;
            peak_m = at;
        }
    }
    return peak_m;
}

static float sun_elevation_over(const Landmark *landmarks) {
    float sum = 0;
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        sum += landmarks[n].slope;
    }
    return clampf(SUN_PER_SLOPE * math_atan(sum / SURVEY_SPOTS), SUN_LOWEST, SUN_HIGHEST);
}

static float island_reach(const Brief *brief, const Landmark *landmarks, Vec3 middle_m) {
    float reach_m = brief->island_radius_m;
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        const Vec3 at = landmarks[n].at_m;
        if (at.z > brief->low_m) {
            reach_m = maxf(reach_m, length2(at.x - middle_m.x, at.y - middle_m.y));
        }
    }
    return minf(reach_m, ISLAND_MOST_REACH * brief->island_radius_m);
}

/* Makes the middle of the land the only subject. */
static void island_measure(Brief *brief, const Landmark *landmarks) {
    Vec3 sum_m = {0};
    float squares_m2 = 0;
    float count = 0;
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        const Vec3 at = landmarks[n].at_m;
        if (at.z > brief->low_m) {
            sum_m = vec3_add(sum_m, at);
            squares_m2 += at.x * at.x + at.y * at.y;
            count++;
        }
    }
    if (count > 0) {
        const Vec3 middle_m = vec3(sum_m.x / count, sum_m.y / count, brief->peaks_m[0].z);
        const float spread_m2 =
            squares_m2 / count - middle_m.x * middle_m.x - middle_m.y * middle_m.y;
        brief->island_radius_m =
            maxf(sqrtf(2 * maxf(spread_m2, 0)), ISLAND_LEAST_RELIEFS * brief->relief_m);
        brief->island_reach_m = island_reach(brief, landmarks, middle_m);
        for (int p = 0; p < BRIEF_PEAKS; p++) {
            brief->peaks_m[p] = middle_m;
        }
    }
}

/* A landmark on the rim stands for the cut side beside it too. */
static void block_measure(Brief *brief, const Landmark *landmarks, const Ground *ground) {
    const Vec3 corner_m = grid_place(ground->field.grid, 0, 0, 0);
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        const int column = n % SURVEY_SIDE;
        const int row = n / SURVEY_SIDE;
        brief->outline_m[n] = vec3(corner_m.x * (1 - 2 * (float)column / (SURVEY_SIDE - 1)),
                                   corner_m.y * (1 - 2 * (float)row / (SURVEY_SIDE - 1)),
                                   maxf(landmarks[n].at_m.z, ground->palette.sea_m));
    }
    for (int k = 0; k < BLOCK_CORNERS; k++) {
        brief->outline_m[SURVEY_SPOTS + k] =
            vec3(k & 1 ? corner_m.x : -corner_m.x, k & 2 ? corner_m.y : -corner_m.y,
                 diorama_floor_m(&ground->field));
    }
}

Brief brief_survey(Device *device, const Ground *ground, const Scene *scene) {
    const Heightfield *field = &ground->field;
    Landmark *on_device = DEVICE_NEW(device, Landmark, SURVEY_SPOTS);
    Landmark *landmarks = memory_new(SURVEY_SPOTS, sizeof *landmarks);
    RUN_GRID(device, framing_survey, SURVEY_SIDE, SURVEY_SIDE, .landmarks = on_device,
             .ground = *ground);
    device_download(device, landmarks, on_device, SURVEY_SPOTS * sizeof *landmarks);

    const float extent_m = grid_extent_m(field->grid);
    const float relief_m = maxf(field->high_m - field->low_m, 1e-4f * extent_m);
    const float most_m =
        maxf(SCENE_MOST_RELIEFS * relief_m, SCENE_LEAST_CELLS * grid_cell_m(field->grid));
    Brief brief = {.scene = scene,
                   .fov = scene->camera.fov_deg * RADIANS_PER_DEGREE,
                   .low_m = field->low_m,
                   .relief_m = relief_m,
                   .extent_m = extent_m,
                   .size_m = maxf(minf(extent_m, most_m), SCENE_LEAST_RELIEFS * relief_m),
                   .sun_elevation = given_or(scene->sun.elevation_deg * RADIANS_PER_DEGREE,
                                             sun_elevation_over(landmarks))};
    for (int p = 0; p < BRIEF_PEAKS; p++) {
        brief.peaks_m[p] = next_peak(&brief, landmarks, p);
    }
    if (field->alone && !scene->ground.diorama) {
        island_measure(&brief, landmarks);
    }
    block_measure(&brief, landmarks, ground);
    free(landmarks);
    return brief;
}
