/* slope = atan |∇h|, aspect is the bearing of -∇h, and the normal is (-∇h, 1) made unit, all in the
 * plane that touches the sphere. curvature = -gⁱʲ ∇ᵢ∇ⱼ h, with the metric g of the samples' own
 * steps. Occlusion is the sky view factor of terrain/maps/occlusion_kernel.c, from near horizons: a
 * plane's (1 + cos S) / 2, less what they hide.
 */
#include "planet/maps_kernel.h"

#include "device/dialect.h"
#include "terrain/maps/relief_inks.h"

/* Ends the item if its sample lies in a border. */
#define CELL_OR_RETURN(cell)                                                                       \
    const int cell = swath_cell(&a->swath, a->first + i);                                          \
    if ((cell) < 0) {                                                                              \
        return;                                                                                    \
    }

#define STEEPEST_RISE 1e6

KERNEL_FUNCTION Incline incline_of(const Charting *a, int i) {
    return incline_at(&a->swath, a->first + i);
}

KERNEL_INLINE void triple_put(const Charting *a, int cell, Vec3 triple) {
    a->planes[0][cell] = triple.x;
    a->planes[1][cell] = triple.y;
    a->planes[2][cell] = triple.z;
}

SCATTER_KERNEL(swath_store, 15) {
    const Sites *to = &a->swath.sites;
    const int site = swath_site(&a->swath, a->first + i);
    to->x[site] = a->batch.x[i];
    to->y[site] = a->batch.y[i];
    to->z[site] = a->batch.z[i];
    to->blur_m[site] = a->batch.blur_m[i];
    for (int f = 0; f < SHAPE_COUNT; f++) {
        to->shape[f][site] = a->batch.shape[f][i];
    }
    for (int f = 0; f < SITE_COVERS; f++) {
        to->cover[f][site] = a->batch.cover[f][i];
    }
}

SCATTER_KERNEL(chart_gauge, 6) {
    CELL_OR_RETURN(cell)
    a->planes[0][cell] =
        (float)gauge_read(a->gauge, &a->swath.sites, swath_site(&a->swath, a->first + i), a->sea);
}

SCATTER_KERNEL(chart_mask, 5) {
    CELL_OR_RETURN(cell)
    a->planes[0][cell] = (float)a->weights[swath_site(&a->swath, a->first + i)];
}

SCATTER_KERNEL(chart_slope, 50) {
    CELL_OR_RETURN(cell)
    const Incline incline = incline_of(a, i);
    a->planes[0][cell] = math_atan(incline_slope(&incline)) * (1 / RADIANS_PER_DEGREE);
}

SCATTER_KERNEL(chart_aspect, 50) {
    CELL_OR_RETURN(cell)
    const Incline incline = incline_of(a, i);
    /* Subtracting from 0 makes no -0, which would turn level ground round. */
    const float turn = math_atan2(0 - (float)incline.rise_east, 0 - (float)incline.rise_north) *
                       (1 / RADIANS_PER_DEGREE);
    const float bearing = turn < 0 ? turn + 360 : turn;
    a->planes[0][cell] = bearing < 360 ? bearing : 0;
}

SCATTER_KERNEL(chart_normal, 50) {
    CELL_OR_RETURN(cell)
    const Incline incline = incline_of(a, i);
    const Vec3d normal = vec3d_unit(vec3d(-incline.rise_east, -incline.rise_north, 1));
    triple_put(a, cell, vec3d_narrowed(vec3d_step(vec3d(0.5, 0.5, 0.5), normal, 0.5)));
}

/* The second difference along one line of samples. */
KERNEL_FUNCTION double incline_bend_m(const Swath *swath, const Incline *incline, int dx, int dy) {
    return incline_excess_m(swath, incline, dx, dy) + incline_excess_m(swath, incline, -dx, -dy);
}

KERNEL_INLINE double level_dot(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y;
}

SCATTER_KERNEL(chart_curvature, 120) {
    CELL_OR_RETURN(cell)
    const Swath *swath = &a->swath;
    const Incline incline = incline_of(a, i);
    const double twist_m =
        incline_bend_m(swath, &incline, 1, 1) - incline_bend_m(swath, &incline, 1, -1);
    const double sum =
        level_dot(incline.down, incline.down) * incline_bend_m(swath, &incline, 1, 0) +
        level_dot(incline.across, incline.across) * incline_bend_m(swath, &incline, 0, 1) -
        0.5 * level_dot(incline.across, incline.down) * twist_m;
    a->planes[0][cell] = (float)(-sum * incline_per_area(&incline) * incline_per_area(&incline));
}

/* `rise` is the ground's own in that direction. */
KERNEL_INLINE float sky_above(double horizon_rise, double rise) {
    const float horizon = (float)clampd(horizon_rise, 0, STEEPEST_RISE);
    const float sine2 = 1 / fmaf(horizon, horizon, 1);
    return sine2 - (float)rise * (math_atan2(1, horizon) - horizon * sine2);
}

/* What the horizon takes from that which a plane of the same slope would see. */
KERNEL_INLINE float sky_lost(const Swath *swath, const Incline *incline, int dx, int dy) {
    double rise = 0;
    double excess = 0;
    for (int stride = OCCLUSION_REACH; stride > 0; stride /= 2) {
        const Vec3d step = incline_step(swath, incline, stride * dx, stride * dy);
        const double per_m = 1 / maxd(sqrt(level_dot(step, step)), 1e-6);
        rise = (step.x * incline->rise_east + step.y * incline->rise_north) * per_m;
        excess = maxd(excess, step.z * per_m - rise);
    }
    return sky_above(rise, rise) - sky_above(rise + excess, rise);
}

