/* The keys of OGC GeoTIFF 1.1 that Tellus understands, for the code behind georeference.h. */
#pragma once
#include "io/georeference.h"

#include <math.h>

enum {
    KEY_MODEL_TYPE = 1024,
    KEY_RASTER_TYPE = 1025,
    KEY_GEOGRAPHIC_SYSTEM = 2048,
    KEY_ANGULAR_UNIT = 2054,
    KEY_SEMI_MAJOR_AXIS = 2057,
    KEY_SEMI_MINOR_AXIS = 2058,
    KEY_INVERSE_FLATTENING = 2059,
    KEY_PROJECTED_SYSTEM = 3072,
    KEY_PROJECTED_CITATION = 3073,
    KEY_LINEAR_UNIT = 3076,
    KEY_LINEAR_UNIT_SIZE = 3077,
    KEY_VERTICAL_SYSTEM = 4096,
    KEY_VERTICAL_UNIT = 4099,
};

enum { MODEL_PROJECTED = 1, MODEL_GEOGRAPHIC = 2, USER_DEFINED = 32767 };
enum { PIXEL_IS_AREA = 1, PIXEL_IS_POINT = 2 };
enum { UNIT_METRE = 9001, UNIT_DEGREE = 9102 };

#define DEGREE (M_PI / 180) /* in radians, and in double */

/* Units are written with as few as six digits, and the two feet differ in the sixth. */
static inline bool unit_is(double unit, double wanted) {
    return fabs(unit - wanted) < 1e-6 * wanted;
}

/* The index of the key's value word, or 0 if there is no such key stored in `tag`. */
int geokey_find(const Georeference *place, int id, int tag);

/* 0 if there is no such key. */
int geokey_code(const Georeference *place, int id);

/* The well-known text that the keys carry as ArcGIS and GDAL do, or NULL. */
const char *geokey_wkt(const Georeference *place, size_t *length);

/* By EPSG code, in metres or radians; 0 for one that is not known. */
double geokey_unit_size(int code);
