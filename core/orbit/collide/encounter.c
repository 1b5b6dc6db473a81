/* Two shapes overlap if the set of differences of their points holds the origin, and the way out is
 * to the nearest point of its surface. GJK (Gilbert, Johnson and Keerthi 1988) finds that from
 * outside, and EPA (van den Bergen 2001) from within.
 *
 * Unlike theirs, each difference is rounded to a lattice, on which all decisions are exact. So
 * flat, touching and equal shapes need no cases of their own. Each direction that is tried gives a
 * depth that would part the shapes, and the answer is the least of those. */
#include "orbit/collide/convex.h"

#include "orbit/collide/polytope.h"
#include "orbit/collide/simplex.h"

enum { MOST_GJK_STEPS = 96 };

/* In steps of the lattice. Rounding moves a point by less than 1. */
static const double TOLERANCE = 2;

/* All is measured from the first's origin, and concerns the cores within any rounding. */
typedef struct {
    const PlacedConvex *first, *second;
    Vec3d apart;
    double scale;
    double depth; /* the least so far */
    Vec3d normal;
    int count;
    Vec3d corners[4];                     /* of the simplex */
    Vec3d on_first[POLYTOPE_MOST_POINTS]; /* that gave each corner, or each point of the polytope */
} Inquiry;

typedef struct {
    Vec3d at, on_first;
    double height; /* along the direction, in steps of the lattice */
} Difference;

static Vec3d core_support(const PlacedConvex *convex, Vec3d toward) {
    return basis_out_of(&convex->axes,
                        convex_core_support(convex->shape, basis_into(&convex->axes, toward)));
}

static Difference difference_toward(Inquiry *inquiry, Vec3d toward) {
    const Vec3d on_first = core_support(inquiry->first, toward);
    const Vec3d on_second = core_support(inquiry->second, vec3d_scale(toward, -1));
    const Vec3d at = vec3d_sub(vec3d_sub(on_first, on_second), inquiry->apart);
    const double depth = vec3d_dot(at, toward);
    if (depth <= inquiry->depth) {
        inquiry->depth = depth;
        inquiry->normal = toward;
    }
    return (Difference){lattice_point(at, inquiry->scale), on_first, depth * inquiry->scale};
}

static void corner_add(Inquiry *inquiry, Difference difference) {
    inquiry->corners[inquiry->count] = difference.at;
    inquiry->on_first[inquiry->count++] = difference.on_first;
}

/* Leaves the simplex that is nearest the origin, and gives the first's point there. */
static bool gjk_finds_overlap(Inquiry *inquiry, Vec3d *witness) {
    const Vec3d start = vec3d_unit(inquiry->apart);
    Difference next =
        difference_toward(inquiry, vec3d_dot(start, start) > 0.5 ? start : vec3d(0, 0, 1));
    for (int step = 0; step < MOST_GJK_STEPS; step++) {
        corner_add(inquiry, next);
        const SimplexFoot foot =
            simplex_foot(inquiry->corners, inquiry->count, 1U << (inquiry->count - 1));
        *witness = vec3d(0, 0, 0);
        inquiry->count = foot.count;
        for (int i = 0; i < foot.count; i++) {
            inquiry->corners[i] = inquiry->corners[foot.corners[i]];
            inquiry->on_first[i] = inquiry->on_first[foot.corners[i]];
            *witness = vec3d_step(*witness, inquiry->on_first[i], foot.weights[i]);
        }
        if (foot.distance == 0) {
            return true;
        }
        next = difference_toward(inquiry, foot.toward);
        if (!(next.height + foot.distance > TOLERANCE)) {
            break;
        }
    }
    return false;
}

/* If the simplex cannot grow to a tetrahedron, the origin is on the surface: they only touch. */
static bool simplex_fill(Inquiry *inquiry) {
    while (inquiry->count < 4) {
        const Vec3d toward = polytope_way_out(inquiry->corners, inquiry->count);
        const Difference next = difference_toward(inquiry, toward);
        if (!(vec3d_dot(next.at, toward) > TOLERANCE)) {
            return false;
        }
        corner_add(inquiry, next);
    }
    return true;
}

static Facet facet_nearest(const Polytope *polytope) {
    const Facet *nearest = polytope->facets;
    for (int i = 1; i < polytope->facet_count; i++) {
        nearest = polytope->facets[i].offset < nearest->offset ? &polytope->facets[i] : nearest;
    }
    return *nearest;
}

/* Several facets may share the nearest plane, and only one of them need hold the origin's foot. */
static Vec3d witness_find(const Inquiry *inquiry, const Polytope *polytope, double depth) {
    const Vec3d target = lattice_point(inquiry->normal, depth);
    Vec3d witness = inquiry->on_first[0];
    double least = (double)INFINITY;
    for (int pass = 0; pass < 2 && least > TOLERANCE; pass++) {
        for (int i = 0; i < polytope->facet_count && least > TOLERANCE; i++) {
            const Facet *facet = &polytope->facets[i];
            if (facet->offset - vec3d_dot(facet->normal, target) > (pass ? least : TOLERANCE)) {
                continue;
            }
            Vec3d at[3];
            for (int k = 0; k < 3; k++) {
                at[k] = vec3d_sub(polytope->points[facet->corners[k]], target);
            }
            const SimplexFoot foot = simplex_foot(at, 3, 0);
            if (foot.distance < least) {
                least = foot.distance;
                witness = vec3d(0, 0, 0);
                for (int k = 0; k < foot.count; k++) {
                    const int corner = facet->corners[foot.corners[k]];
                    witness = vec3d_step(witness, inquiry->on_first[corner], foot.weights[k]);
                }
            }
        }
    }
    return witness;
}

static Vec3d epa_expand(Inquiry *inquiry) {
    Polytope polytope;
    polytope_begin(&polytope, inquiry->corners);
    for (;;) {
        const Facet facet = facet_nearest(&polytope);
        const Difference next = difference_toward(inquiry, facet.normal);
        if (!(next.height - facet.offset > TOLERANCE) || !polytope_add(&polytope, next.at)) {
            return witness_find(inquiry, &polytope, inquiry->depth * inquiry->scale);
        }
        inquiry->on_first[polytope.point_count - 1] = next.on_first;
    }
}

Encounter convex_encounter(const PlacedConvex *first, const PlacedConvex *second) {
    const Vec3d apart = vec3d_sub(second->at, first->at);
    const double reach =
        convex_reach(first->shape) + convex_reach(second->shape) + vec3d_length(apart);
    if (!(reach < LATTICE_FARTHEST)) {
        return (Encounter){-(double)INFINITY, {0, 0, 1}, first->at, second->at};
    }
    Inquiry inquiry;
    inquiry.first = first;
    inquiry.second = second;
    inquiry.apart = apart;
    /* The spare hundredth is for axes that have drifted from unit length. */
    inquiry.scale = lattice_scale(1.01 * reach);
    inquiry.depth = (double)INFINITY;
    inquiry.normal = vec3d(0, 0, 1);
    inquiry.count = 0;

    Vec3d witness;
    if (gjk_finds_overlap(&inquiry, &witness) && simplex_fill(&inquiry)) {
        witness = epa_expand(&inquiry);
    }
    const double rounding = convex_rounding(first->shape);
    const double depth = inquiry.depth + rounding + convex_rounding(second->shape);
    witness = vec3d_step(witness, inquiry.normal, rounding);
    return (Encounter){
        .depth = depth,
        .normal = inquiry.normal,
        .on_first = vec3d_add(first->at, witness),
        .on_second = vec3d_add(first->at, vec3d_step(witness, inquiry.normal, -depth)),
    };
}
