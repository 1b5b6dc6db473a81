/* A solid as a function of place: pieces, first to last. The density ρ is that of the matter where
 * the distance is negative, and 0 elsewhere. Valid as C and as CUDA. */
#pragma once
#include "math/smooth.h"
#include "volume/shapes/model.h"
#include "volume/shapes/thicket.h"

/* The first pieces alone, with a lower count, are the solid as it was before the rest. */
typedef struct {
    const Piece *pieces;
    const float *pool;
    int count;
    float steepness; /* at least 1: the distance changes by no more than this in a metre */
} Sculpture;

typedef struct {
    float distance_m;
    float density_kg_m3; /* of the matter there, or just outside of the nearest */
    int piece;           /* whose matter it is; -1 if there is none */
} Matter;

INLINE float piece_distance_m(const Piece *piece, const float *pool, Vec3 at_m) {
    const Vec3 own = axes_into(&piece->axes, vec3_sub(at_m, piece->center_m));
    if (piece->form == FORM_BOX) {
        const Vec3 past =
            vec3_step(vec3(fabsf(own.x), fabsf(own.y), fabsf(own.z)), piece->size_m, -0.5f);
        return vec3_length(vec3(maxf(past.x, 0), maxf(past.y, 0), maxf(past.z, 0))) +
               minf(maxf(past.x, maxf(past.y, past.z)), 0);
    }
    if (piece->form == FORM_BODY) {
        /* Its top is the origin, and this form of the difference keeps its precision there. */
        const float radius_m = piece->size_m.x;
        return (vec3_dot(at_m, at_m) + 2 * radius_m * at_m.z) / (vec3_length(own) + radius_m);
    }
    if (piece->form == FORM_MODEL) {
        return model_distance_m(pool + piece->data, own);
    }
    if (piece->form == FORM_THICKET) {
        return thicket_distance_m(pool + piece->data, at_m);
    }
    return vec3_length(own) - piece->size_m.x;
}

OUTLINE Matter sculpture_matter(const Sculpture *sculpture, Vec3 at_m) {
    Matter matter = {1e18f, 0, -1};
    for (int i = 0; i < sculpture->count; i++) {
        const Piece *piece = &sculpture->pieces[i];
        const float own_m = piece_distance_m(piece, sculpture->pool, at_m);
        if (piece->op == OP_DIG) {
            matter.distance_m = smooth_max(matter.distance_m, -own_m, piece->smooth_m);
            continue;
        }
        if (own_m < maxf(matter.distance_m, 0)) {
            matter.density_kg_m3 = piece->density_kg_m3;
            matter.piece = i;
        }
        matter.distance_m = smooth_min(matter.distance_m, own_m, piece->smooth_m);
    }
    return matter;
}

/* Negative within. It is continuous, and over the steepness it is a safe step. */
INLINE float sculpture_distance_m(const Sculpture *sculpture, Vec3 at_m) {
    return sculpture_matter(sculpture, at_m).distance_m;
}

/* Outwards, from four samples at the corners of a tetrahedron `step_m` from the point. */
INLINE Vec3 sculpture_normal(const Sculpture *sculpture, Vec3 at_m, float step_m) {
    Vec3 sum = vec3_all(0);
    for (int k = 0; k < 4; k++) {
        const Vec3 corner = vec3(k & 1 ? 1.0f : -1.0f, k & 2 ? 1.0f : -1.0f, k % 3 ? -1.0f : 1.0f);
        sum =
            vec3_step(sum, corner,
                      sculpture_distance_m(sculpture, vec3_step(at_m, corner, 0.57735f * step_m)));
    }
    return vec3_unit(vec3_scale(sum, 1 / step_m));
}
