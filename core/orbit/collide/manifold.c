/* One shape's footing is clipped to the other's, as seen along the normal (Sutherland and Hodgman
 * 1974). Of the corners that are near enough, the deepest is kept, and those that span most. */
#include "orbit/collide/convex.h"

#include "orbit/collide/footing.h"

/* Each side that clips a convex outline adds one corner at most. */
enum { MOST_CORNERS = 2 * FOOTING_MOST_CORNERS };

/* Of the smaller shape's reach: depths that count as equal, and points that count as one. An edge
 * has a width, so that another that lies along it meets it at two points. */
static const double SAME_DEPTH = 1e-9, SAME_PLACE = 5e-3, EDGE_WIDTH = 1e-3;

typedef struct {
    int count;
    Vec3d corners[MOST_CORNERS];
} Overlay;

/* In the world's axes, with the shape's origin at `at`. */
static ConvexFooting footing_place(const PlacedConvex *convex, Vec3d at, Vec3d toward) {
    ConvexFooting footing = convex_footing(convex->shape, basis_into(&convex->axes, toward));
    for (int i = 0; i < footing.count; i++) {
        footing.corners[i] = vec3d_add(at, basis_out_of(&convex->axes, footing.corners[i]));
    }
    footing.facing = basis_out_of(&convex->axes, footing.facing);
    return footing;
}

static void edge_widen(ConvexFooting *edge, double width) {
    const Vec3d from = edge->corners[0];
    const Vec3d to = edge->corners[1];
    const Vec3d left =
        vec3d_scale(vec3d_unit(vec3d_cross(edge->facing, vec3d_sub(to, from))), width / 2);
    *edge = (ConvexFooting){
        4,
        {vec3d_sub(from, left), vec3d_sub(to, left), vec3d_add(to, left), vec3d_add(from, left)},
        edge->facing};
}

static void overlay_clip(Overlay *overlay, Vec3d through, Vec3d inward) {
    const Overlay whole = *overlay;
    overlay->count = 0;
    for (int i = 0; i < whole.count && overlay->count < MOST_CORNERS; i++) {
        const Vec3d from = whole.corners[i];
        const Vec3d to = whole.corners[(i + 1) % whole.count];
        const double from_in = vec3d_dot(vec3d_sub(from, through), inward);
        const double to_in = vec3d_dot(vec3d_sub(to, through), inward);
        if (from_in >= 0) {
            overlay->corners[overlay->count++] = from;
        }
        if ((from_in >= 0) != (to_in >= 0) && overlay->count < MOST_CORNERS) {
            overlay->corners[overlay->count++] =
                vec3d_step(from, vec3d_sub(to, from), from_in / (from_in - to_in));
        }
    }
}

/* The part of `guest` that lies over `host`, which faces roughly `up`. */
static Overlay overlay_of(const ConvexFooting *guest, ConvexFooting host, Vec3d up, double size) {
    if (host.count == 2) {
        edge_widen(&host, EDGE_WIDTH * size);
    }
    Overlay overlay = {.count = guest->count};
    for (int i = 0; i < guest->count; i++) {
        overlay.corners[i] = guest->corners[i];
    }
    for (int i = 0; i < host.count; i++) {
        const Vec3d side = vec3d_sub(host.corners[(i + 1) % host.count], host.corners[i]);
        overlay_clip(&overlay, host.corners[i], vec3d_cross(up, side));
    }
    return overlay;
}

/* How far a point lies outside what the manifold spans so far, as seen along the normal. */
static double span_gain(const Manifold *manifold, Vec3d at) {
    const Encounter *points = manifold->points;
    const Vec3d normal = points[0].normal;
    if (manifold->count == 1) {
        return vec3d_length(vec3d_cross(normal, vec3d_sub(at, points[0].on_first)));
    }
    double most = 0;
    for (int i = 0; i < manifold->count; i++) {
        const Vec3d from = points[i].on_first;
        const Vec3d side = vec3d_sub(points[(i + 1) % manifold->count].on_first, from);
        const Vec3d sideways = vec3d_unit(vec3d_cross(side, normal));
        const Vec3d opposite = points[(i + 2) % manifold->count].on_first;
        const bool is_inward =
            manifold->count > 2 && vec3d_dot(sideways, vec3d_sub(opposite, from)) > 0;
        most = maxd(most, (is_inward ? -1 : 1) * vec3d_dot(sideways, vec3d_sub(at, from)));
    }
    return most;
}

