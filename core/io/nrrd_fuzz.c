/* NRRD grids, with attached or detached samples. */
#include "base/fuzz.h"
#include "io/nrrd.h"

#include <math.h>

static bool grid_read(const char *path, Error *error) {
    Nrrd nrrd;
    const bool read = nrrd_read(path, &nrrd, error);
    for (size_t i = 0; read && i < nrrd_cell_count(&nrrd) * (size_t)nrrd.parts; i++) {
        FUZZ_REQUIRE(!isinf(nrrd.samples[i]));
    }
    for (int k = 0; read && k < 3; k++) {
        FUZZ_REQUIRE(isfinite(vec3d_length(vec3d_step(nrrd.origin_m, nrrd.steps_m[k], 1))));
    }
    nrrd_free(&nrrd);
    return read;
}

const Harness NRRD_HARNESS = {"nrrd", "in.nrrd", NULL, grid_read};
