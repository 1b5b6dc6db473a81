/* The velocity of the air: a smooth, seeded function of place and time. For the host. */
#pragma once
#include "math/precise.h"

#include <stdint.h>

typedef struct {
    uint32_t seed;
    Vec3d velocity;   /* its mean, which also carries the gusts along */
    double gustiness; /* the deviation of each part of the velocity, as a share of the mean speed */
    double gust_size; /* roughly, from a gust to a lull; above 0 */
} Breeze;

Vec3d breeze_at(const Breeze *breeze, Vec3d at, double time);
