/* The margins between plates. They are arcs of great circles on a map of the planet that is warped
 * by noise, so on the ground they wander. Lengths are in radii. Valid as C and as CUDA. */
#pragma once
#include "planet/solid_noise.h"

/* Nothing that a margin makes lies further to its side, or further beyond its ends. */
#define MARGIN_WIDTH 0.36
#define MARGIN_OVERRUN 0.09

typedef struct {
    Basis axes;    /* along it, across it towards the plate that rides over, and at its middle */
    Vec3d closing; /* its product with a place is how fast the plates meet there, about -1 to 1 */
    double half;   /* of its length */
    double bow;    /* how far its middle bulges over the plate that sinks */
    double reach;  /* the chord from its middle beyond which it changes nothing */
    int32_t continents; /* how many of the two plates carry one; a single one rides over */
    uint32_t seed;
} Margin;

typedef struct {
    const Margin *list; /* on the device */
    int count;
    uint32_t warp_seed;
} Margins;

typedef struct {
    double along, across;
    double weight;           /* falls to 0 beyond its ends and its width */
    double meeting, parting; /* from 0 to 1 */
} MarginPlace;

INLINE double margin_bowing(const Margin *margin, double along) {
    const double share = along * (1 / (margin->half + MARGIN_OVERRUN));
    return margin->bow * maxd(fmad(-share, share, 1), 0);
}

INLINE MarginPlace margin_place(const Margin *margin, Vec3d point) {
    const Vec3d parts = basis_into(&margin->axes, point);
    const double along = 2 * parts.x / maxd(1 + parts.z, 0.05);
    const double closing = vec3d_dot(margin->closing, point);
    const double inside =
        1 - vec3d_chord2(point, margin->axes.z) * (1 / (margin->reach * margin->reach));
    const MarginPlace place = {along, parts.y + margin_bowing(margin, along),
                               eased(fmad(margin->half - fabs(along), 0.5 / MARGIN_OVERRUN, 0.5)) *
                                   eased(8 - fabs(parts.y) * (8 / MARGIN_WIDTH)) *
                                   eased(12 * inside),
                               smoothstepd(0, 0.55, closing), smoothstepd(0, -0.55, closing)};
    return place;
}

enum { WARP_OCTAVES = 4 };

INLINE Solid warp_solid(uint32_t seed, int octave) {
    return solid_new(hash1(seed, octave), octave == 0   ? 1.3
                                          : octave == 1 ? 3.3
                                          : octave == 2 ? 8.5
                                                        : 23);
}

/* Each octave pushes along the noise's contours, which shears the map and seldom folds it. */
INLINE Vec3d warp_push(const Solid *solid, Vec3d direction, Vec3d point) {
    return vec3d_step(point, vec3d_cross(direction, solid_swell(solid, direction).slope),
                      0.085 / solid->cells);
}
