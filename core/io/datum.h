/* The datums whose systems are known both by code and by name, and their zones of UTM. */
#pragma once
#include <stdbool.h>

enum { UTM_FALSE_EASTING_M = 500000, UTM_SOUTH_NORTHING_M = 10000000 };

#define UTM_SCALE 0.9996

typedef struct {
    const char *name;       /* ESRI's, after "GCS_" or "D_" */
    const char *short_name; /* as in the names of projections */
    const char *aliases;    /* as wkt_is_named takes them */
    const char *ellipsoid;
    double radius_m, inverse_flattening;
    int code;                           /* of its geographic system */
    int utm_north_code, utm_south_code; /* to which the zone is added; 0 if there are none */
    int first_zone, last_zone;
} GeodeticDatum;

/* WGS84 comes first, and one without a name ends them. */
extern const GeodeticDatum DATUMS[];

/* 0 if EPSG has no such system. */
int datum_utm_code(const GeodeticDatum *datum, int zone, bool is_south);

static inline int utm_meridian_deg(int zone) {
    return 6 * zone - 183;
}