SCATTER_KERNEL(chart_occlusion, 500) {
    CELL_OR_RETURN(cell)
    const Swath *swath = &a->swath;
    const Incline incline = incline_of(a, i);
    /* Towards the poles of a map it takes more columns to go as far as a row. */
    const double columns = fabs(incline.down.y) / maxd(fabs(incline.across.x), 1e-6);
    const int most = maxi(swath->width / (4 * OCCLUSION_REACH), 1);
    const int pace = swath->is_globe ? (int)clampd(columns + 0.5, 1, most) : 1;
    float lost = 0;
    for (int n = 0; n < 9; n++) {
        lost += n == 4 ? 0 : sky_lost(swath, &incline, pace * (n % 3 - 1), n / 3 - 1);
    }
    const float upright = 1 / length2(incline_slope(&incline), 1);
    a->planes[0][cell] = saturate(0.5f + upright * (0.5f - lost / 8));
}

/* The share of a sample's cell that lies under water wide enough to show: all or none, unless the
 * shore passes between it and a neighbour. */
KERNEL_FUNCTION float incline_flooding(const Swath *swath, const Incline *incline) {
    const float depth_m = site_depth_m(&swath->sites, incline->site);
    float inside = 0.5f;
    for (int n = 1; n < 9; n += 2) {
        const float rise_m = (float)incline_step(swath, incline, n % 3 - 1, n / 3 - 1).z;
        const int near = swath_near(swath, incline->sample, n % 3 - 1, n / 3 - 1);
        if ((depth_m > 0) != (site_depth_m(&swath->sites, near) > 0)) {
            inside = minf(inside, fabsf(depth_m) / maxf(fabsf(rise_m), 1e-6f));
        }
    }
    return depth_m > 0 ? 0.5f + inside : 0.5f - inside;
}

SCATTER_KERNEL(chart_color, 120) {
    CELL_OR_RETURN(cell)
    const Sites *sites = &a->swath.sites;
    const Incline incline = incline_of(a, i);
    const int site = incline.site;
    const Vec3 ground = site_albedo(sites, site, incline_slope(&incline));
    const Vec3 land =
        vec3_mix(ground, water_albedo(ground, NARROW_WATER_M), sites->cover[SITE_WET][site]);
    /* The colour of a bed under ice is not one to be seen. */
    const bool is_frozen = site_depth_m(sites, site) > 0 && water_frozen(ground) > 0;
    const float open = is_frozen ? 1 : incline_flooding(&a->swath, &incline);
    triple_put(a, cell, vec3_mix(land, water_albedo(ground, site_depth_m(sites, site)), open));
}

/* Ice, water and rock each hide what comes later. The rest share what is left, with bare soil. */
SCATTER_KERNEL(chart_weights, 80) {
    CELL_OR_RETURN(cell)
    const Sites *sites = &a->swath.sites;
    const Incline incline = incline_of(a, i);
    const int site = incline.site;
    const float hiding[] = {
        sites->cover[SITE_ICE][site],
        mix(sites->cover[SITE_WET][site], 1, incline_flooding(&a->swath, &incline)),
        site_bareness(sites, site, incline_slope(&incline))};
    const int sharing[] = {SITE_FOREST, SITE_GRASS, SITE_TUNDRA, SITE_SAND};
    float left = 1;
    for (int k = 0; k < 3; k++) {
        a->planes[k][cell] = left * saturate(hiding[k]);
        left -= a->planes[k][cell];
    }
    float total = 0;
    for (int k = 0; k < 4; k++) {
        total += saturate(sites->cover[sharing[k]][site]);
    }
    for (int k = 0; k < 4; k++) {
        a->planes[3 + k][cell] = left * saturate(sites->cover[sharing[k]][site]) / maxf(total, 1);
    }
    a->planes[PLANET_MATERIALS - 1][cell] = left * maxf(1 - total, 0);
}

/* Slopes are gentler over longer steps, about as the root of their length, so coarse maps are
 * shaded as if they were steeper. A dry world's relief lies to either side of height 0, and is
 * gentler than its scale suggests. */
SCATTER_KERNEL(chart_relief, 160) {
    CELL_OR_RETURN(cell)
    const float well_shaded_slope = a->sea.present ? 0.3f : 0.9f;
    const Sites *sites = &a->swath.sites;
    const Incline incline = incline_of(a, i);
    const int site = incline.site;
    const float usual_slope = a->relief_m / sqrtf(sites->blur_m[site] * (float)a->swath.radius_m);
    const Gradient gradient = {(float)incline.rise_east, (float)-incline.rise_north};
    const float shade = relief_shade(gradient, maxf(well_shaded_slope / usual_slope, 1), 1);
    const float low_m = a->sea.present ? a->sea.level_m : -0.4f * a->relief_m;
    const float share = ((float)sites->shape[SHAPE_HEIGHT][site] - low_m) / a->relief_m;
    const Vec3 tint =
        vec3_mix(relief_tint(share), RELIEF_ICE, 0.85f * sites->cover[SITE_ICE][site]);
    const Vec3 land = vec3_mix(relief_shaded(tint, shade, share), RELIEF_RIVER,
                               sqrtf(saturate(sites->cover[SITE_WET][site])));
    const Vec3 water =
        vec3_scale(relief_water(site_depth_m(sites, site) / a->relief_m), mix(1, shade, 0.2f));
    const Vec3 ink = vec3_mix(land, water, incline_flooding(&a->swath, &incline));
    triple_put(a, cell, vec3(relief_linear(ink.x), relief_linear(ink.y), relief_linear(ink.z)));
}
