/* Star catalogues: the CSV of the HYG database, versions 2 to 4, and the Yale Bright Star
 * Catalogue as a JSON list. Either may be gzipped. Places are equatorial, for J2000: x is towards
 * 0h, y towards 6h and z towards the north pole. */
#pragma once
#include "base/error.h"
#include "math/vector.h"

#include <stddef.h>

enum { CATALOG_MOST_STARS = 4 << 20 };

#define SUN_KELVIN 5772.0f

typedef struct {
    Vec3 toward;       /* from the Sun */
    float distance_pc; /* 0 if it is not known */
    float magnitude;   /* visual, as seen from the Sun */
    float kelvin;      /* the Sun's, if it is not known */
} CatalogStar;

/* The Sun itself is never among its stars. */
typedef struct StarCatalog {
    CatalogStar *stars;
    int count;
    bool has_distances;
    uint64_t digest; /* of the stars */
} StarCatalog;

/* Free the catalogue even if these fail. `name` is for messages. */
bool stars_read(const char *path, StarCatalog *catalog, Error *error);
bool stars_decode(const char *name, const void *bytes, size_t size, StarCatalog *catalog,
                  Error *error);

void stars_free(StarCatalog *catalog);
