/* The values that one site gives alone, which serve as maps and as the sources of masks. Valid as C
 * and as CUDA. */
#pragma once
#include "grid/grid.h"
#include "planet/albedo.h"

typedef enum {
    GAUGE_SHAPE,
    GAUGE_COVER,
    GAUGE_LATITUDE,
    GAUGE_LONGITUDE,
    GAUGE_WATER,
    GAUGE_LAKES,
    GAUGE_FLOW,
    GAUGE_SNOW,
    GAUGE_VEGETATION,
} GaugeKind;

typedef struct {
    GaugeKind kind;
    int field; /* a Shape or a SiteCover, for the first two kinds */
} Gauge;

/* As on a terrain: the depth at which snow is white, and how thick grass and tundra are. */
#define WHITE_SNOW_M 0.2
#define GRASS_DENSITY 0.45f
#define TUNDRA_DENSITY 0.15f

/* Water this little above the sea's level is the sea. */
#define SEA_SLACK_M 0.01

/* Water that is too narrow to show counts by its share. */
INLINE double site_water_m(const Sites *sites, int i) {
    return maxd(sites->shape[SHAPE_WATER][i] - sites->shape[SHAPE_HEIGHT][i],
                (double)(NARROW_WATER_M * sites->cover[SITE_WET][i]));
}

INLINE bool site_is_sea(const Sites *sites, int i, Sea sea) {
    const double level_m = (double)sea.level_m;
    return sea.present && sites->shape[SHAPE_HEIGHT][i] < level_m &&
           sites->shape[SHAPE_WATER][i] < level_m + SEA_SLACK_M;
}

INLINE double site_latitude_deg(const Sites *sites, int i) {
    const Vec3d p = site_direction(sites, i);
    return precise_atan2(p.z, sqrt(p.x * p.x + p.y * p.y)) * (1 / PRECISE_DEGREE);
}

INLINE double site_longitude_deg(const Sites *sites, int i) {
    return precise_atan2(sites->y[i], sites->x[i]) * (1 / PRECISE_DEGREE);
}

INLINE double gauge_read(Gauge gauge, const Sites *sites, int i, Sea sea) {
    const float blur_m = sites->blur_m[i];
    switch (gauge.kind) {
    case GAUGE_SHAPE:
        return sites->shape[gauge.field][i];
    case GAUGE_COVER:
        return (double)sites->cover[gauge.field][i];
    case GAUGE_LATITUDE:
        return site_latitude_deg(sites, i);
    case GAUGE_LONGITUDE:
        return site_longitude_deg(sites, i);
    case GAUGE_WATER:
        return site_water_m(sites, i);
    case GAUGE_LAKES:
        return site_is_sea(sites, i, sea) ? 0 : site_water_m(sites, i);
    case GAUGE_FLOW:
        return (double)maxf(sites->cover[SITE_FLOW][i], blur_m * blur_m);
    case GAUGE_SNOW:
        return WHITE_SNOW_M * (double)sites->cover[SITE_ICE][i];
    default:
        return (double)saturate(sites->cover[SITE_FOREST][i] +
                                GRASS_DENSITY * sites->cover[SITE_GRASS][i] +
                                TUNDRA_DENSITY * sites->cover[SITE_TUNDRA][i]);
    }
}
