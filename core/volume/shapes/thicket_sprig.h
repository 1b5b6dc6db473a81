/* One small form of a thicket, and the exact distance to it. Valid as C and as CUDA. */
#pragma once
#include "volume/piece.h"

typedef enum {
    SPRIG_LUMP, /* a ball of moss */
    SPRIG_WOOD, /* a cone with round ends, or a ball */
    SPRIG_BLADE /* a leaf or a petal: two arcs that meet at its tips, folded along its midrib */
} SprigKind;

typedef struct {
    Vec3 center_m;
    float reach_m; /* all of it lies within this */
    SprigKind kind;
    Vec3 along;     /* unit, from its foot to its tip */
    float half_m;   /* from the centre to either end of its axis or its midrib */
    float radius_m; /* of a cone at its centre; half a blade's thickness */
    /* Of the angle by which a cone narrows, or by which each half of a blade is raised. */
    float sine, cosine;
    float arc_m; /* the radius of a blade's edge, and how far behind the midrib its centre is */
    float behind_m;
    Vec3 face; /* unit: a blade's upper side, or the way that a lump's cushion faces */
    Vec3 albedo;
} Sprig;

/* A round cone is the union of balls along its axis, and the nearest is where the normal to its
 * side meets the axis. */
INLINE float sprig_distance_m(const Sprig *sprig, Vec3 at_m) {
    const Vec3 off_m = vec3_sub(at_m, sprig->center_m);
    const float along_m = vec3_dot(off_m, sprig->along);
    const Vec3 aside_m = vec3_step(off_m, sprig->along, -along_m);
    if (sprig->kind != SPRIG_BLADE) {
        const float aside_m2 = vec3_dot(aside_m, aside_m);
        const float ball_m = clampf(along_m - sqrtf(aside_m2) * sprig->sine / sprig->cosine,
                                    -sprig->half_m, sprig->half_m);
        return sqrtf(aside_m2 + (along_m - ball_m) * (along_m - ball_m)) -
               (sprig->radius_m - sprig->sine * ball_m);
    }
    const float above_m = vec3_dot(aside_m, sprig->face);
    const float across_m = fabsf(vec3_dot(aside_m, vec3_cross(sprig->along, sprig->face)));
    const float out_m = across_m * sprig->cosine + above_m * sprig->sine;
    const float off_plane_m = above_m * sprig->cosine - across_m * sprig->sine;
    const float x = fabsf(along_m);
    const float y = out_m + sprig->behind_m;
    const float past_m = maxf(x - sprig->half_m, 0);
    const bool is_by_rib = out_m < 0 || x * sprig->behind_m > y * sprig->half_m;
    const float edge_m = maxf(sqrtf(x * x + y * y) - sprig->arc_m, 0);
    const float in_plane_m2 = is_by_rib ? past_m * past_m + out_m * out_m : edge_m * edge_m;
    return sqrtf(in_plane_m2 + off_plane_m * off_plane_m) - sprig->radius_m;
}
