/* A file of samples, as info and diff read it: a raster, or a NRRD's grid. */
#pragma once
#include "base/json.h"
#include "io/format.h"
#include "io/nrrd.h"

typedef struct {
    Raster raster; /* empty if it is a grid */
    Nrrd grid;     /* with no samples if it is a raster */
} Sampled;

/* Free it even if this fails. */
bool sampled_read(const char *path, const ReadOptions *options, Sampled *file, Error *error);
void sampled_free(Sampled *file);

/* The raster, or all the grid's slices. It borrows the samples. */
Raster sampled_flat(const Sampled *file);
/* The caller owns it. NULL if it has none that can be read. */
cJSON *sampled_recipe(const Sampled *file);
/* What info says of it. This spoils its names, and the samples of a grid of vectors. */
void sampled_print(Sampled *file, bool as_json);
