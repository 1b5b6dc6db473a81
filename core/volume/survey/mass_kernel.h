/* Sums of a density and of its moments, in doubles and in one order. Places are in cells from the
 * grid's middle. */
#pragma once
#include "device/kernel.h"
#include "volume/piece.h"

/* Of ρ, ρ y and ρ y². */
typedef struct {
    double whole, y, yy;
} LineSums;

typedef struct {
    LineSums along;
    double z, zz, yz;
} PlaneSums;

/* One item is the line along y at (x, z). */
typedef struct {
    LineSums *lines;
    const float *density;
    int side;
} mass_lines_args;

/* One item is the plane at x. */
typedef struct {
    PlaneSums *planes;
    const LineSums *lines;
    int side;
} mass_planes_args;

/* One item is one piece. */
typedef struct {
    Piece *to;
    const Piece *from;
} pieces_even_args;

extern const Kernel mass_lines, mass_planes, pieces_even;
