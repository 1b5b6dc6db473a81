/* Tables of probes and of stars. Those of bodies need a world, and are in job/world_fuzz.c. */
#include "base/fuzz.h"
#include "io/points.h"
#include "io/stars.h"

#include <math.h>
#include <stdlib.h>

static bool probes_read(const char *path, Error *error) {
    Points points;
    const bool read = points_read(path, &points, error);
    FUZZ_REQUIRE(read == (points.count > 0));
    for (int i = 0; i < points.count; i++) {
        FUZZ_REQUIRE(vec3d_length(points.at_m[i]) <= 2 * POINTS_FARTHEST_M);
    }
    free(points.at_m);
    return read;
}

static bool catalog_read(const char *path, Error *error) {
    StarCatalog catalog;
    const bool read = stars_read(path, &catalog, error);
    for (int i = 0; read && i < catalog.count; i++) {
        const CatalogStar *star = &catalog.stars[i];
        FUZZ_REQUIRE(fabs(vec3d_length(vec3_widened(star->toward)) - 1) < 1e-5);
        FUZZ_REQUIRE(isfinite(star->distance_pc) && star->distance_pc >= 0);
        FUZZ_REQUIRE(isfinite(star->magnitude) && isfinite(star->kelvin) && star->kelvin > 0);
    }
    stars_free(&catalog);
    return read;
}

const Harness PROBES_HARNESS = {"probes", "in.csv", NULL, probes_read};
const Harness STARS_HARNESS = {"stars", "in.csv", NULL, catalog_read};
