/* How strong the ground is. Rock of strength s stands s times as steep, and takes s² times as long
 * to cut. */
#pragma once
#include "stack/layer.h"

typedef struct {
    float variation, feature_m; /* of the bodies of hard and soft rock */
    float bed_m, bed_contrast;  /* of level beds; no contrast is no beds */
    uint32_t seed;
    float *bodies;   /* by cell; set by rock_begin */
    float *strength; /* the same */
} Rock;

/* Allocates the fields, and takes the pass's hardness mask into them, which uses it up. */
void rock_begin(const Pass *pass, Rock *rock);

/* Brings the strength up to date with the beds that now lie at the surface. */
void rock_expose(const Pass *pass, const Rock *rock);
