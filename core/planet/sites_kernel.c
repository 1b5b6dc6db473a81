/* A weight of 0 or 1 gives one side of a blend exactly. */
#include "planet/sites_kernel.h"

#include "device/dialect.h"

#define USUAL_RUGGED 0.3
#define USUAL_REPOSE 0.65f /* 33 degrees */

SCATTER_KERNEL(sites_place, 15) {
    const Layout *layout = &a->layout;
    const int sample = mini(a->first + i, layout->width * layout->height - 1);
    const Bearing bearing =
        layout_bearing(layout, a->radius_m, sample % layout->width, sample / layout->width);
    a->sites.x[i] = bearing.direction.x;
    a->sites.y[i] = bearing.direction.y;
    a->sites.z[i] = bearing.direction.z;
    a->sites.blur_m[i] = (float)bearing.blur_m;
}

LIST_KERNEL(sites_clear) {
    const Sites *sites = &a->sites;
    sites->shape[SHAPE_HEIGHT][i] = 0;
    sites->shape[SHAPE_WATER][i] = NO_WATER_M;
    sites->shape[SHAPE_AGE][i] = 1;
    sites->shape[SHAPE_RUGGED][i] = USUAL_RUGGED;
    sites->shape[SHAPE_CRUST][i] = 1;
    UNROLL
    for (int cover = 0; cover < SITE_REPOSE; cover++) {
        sites->cover[cover][i] = cover == SITE_TEMPERATURE ? a->temperature_k
                                 : cover == SITE_MINERAL   ? 0.5f
                                                           : 0;
    }
    sites->cover[SITE_REPOSE][i] = USUAL_REPOSE;
    site_paint(sites, SITE_SOIL, i, vec3_all(0.16f));
    site_paint(sites, SITE_STONE, i, vec3_all(0.2f));
}

SCATTER_KERNEL(shape_blend, 2) {
    const double before = a->before[i];
    const double after = a->after[i];
    const double joined = a->blend == BLEND_ADD        ? before + after
                          : a->blend == BLEND_SUBTRACT ? before - after
                          : a->blend == BLEND_MULTIPLY ? before * after
                          : a->blend == BLEND_MAX      ? maxd(before, after)
                          : a->blend == BLEND_MIN      ? mind(before, after)
                                                       : after;
    const double blended = clampd(joined, -(double)HIGHEST_M, (double)HIGHEST_M);
    a->after[i] = a->weights[i] < 1 ? mixd(before, blended, a->weights[i]) : blended;
}

SCATTER_KERNEL(water_blend, 2) {
    const double weight = a->weights[i];
    const double before = a->before[i];
    const double after = a->after[i];
    const double dry_m = mind(a->ground_m[i], maxd(before, after));
    const double mixed =
        mixd(before > NO_WATER_M ? before : dry_m, after > NO_WATER_M ? after : dry_m, weight);
    a->after[i] = weight <= 0 ? before : weight < 1 ? mixed : after;
}

LIST_KERNEL(cover_blend) {
    const float weight = (float)a->weights[i];
    const float after = a->after[i];
    const float mixed = mix(a->before[i], after, weight);
    a->after[i] = weight < 1 ? mixed : after;
}

LIST_KERNEL(shape_fill) {
    a->to[i] = a->value;
}

LIST_KERNEL(shape_round) {
    a->to[i] = (float)a->from[i];
}