static void manifold_spread(Manifold *manifold, const Encounter *choices, int count, double near) {
    while (manifold->count < MANIFOLD_MOST_POINTS) {
        const Encounter *best = NULL;
        double most = near;
        for (int i = 0; i < count; i++) {
            const double gain = span_gain(manifold, choices[i].on_first);
            best = gain > most ? &choices[i] : best;
            most = maxd(gain, most);
        }
        if (!best) {
            return;
        }
        manifold->points[manifold->count++] = *best;
    }
}

/* Where the footings face each other across no more than the margin. */
static int choices_find(const ConvexFooting footings[2], const Encounter *deepest, double margin,
                        double size, Encounter choices[MOST_CORNERS]) {
    const Vec3d normal = deepest->normal;
    const bool first_hosts =
        (footings[0].count > 2) != (footings[1].count > 2)
            ? footings[0].count > 2
            : vec3d_dot(footings[0].facing, normal) >= -vec3d_dot(footings[1].facing, normal);
    const ConvexFooting *host = &footings[!first_hosts];
    const Vec3d up = vec3d_scale(normal, first_hosts ? 1 : -1);
    const Overlay overlay = overlay_of(&footings[first_hosts], *host, up, size);
    int count = 0;
    for (int i = 0; i < overlay.count; i++) {
        const Vec3d at = overlay.corners[i];
        const double under = vec3d_dot(vec3d_sub(host->corners[0], at), host->facing);
        const double depth = mind(under / vec3d_dot(up, host->facing), deepest->depth);
        const Vec3d on_host = vec3d_step(at, up, depth);
        if (depth >= -margin - SAME_DEPTH * size) {
            choices[count++] =
                (Encounter){depth, normal, first_hosts ? on_host : at, first_hosts ? at : on_host};
        }
    }
    return count;
}

Manifold convex_manifold(const PlacedConvex *first, const PlacedConvex *second, double margin) {
    const PlacedConvex near[] = {{first->shape, {0, 0, 0}, first->axes},
                                 {second->shape, vec3d_sub(second->at, first->at), second->axes}};
    const Encounter deepest = convex_encounter(&near[0], &near[1]);
    if (!(deepest.depth >= -margin)) {
        return (Manifold){0};
    }
    Manifold manifold = {1, {deepest}};
    const ConvexFooting footings[] = {
        footing_place(&near[0], near[0].at, deepest.normal),
        footing_place(&near[1], near[1].at, vec3d_scale(deepest.normal, -1))};
    if (footings[0].count > 1 && footings[1].count > 1) {
        const double size = mind(convex_reach(first->shape), convex_reach(second->shape));
        Encounter choices[MOST_CORNERS];
        const int count = choices_find(footings, &deepest, margin, size, choices);
        /* Between level faces the deepest point is anywhere, and a corner spans more. */
        double most = deepest.depth - SAME_DEPTH * size;
        for (int i = 0; i < count; i++) {
            manifold.points[0] = choices[i].depth > most ? choices[i] : manifold.points[0];
            most = maxd(choices[i].depth, most);
        }
        manifold_spread(&manifold, choices, count, SAME_PLACE * size);
        manifold.points[0] = manifold.count > 1 ? manifold.points[0] : deepest;
    }
    for (int i = 0; i < manifold.count; i++) {
        manifold.points[i].on_first = vec3d_add(first->at, manifold.points[i].on_first);
        manifold.points[i].on_second = vec3d_add(first->at, manifold.points[i].on_second);
    }
    return manifold;
}
