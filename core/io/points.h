/* Points in space from a table, as people save one. man/volume-files.md says what is read. */
#pragma once
#include "base/error.h"
#include "math/precise.h"

#include <stddef.h>

enum { POINTS_MOST_BYTES = 1 << 30 };

#define POINTS_FARTHEST_M 1e30

typedef struct {
    Vec3d *at_m; /* the owner's to free */
    int count;
} Points;

/* Both give at least one point, or fail and leave none. */
bool points_read(const char *path, Points *points, Error *error);
bool points_decode(const char *name, const void *bytes, size_t size, Points *points, Error *error);
