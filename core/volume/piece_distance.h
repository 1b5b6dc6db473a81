/* The distance to one piece, by its form. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/biomes.h"
#include "volume/shapes/caves.h"
#include "volume/shapes/craters.h"
#include "volume/shapes/lump.h"
#include "volume/shapes/model.h"
#include "volume/shapes/peel.h"
#include "volume/shapes/standing.h"
#include "volume/shapes/swelling.h"
#include "volume/shapes/thicket.h"

/* The distance to no matter at all. */
#define SCULPTURE_FAR_M 1e18f

/* For a form that does not depend on those before it. */
OUTLINE float piece_distance_m(const Piece *piece, const float *pool, Vec3 at_m) {
    const Vec3 own = axes_into(&piece->axes, vec3_sub(at_m, piece->center_m));
    const Vec3 size = piece->size_m;
    switch (piece->form) {
    case FORM_ELLIPSOID:
        return ellipsoid_distance_m(own, size);
    case FORM_BOX:
        return box_distance_m(own, size, piece->round_m);
    case FORM_CAPSULE:
        return round_cone_distance_m(length2(own.x, own.y), own.z, size.x, size.y, size.z);
    case FORM_SLAB:
        return slab_distance_m(own, size, piece->round_m);
    case FORM_BODY:
        return body_height_m(at_m, size.x);
    case FORM_MODEL:
        return model_distance_m(pool + piece->data, own);
    case FORM_LUMP:
        return lump_distance_m(PIECE_WORDS(Lump, piece, pool), own);
    case FORM_THICKET:
        return thicket_distance_m(pool + piece->data, at_m);
    case FORM_PLANET:
        return peel_distance_m(PIECE_WORDS(Peel, piece, pool), size.x, own);
    default:
        return vec3_length(own) - size.x;
    }
}

/* The distance to a piece that builds or digs, given that to what came before. It is never less
 * than to its bounds, so if they are `wanted_m` away they stand for it and nothing jumps. */
INLINE float piece_own_m(const Piece *piece, const float *pool, Vec3 at_m, float before_m,
                         float wanted_m, Ruler ruler) {
    if (piece->form == FORM_SPHERE) {
        return brisk_length(vec3_sub(at_m, piece->center_m)) - piece->size_m.x;
    }
    if (piece->form > FORM_SEA) {
        return standing_nearest(piece, PIECE_WORDS(Strewing, piece, pool), at_m, before_m, wanted_m,
                                ruler)
            .distance_m;
    }
    const float beyond_m = cuboid_beyond_m(&piece->bounds, at_m);
    if (piece->form == FORM_SEA) {
        const Biomes *biomes = PIECE_WORDS(Biomes, piece, pool);
        const float over_m = biomes->has_sea ? biomes_height_m(biomes, at_m) : 2 * SCULPTURE_FAR_M;
        return biomes->datum.is_body ? over_m : maxf(over_m, beyond_m);
    }
    return beyond_m >= wanted_m ? beyond_m : maxf(piece_distance_m(piece, pool, at_m), beyond_m);
}

/* The distance after a piece that only moves or cuts the surface. */
INLINE float piece_moved_m(const Piece *piece, const float *pool, Vec3 at_m, float before_m,
                           float blur_m) {
    if (piece->form == FORM_NOISE) {
        return swelling_distance_m(PIECE_WORDS(Swelling, piece, pool), piece->seed, at_m, before_m,
                                   blur_m);
    }
    if (piece->form == FORM_CRATERS) {
        return craters_distance_m(piece, PIECE_WORDS(Strewing, piece, pool), at_m, before_m,
                                  blur_m);
    }
    return warren_distance_m(PIECE_WORDS(Warren, piece, pool), piece->seed, at_m, before_m);
}
