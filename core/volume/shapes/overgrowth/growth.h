/* What grows on a solid, before it is packed for the tracer: strands, and what they carry. */
#pragma once
#include "volume/shapes/thicket_pack.h"

typedef enum {
    STRAND_STEM,
    STRAND_ROOT,
    STRAND_DANGLER,
    STRAND_IVY,
    STRAND_VINE,
    STRAND_STALK
} StrandKind;

enum { STRAND_MOST_KNOTS = 96, NO_STRAND = -1 };

typedef struct {
    Vec3 at_m;
    float radius_m;
} StrandKnot;

/* A chain of round cones. Its first knot is its anchor: in the solid, or on its parent. A root's
 * last knot is anchored in the solid too. */
typedef struct {
    StrandKind kind;
    int parent; /* an earlier strand, or NO_STRAND */
    int first, count;
    Vec3 albedo;
} Strand;

/* A leaf, a petal, a flower's heart or a lump of moss. */
typedef struct {
    Sprig sprig;
    int strand; /* that carries it, or NO_STRAND */
} Trim;

/* It holds no more knots and trims, together, than it was made for. */
typedef struct {
    Strand *strands;
    StrandKnot *knots;
    Trim *trims;
    int strand_count, knot_count, trim_count;
} Growth;

Growth growth_new(int most_parts);
void growth_free(Growth *growth);

/* Copies `strand.count` knots, at least two. Returns the strand's number. */
int growth_add_strand(Growth *growth, Strand strand, const StrandKnot *knots);
void growth_add_trim(Growth *growth, int strand, Sprig sprig);

/* A place on a strand, `along` knots from its first, and the unit direction there. */
StrandKnot strand_at(const Growth *growth, int strand, float along, Vec3 *direction);

/* All of its forms, for the caller to free. */
Sprig *growth_sprigs(const Growth *growth, int *count);
