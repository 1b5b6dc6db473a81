/* A file's heights on the device, at the file's own size. */
#pragma once
#include "stack/layer.h"

typedef struct {
    Grid grid;
    float *values;
    float *valid; /* NULL if there are no voids */
} Upload;

/* Allocates. Voids are 0. */
Upload upload_plane(Device *device, const Plane *plane, bool has_voids, Edges edges);

/* The same for the heights of one of a layer's files, whose voids are bridged. */
Upload upload_heights(const Pass *pass, int which, Edges edges);
