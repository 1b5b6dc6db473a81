/* How soon the pull between two bodies changes, from which adaptive steps take their length. Unlike
 * an estimate from differences of forces, it is free of round-off and known before the step. Valid
 * as C and as CUDA. */
#pragma once
#include "math/precise.h"

/* The square of the greater of two rates: that of passing, and that of falling. `square` is that of
 * their distance, and is above 0. */
INLINE double haste_of_points(double square, double speed_square, double gm) {
    return maxd(speed_square, gm / sqrt(square)) / square;
}

/* From farther than this many reaches, a volume's turning lumps are too faint to follow. */
#define HASTE_LUMPS_FELT 300.0

/* The same for passing those lumps. */
INLINE double haste_of_lumps(double distance, double speed, double reach, double spin_rate) {
    const double rate = (speed + fabs(spin_rate) * distance) / maxd(distance - reach, 0.25 * reach);
    return distance < HASTE_LUMPS_FELT * reach ? rate * rate : 0;
}
