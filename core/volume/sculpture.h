/* A solid as a function of place: pieces, first to last. The density ρ is that of the matter where
 * the distance is negative, and 0 elsewhere. Valid as C and as CUDA. */
#pragma once
#include "math/smooth.h"
#include "volume/piece_distance.h"

/* The first pieces alone, with a lower count, are the solid as it was before the rest. */
typedef struct {
    const Piece *pieces;
    const float *pool;
    int count;
    float steepness; /* at least 1: the distance changes by no more than this in a metre */
    int has_likely;  /* a likely distance would have the same surface, or nearly */
} Sculpture;

typedef struct {
    float distance_m;
    float density_kg_m3; /* of the matter there, or just outside of the nearest */
    int piece;           /* whose matter it is; -1 if there is none */
    int coat;            /* the piece of the biomes that cover it, or -1 */
    float ground_m;      /* the distance to the ground that they cover, which no dig changes */
    float seam_m;        /* to matter of another density, if that is within the reach asked for */
    float other_kg_m3;   /* that density */
    /* Only the pieces from `first` to before `end` shape the distance here, and those before them
     * left it at `start_m`. */
    int first, end;
    float start_m;
} Matter;

typedef struct {
    float distance_m;
    float thin_m; /* to anything but broad ground and sea; true as far as the ruler looks ahead */
} Gaps;

/* After some pieces, from the distance before them. A dig is a build of the void: max(a, -b) is
 * -min(-a, b). */
INLINE Gaps pieces_gaps(const Piece *pieces, int count, const float *pool, Vec3 at_m,
                        float distance_m, Ruler ruler) {
    float thin_m = SCULPTURE_FAR_M;
    ROLLED
    for (const Piece *piece = pieces; count > 0; piece++, count--) {
        const float sign = piece->op == OP_DIG ? -1.0f : 1.0f;
        const float smooth_m = piece->smooth_m;
        if (piece->form >= FORM_NOISE) {
            const float moved_m = piece_moved_m(piece, pool, at_m, distance_m, ruler.blur_m);
            thin_m = sign < 0 ? 0 : thin_m - fabsf(moved_m - distance_m);
            distance_m = moved_m;
            continue;
        }
        const float before_m = sign * distance_m;
        const float wanted_m = ruler.ahead_m > 0 ? maxf(before_m, ruler.ahead_m) : before_m;
        const float own_m = piece_own_m(piece, pool, at_m, distance_m, wanted_m + smooth_m, ruler);
        const bool is_broad = piece->form == FORM_SEA || (piece == pieces && piece_is_ball(piece) &&
                                                          piece->size_m.x > 4 * ruler.ahead_m);
        thin_m = is_broad ? thin_m : minf(thin_m, fabsf(own_m) - smooth_m);
        distance_m =
            sign * (fabsf(own_m - before_m) < smooth_m ? smooth_min(before_m, own_m, smooth_m)
                                                       : minf(before_m, own_m));
    }
    const Gaps gaps = {distance_m, thin_m};
    return gaps;
}

OUTLINE float pieces_distance_m(const Piece *pieces, int count, const float *pool, Vec3 at_m,
                                float start_m, float blur_m) {
    return pieces_gaps(pieces, count, pool, at_m, start_m, ruler_safe(blur_m)).distance_m;
}

/* For rays, which can step back out of matter, and so take a likely distance if there is one. Each
 * call is a copy of the code. */
INLINE Gaps sculpture_gaps(const Sculpture *sculpture, Vec3 at_m, float blur_m, float ahead_m) {
    const Ruler ruler = {blur_m, ahead_m, sculpture->has_likely != 0};
    return pieces_gaps(sculpture->pieces, sculpture->count, sculpture->pool, at_m, SCULPTURE_FAR_M,
                       ruler);
}

/* As sculpture_distance_m, without the noise, craters and leaves that are under two blurs across.
 */
INLINE float sculpture_blurred_m(const Sculpture *sculpture, Vec3 at_m, float blur_m) {
    return pieces_distance_m(sculpture->pieces, sculpture->count, sculpture->pool, at_m,
                             SCULPTURE_FAR_M, blur_m);
}

/* Negative within. It is continuous, and over the steepness it is a safe step. */
INLINE float sculpture_distance_m(const Sculpture *sculpture, Vec3 at_m) {
    return sculpture_blurred_m(sculpture, at_m, 0);
}

/* A build takes all that lies within it, and what is nearer to it than to the rest. The sea takes
 * only what was empty. `lead_m` is negative where it does. */
