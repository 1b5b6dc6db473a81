/* Incremental insertion with Lawson's flips. Circles are round on the ground, so with oblong cells
 * they are ellipses in samples. */
#include "mesh/delaunay.h"

#include "math/scalar.h"

/* With differences of 8 bits, this keeps circle_depth within 53. */
static const float LARGER_WEIGHT = 1 << 16;

/* An edge of the polygon around a new site. */
typedef struct {
    Site from, to;
    int twin;
} Rim;

static int next(int edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static int previous(int edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static void edges_join(Delaunay *delaunay, int edge, int twin) {
    delaunay->twins[edge] = twin;
    if (twin >= 0) {
        delaunay->twins[twin] = edge;
    }
}

static Rim rim_at(const Delaunay *delaunay, int edge) {
    return (Rim){delaunay->corners[edge], delaunay->corners[next(edge)], delaunay->twins[edge]};
}

/* The rim becomes its first edge. The caller joins the other two. */
static void triangle_set(Delaunay *delaunay, int triangle, Rim rim, Site apex) {
    delaunay->corners[3 * triangle] = rim.from;
    delaunay->corners[3 * triangle + 1] = rim.to;
    delaunay->corners[3 * triangle + 2] = apex;
    edges_join(delaunay, 3 * triangle, rim.twin);
    delaunay->twins[3 * triangle + 1] = delaunay->twins[3 * triangle + 2] = -1;
}

static int64_t distance_squared(const Delaunay *delaunay, Site a, Site b) {
    return delaunay->weight_x * (a.x - b.x) * (a.x - b.x) +
           delaunay->weight_y * (a.y - b.y) * (a.y - b.y);
}

/* Above 0 if `site` is inside the circle through the others, and 0 if it is on it. */
static int64_t circle_depth(const Delaunay *delaunay, Site a, Site b, Site c, Site site) {
    return distance_squared(delaunay, a, site) * site_turn(site, b, c) +
           distance_squared(delaunay, b, site) * site_turn(site, c, a) +
           distance_squared(delaunay, c, site) * site_turn(site, a, b);
}

static bool should_flip(const Delaunay *delaunay, const Site corners[3], Site across) {
    const int64_t depth = circle_depth(delaunay, corners[0], corners[1], corners[2], across);
    return depth > 0 || (depth == 0 && (corners[0].is_void || corners[1].is_void) &&
                         !corners[2].is_void && !across.is_void);
}

/* Flips the triangle's first edge if it must, and then those that this lays open. */
static void triangle_settle(Delaunay *delaunay, int triangle) {
    const int edge = 3 * triangle;
    const int twin = delaunay->twins[edge];
    if (twin < 0 ||
        !should_flip(delaunay, &delaunay->corners[edge], delaunay->corners[previous(twin)])) {
        return;
    }
    const int other = twin / 3;
    const Site apex = delaunay->corners[edge + 2];
    const Rim first = rim_at(delaunay, next(twin));
    const Rim second = rim_at(delaunay, previous(twin));
    const int after = delaunay->twins[edge + 1];
    const int before = delaunay->twins[edge + 2];
    triangle_set(delaunay, triangle, first, apex);
    triangle_set(delaunay, other, second, apex);
    edges_join(delaunay, edge + 2, before);
    edges_join(delaunay, edge + 1, 3 * other + 2);
    edges_join(delaunay, 3 * other + 1, after);
    delaunay->changed[delaunay->changed_count++] = other;
    triangle_settle(delaunay, triangle);
    triangle_settle(delaunay, other);
}

static int64_t weight_of(float side_m, float other_m) {
    const float share = minf(side_m / other_m, 1);
    return (int64_t)maxf(LARGER_WEIGHT * share * share, 1);
}

void delaunay_begin(Delaunay *delaunay, const Site corners[4], float cell_x_m, float cell_y_m) {
    delaunay->weight_x = weight_of(cell_x_m, cell_y_m);
    delaunay->weight_y = weight_of(cell_y_m, cell_x_m);
    delaunay->triangle_count = 2;
    delaunay->changed_count = 0;
    triangle_set(delaunay, 0, (Rim){corners[2], corners[0], -1}, corners[1]);
    triangle_set(delaunay, 1, (Rim){corners[0], corners[2], 0}, corners[3]);
    triangle_settle(delaunay, 0);
}

/* Crosses any edge that has the site beyond it, which in a Delaunay triangulation cannot go round
 * for ever. Returns the edge that the site lies on if there is one, or else any of its triangle. */
static int site_locate(const Delaunay *delaunay, Site site, int triangle, bool *on_edge) {
    for (;;) {
        int least_edge = 0;
        int least_turn = INT32_MAX;
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            const int turn =
                site_turn(delaunay->corners[edge], delaunay->corners[next(edge)], site);
            least_edge = turn < least_turn ? edge : least_edge;
            least_turn = mini(turn, least_turn);
        }
        if (least_turn >= 0) {
            *on_edge = least_turn == 0;
            return least_edge;
        }
        triangle = delaunay->twins[least_edge] / 3;
    }
}

void delaunay_insert(Delaunay *delaunay, Site site, int near) {
    bool on_edge;
    const int edge = site_locate(delaunay, site, near, &on_edge);
    const int twin = delaunay->twins[edge];
    Rim rims[4] = {rim_at(delaunay, next(edge)), rim_at(delaunay, previous(edge))};
    int fan[4] = {edge / 3, delaunay->triangle_count++};
    int count = 2;
    if (!on_edge) {
        rims[count] = rim_at(delaunay, edge);
        fan[count++] = delaunay->triangle_count++;
    } else if (twin >= 0) {
        rims[count] = rim_at(delaunay, next(twin));
        fan[count++] = twin / 3;
        rims[count] = rim_at(delaunay, previous(twin));
        fan[count++] = delaunay->triangle_count++;
    }
    for (int i = 0; i < count; i++) {
        triangle_set(delaunay, fan[i], rims[i], site);
        delaunay->changed[i] = fan[i];
    }
    delaunay->changed_count = count;
    /* On the outline the fan stays open. */
    for (int i = 0; i < (count == 2 ? 1 : count); i++) {
        edges_join(delaunay, 3 * fan[i] + 1, 3 * fan[(i + 1) % count] + 2);
    }
    for (int i = 0; i < count; i++) {
        triangle_settle(delaunay, fan[i]);
    }
}
