/* Sites that lie in rows, so that each has neighbours, and the ground's slope found from those. The
 * neighbours' true places are used, so no pole, date line or cube edge is special. Valid as C and
 * as CUDA. */
#pragma once
#include "planet/sites.h"

/* Sample s of a layout is the site (s - offset) & ring. */
typedef struct {
    Sites sites;
    int offset, ring;
    int width, rows; /* of each panel, with its border; the panels lie one under another */
    int border;      /* samples that serve only as neighbours */
    bool is_globe;   /* an equirectangular map, which goes on over the date line and the poles */
    double radius_m;
} Swath;

INLINE int swath_site(const Swath *swath, int sample) {
    return (sample - swath->offset) & swath->ring;
}

/* The site of a sample's neighbour; at the edge of a panel, the nearest that there is. */
INLINE int swath_near(const Swath *swath, int sample, int dx, int dy) {
    const int row = sample / swath->width;
    const int own = row % swath->rows;
    int x = sample % swath->width + dx;
    int y = own + dy;
    if (swath->is_globe) {
        const bool is_over_pole = y < 0 || y >= swath->rows;
        x = ((x + (is_over_pole ? swath->width / 2 : 0)) % swath->width + swath->width) %
            swath->width;
        y = y < 0 ? -1 - y : is_over_pole ? 2 * swath->rows - 1 - y : y;
    }
    return swath_site(swath, (row - own + clampi(y, 0, swath->rows - 1)) * swath->width +
                                 clampi(x, 0, swath->width - 1));
}

/* Where a sample lies among those that are in no border, or -1. */
INLINE int swath_cell(const Swath *swath, int sample) {
    if (swath->border == 0) {
        return sample;
    }
    const int width = swath->width - 2 * swath->border;
    const int rows = swath->rows - 2 * swath->border;
    const int row = sample / swath->width;
    const int x = sample % swath->width - swath->border;
    const int y = row % swath->rows - swath->border;
    return x < 0 || y < 0 || x >= width || y >= rows ? -1
                                                     : (row / swath->rows * rows + y) * width + x;
}

/* The ground at one sample. */
typedef struct {
    int sample, site;
    Vec3d east, north;  /* of unit length; at a pole, those of longitude 0 */
    Vec3d across, down; /* the mean steps to the next column and row, as by `incline_step` */
    double rise_east, rise_north;
} Incline;

/* To a neighbour: metres east, north and up. */
INLINE Vec3d incline_step(const Swath *swath, const Incline *incline, int dx, int dy) {
    const Sites *sites = &swath->sites;
    const int near = swath_near(swath, incline->sample, dx, dy);
    const Vec3d apart =
        vec3d_scale(vec3d_sub(site_direction(sites, near), site_direction(sites, incline->site)),
                    swath->radius_m);
    return vec3d(vec3d_dot(apart, incline->east), vec3d_dot(apart, incline->north),
                 sites->shape[SHAPE_HEIGHT][near] - sites->shape[SHAPE_HEIGHT][incline->site]);
}

/* 1 over the area that its steps span, with a sign; 0 if they span next to none. */
INLINE double incline_per_area(const Incline *incline) {
    const double least_m2 = 1e-14;
    const double area = incline->across.x * incline->down.y - incline->across.y * incline->down.x;
    return fabs(area) > least_m2 ? 1 / area : 0;
}

INLINE Incline incline_at(const Swath *swath, int sample) {
    const Vec3d none = {0, 0, 0};
    Incline incline = {sample, swath_site(swath, sample), none, none, none, none, 0, 0};
    const Vec3d up = site_direction(&swath->sites, incline.site);
    incline.east = up.x == 0 && up.y == 0 ? vec3d(0, 1, 0) : vec3d_unit(vec3d(-up.y, up.x, 0));
    incline.north = vec3d_cross(up, incline.east);
    incline.across = vec3d_scale(
        vec3d_sub(incline_step(swath, &incline, 1, 0), incline_step(swath, &incline, -1, 0)), 0.5);
    incline.down = vec3d_scale(
        vec3d_sub(incline_step(swath, &incline, 0, 1), incline_step(swath, &incline, 0, -1)), 0.5);
    const Vec3d normal = vec3d_cross(incline.across, incline.down);
    incline.rise_east = -normal.x * incline_per_area(&incline);
    incline.rise_north = -normal.y * incline_per_area(&incline);
    return incline;
}

/* Rise over run. */
INLINE float incline_slope(const Incline *incline) {
    return (float)sqrt(incline->rise_east * incline->rise_east +
                       incline->rise_north * incline->rise_north);
}

/* How far a neighbour stands above the incline's own plane. */
INLINE double incline_excess_m(const Swath *swath, const Incline *incline, int dx, int dy) {
    const Vec3d step = incline_step(swath, incline, dx, dy);
    return step.z - step.x * incline->rise_east - step.y * incline->rise_north;
}
