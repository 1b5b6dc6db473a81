/* A layer's bounds leave room for all that it might make, so the solid itself is sounded. */
#include "render/motion/figure.h"

#include "base/memory.h"
#include "base/sort.h"
#include "render/motion/figure_kernel.h"

#include <stdlib.h>

enum { LATTICE_SIDE = 36, CORNERS = 8, GROUND_SOUNDINGS = 64, MOST_STEPS = 256, HALVINGS = 16 };

/* A point of the lattice is on the outline within so many cells of the surface. */
static const float OUTLINE_CELLS = 0.7f;

/* This share of the ground lies under a globe's radius. */
static const float LOW_GROUND = 0.2f;

static const float GOLDEN_ANGLE = 2.3999632f;

static Sculpture unedited(Sculpture sculpture, const Volume *volume) {
    sculpture.count = volume->first_edit;
    return sculpture;
}

float figure_ground_m(const Figure *figure, Vec3 toward) {
    const Sculpture sculpture =
        unedited(sculptor_on_host(&figure->volume->sculptor), figure->volume);
    const float first_m = 1.1f * figure->reach_m;
    const float caution = 0.5f;
    float outside_m = first_m;
    float inside_m = first_m;
    while (inside_m > 0) {
        const float gap_m =
            sculpture_distance_m(&sculpture, vec3_step(figure->middle_m, toward, inside_m));
        if (gap_m <= 0) {
            break;
        }
        outside_m = inside_m;
        inside_m -= maxf(caution * gap_m, first_m / MOST_STEPS);
    }
    for (int n = 0; n < HALVINGS && inside_m > 0; n++) {
        const float half_m = 0.5f * (inside_m + outside_m);
        const Vec3 at_m = vec3_step(figure->middle_m, toward, half_m);
        *(sculpture_distance_m(&sculpture, at_m) <= 0 ? &inside_m : &outside_m) = half_m;
    }
    return inside_m > 0 ? outside_m : 0;
}

static float low_ground_m(const Figure *figure) {
    float radii_m[GROUND_SOUNDINGS];
    for (int n = 0; n < GROUND_SOUNDINGS; n++) {
        const float rise = (2 * (float)n + 1) / GROUND_SOUNDINGS - 1;
        radii_m[n] =
            figure_ground_m(figure, vec3_bearing(GOLDEN_ANGLE * (float)n, math_asin(rise)));
    }
    floats_sort(radii_m, GROUND_SOUNDINGS);
    return maxf(radii_m[(int)(LOW_GROUND * GROUND_SOUNDINGS)], 0.1f * figure->reach_m);
}

/* The caller frees them. */
static float *distances_sound(const Volume *volume, Voxels lattice) {
    Device *device = volume->device;
    const int count = voxels_count(lattice);
    const int mark = device_mark(device);
    float *on_device = DEVICE_NEW(device, float, count);
    float *distances_m = memory_new((size_t)count, sizeof *distances_m);
    RUN_GRID(device, figure_sound, lattice.side * lattice.side, lattice.side,
             .distances_m = on_device, .lattice = lattice,
             .sculpture = unedited(sculptor_on_device(&volume->sculptor), volume));
    device_download(device, distances_m, on_device, (size_t)count * sizeof *distances_m);
    device_release(device, mark);
    return distances_m;
}

static void outline_trace(Figure *figure, Cuboid box) {
    const Vec3 size_m = vec3_sub(box.high, box.low);
    const Voxels lattice = {.center_m = figure->middle_m,
                            .cell_m = maxf(maxf(size_m.x, size_m.y), size_m.z) / (LATTICE_SIDE - 1),
                            .side = LATTICE_SIDE};
    float *distances_m = distances_sound(figure->volume, lattice);
    Vec3d moment = {0};
    double filled = 0;
    for (int i = 0; i < voxels_count(lattice); i++) {
        const int row = i / LATTICE_SIDE;
        const Vec3 at_m =
            voxels_place(lattice, i % LATTICE_SIDE, row % LATTICE_SIDE, row / LATTICE_SIDE);
        const float cells = distances_m[i] / lattice.cell_m;
        const double share = (double)saturate(0.5f - cells);
        moment = vec3d_step(moment, vec3_widened(at_m), share);
        filled += share;
        if (fabsf(cells) < OUTLINE_CELLS) {
            figure->outline_m[figure->outline_count++] = at_m;
        }
    }
    free(distances_m);
    if (filled > 0) {
        figure->middle_m = vec3d_narrowed(vec3d_scale(moment, 1 / filled));
    }
}

Figure figure_survey(const Volume *volume) {
    const Design *design = volume->design;
    const Vec3 size_m = vec3_sub(volume->first_bounds.high, volume->first_bounds.low);
    const bool is_bare = cuboid_is_empty(volume->first_bounds) || vec3_length(size_m) <= 0;
    const Cuboid box = is_bare ? voxels_bounds(design->voxels) : volume->first_bounds;
    Figure figure = {
        .volume = volume,
        .middle_m = vec3_mix(box.low, box.high, 0.5f),
        .outline_m = memory_new((size_t)LATTICE_SIDE * LATTICE_SIDE * LATTICE_SIDE, sizeof(Vec3)),
        .lowest_m = CUBOID_FAR,
        .highest_m = -CUBOID_FAR};
    if (!is_bare && !design->is_bubble) {
        outline_trace(&figure, box);
    }
    if (figure.outline_count < CORNERS) {
        figure.outline_count = CORNERS;
        for (int k = 0; k < CORNERS; k++) {
            figure.outline_m[k] =
                vec3(k & 1 ? box.high.x : box.low.x, k & 2 ? box.high.y : box.low.y,
                     k & 4 ? box.high.z : box.low.z);
        }
    }
    for (const Vec3 *at_m = figure.outline_m; at_m < figure.outline_m + figure.outline_count;
         at_m++) {
        figure.reach_m = maxf(figure.reach_m, vec3_length(vec3_sub(*at_m, figure.middle_m)));
        figure.lowest_m = minf(figure.lowest_m, at_m->z);
        figure.highest_m = maxf(figure.highest_m, at_m->z);
    }
    figure.radius_m = design->is_bubble ? design->body.radius_m : (double)low_ground_m(&figure);
    figure.center_m =
        design->is_bubble ? vec3d(0, 0, -figure.radius_m) : vec3_widened(figure.middle_m);
    return figure;
}

void figure_free(Figure *figure) {
    free(figure->outline_m);
}

Bounds figure_globe_bounds(const Figure *figure) {
    const float radius_m = (float)figure->radius_m;
    return (Bounds){.top_m = clampf(figure->reach_m - radius_m, 0, 0.1f * radius_m),
                    .extent_m = 2 * radius_m,
                    .planet_m = radius_m,
                    .is_adrift = true};
}