INLINE void matter_contest(Matter *matter, const Piece *piece, int number, float own_m) {
    const float lead_m = piece->form == FORM_SEA ? maxf(own_m, 0) - matter->distance_m
                                                 : own_m - maxf(matter->distance_m, 0);
    const bool differs = matter->piece >= 0 && piece->density_kg_m3 != matter->density_kg_m3;
    if (lead_m < 0) {
        matter->seam_m = differs ? -lead_m : maxf(matter->seam_m, -lead_m);
        matter->other_kg_m3 = differs ? matter->density_kg_m3 : matter->other_kg_m3;
        matter->density_kg_m3 = piece->density_kg_m3;
        matter->piece = number;
        matter->coat = -1;
    } else if (differs && lead_m < matter->seam_m) {
        matter->seam_m = lead_m;
        matter->other_kg_m3 = piece->density_kg_m3;
    }
    if (piece->form == FORM_SEA) {
        matter->coat = number;
        matter->ground_m = matter->distance_m;
    }
}

OUTLINE Matter pieces_matter(const Piece *pieces, int count, const float *pool, Vec3 at_m,
                             float blur_m, float reach_m) {
    Matter matter = {SCULPTURE_FAR_M, 0, -1, -1, 0, SCULPTURE_FAR_M, 0, 0, 0, SCULPTURE_FAR_M};
    ROLLED
    for (int i = 0; i < count; i++) {
        const Piece *piece = &pieces[i];
        const float before_m = matter.distance_m;
        if (piece->form >= FORM_NOISE) {
            matter.distance_m = piece_moved_m(piece, pool, at_m, before_m, blur_m);
            matter.ground_m += piece->op == OP_DIG ? 0 : matter.distance_m - before_m;
            matter.end = i + 1;
            continue;
        }
        const float sign = piece->op == OP_DIG ? -1.0f : 1.0f;
        const float wanted_m =
            (sign < 0 ? -before_m : maxf(before_m, 0) + reach_m) + piece->smooth_m;
        const float own_m = piece_own_m(piece, pool, at_m, before_m, wanted_m, ruler_safe(blur_m));
        if (piece->op == OP_BUILD) {
            matter_contest(&matter, piece, i, own_m);
        }
        if (piece->form == FORM_LUMP && matter.piece == i && !piece->is_even) {
            const Vec3 own = axes_into(&piece->axes, vec3_sub(at_m, piece->center_m));
            matter.density_kg_m3 = lump_density_kg_m3(PIECE_WORDS(Lump, piece, pool), own);
        }
        const float lead_m = sign * before_m - own_m;
        matter.distance_m = sign * (fabsf(lead_m) < piece->smooth_m
                                        ? smooth_min(sign * before_m, own_m, piece->smooth_m)
                                        : minf(sign * before_m, own_m));
        matter.end = lead_m > -piece->smooth_m ? i + 1 : matter.end;
        if (lead_m > piece->smooth_m) {
            matter.first = i;
            matter.start_m = before_m;
        }
    }
    return matter;
}

INLINE Matter sculpture_matter(const Sculpture *sculpture, Vec3 at_m) {
    return pieces_matter(sculpture->pieces, sculpture->count, sculpture->pool, at_m, 0, 0);
}

/* Outwards, from four samples at the corners of a tetrahedron `step_m` from the point. */
INLINE Vec3 pieces_normal(const Piece *pieces, int count, const float *pool, Vec3 at_m,
                          float start_m, float step_m, float blur_m) {
    Vec3 sum = vec3_all(0);
    ROLLED
    for (int k = 0; k < 4; k++) {
        const Vec3 corner = vec3(k & 1 ? 1.0f : -1.0f, k & 2 ? 1.0f : -1.0f, k % 3 ? -1.0f : 1.0f);
        const Vec3 there_m = vec3_step(at_m, corner, 0.57735f * step_m);
        sum = brisk_step(sum, corner,
                         pieces_distance_m(pieces, count, pool, there_m, start_m, blur_m));
    }
    return vec3_unit(vec3_scale(sum, 1 / step_m));
}

INLINE Vec3 sculpture_normal(const Sculpture *sculpture, Vec3 at_m, float step_m) {
    return pieces_normal(sculpture->pieces, sculpture->count, sculpture->pool, at_m,
                         SCULPTURE_FAR_M, step_m, 0);
}

/* Of only the pieces that shape the matter there, which is quicker and leaves creases sharp. */
INLINE Vec3 matter_normal(const Sculpture *sculpture, const Matter *matter, Vec3 at_m, float step_m,
                          float blur_m) {
    const Piece *first = sculpture->pieces + matter->first;
    /* The distance to strewn things is level beyond their margin, where only the ground slopes. */
    if (first->form > FORM_SEA && first->form < FORM_NOISE &&
        step_m > 0.1f * PIECE_WORDS(Strewing, first, sculpture->pool)->margin_m) {
        return pieces_normal(sculpture->pieces, sculpture->count, sculpture->pool, at_m,
                             SCULPTURE_FAR_M, step_m, blur_m);
    }
    /* So that the first still wins at each sample. */
    const float lead_m = (first->op == OP_DIG ? -2.0f : 2.0f) * step_m * sculpture->steepness;
    return pieces_normal(first, matter->end - matter->first, sculpture->pool, at_m,
                         matter->start_m + lead_m, step_m, blur_m);
}
