/* The .prj file that names the coordinate system of the grid beside it. */
#pragma once
#include "base/file.h"
#include "io/georeference.h"

/* Gives `place` the keys of the .prj that goes with `path`, if there is one, and returns the metres
 * in its unit of height. One that cannot be understood earns a notice. */
double prj_read(const char *path, Georeference *place);

/* Adds the .prj for `path` to the batch. `place` may be NULL. A system that cannot be spelt earns a
 * notice, as does an earlier .prj that is left standing. */
bool prj_write(FileBatch *batch, const char *path, const Georeference *place, Error *error);

/* What follows is shared by the reader and the writer. */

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
} Datum;

/* WGS84 comes first, and one without a name ends them. */
extern const Datum DATUMS[];

/* 0 if EPSG has no such system. */
int datum_utm_code(const Datum *datum, int zone, bool is_south);

static inline int utm_meridian_deg(int zone) {
    return 6 * zone - 183;
}

/* `path` with another extension. The caller frees it. */
char *prj_name(const char *path, const char *extension);
