/* A new point replaces the facets that it sees by a fan to their rim. */
#include "orbit/collide/polytope.h"

#include "orbit/unfused.h"

/* Farther than this from a plane, in steps of the lattice, doubles are sure of the side. */
static const double SURE_HEIGHT = 0.25;

typedef struct {
    int count;
    struct {
        uint8_t from, to;
    } edges[3 * POLYTOPE_MOST_FACETS];
} Brim;

static void facet_add(Polytope *polytope, int a, int b, int c) {
    const Vec3d *points = polytope->points;
    const Vec3d normal = vec3d_unit(lattice_normal(points[a], points[b], points[c]));
    polytope->facets[polytope->facet_count++] =
        (Facet){{(uint8_t)a, (uint8_t)b, (uint8_t)c}, normal, vec3d_dot(normal, points[a])};
}

void polytope_begin(Polytope *polytope, const Vec3d points[4]) {
    polytope->point_count = 4;
    polytope->facet_count = 0;
    for (int i = 0; i < 4; i++) {
        polytope->points[i] = points[i];
    }
    const int b = lattice_volume(points[0], points[1], points[2], points[3]) < 0 ? 1 : 2;
    const int c = 3 - b;
    facet_add(polytope, 0, b, c);
    facet_add(polytope, b, 0, 3);
    facet_add(polytope, c, b, 3);
    facet_add(polytope, 0, c, 3);
}

static bool facet_is_seen(const Polytope *polytope, const Facet *facet, Vec3d from) {
    const Vec3d normal = facet->normal;
    const double height = unfused_dot(normal, from) - facet->offset;
    if (fabs(height) > SURE_HEIGHT) {
        return height > 0;
    }
    const Vec3d *points = polytope->points;
    return lattice_volume(points[facet->corners[0]], points[facet->corners[1]],
                          points[facet->corners[2]], from) > 0;
}

/* An edge between two facets that are seen comes once each way, and cancels. */
static void brim_toggle(Brim *brim, uint8_t from, uint8_t to) {
    for (int i = 0; i < brim->count; i++) {
        if (brim->edges[i].from == to && brim->edges[i].to == from) {
            brim->edges[i] = brim->edges[--brim->count];
            return;
        }
    }
    brim->edges[brim->count].from = from;
    brim->edges[brim->count++].to = to;
}

bool polytope_add(Polytope *polytope, Vec3d point) {
    if (polytope->point_count == POLYTOPE_MOST_POINTS) {
        return false;
    }
    Brim brim;
    brim.count = 0;
    for (int i = polytope->facet_count - 1; i >= 0; i--) {
        Facet *facet = &polytope->facets[i];
        if (facet_is_seen(polytope, facet, point)) {
            for (int k = 0; k < 3; k++) {
                brim_toggle(&brim, facet->corners[k], facet->corners[(k + 1) % 3]);
            }
            *facet = polytope->facets[--polytope->facet_count];
        }
    }
    if (brim.count == 0) {
        return false;
    }
    polytope->points[polytope->point_count] = point;
    for (int i = 0; i < brim.count; i++) {
        facet_add(polytope, brim.edges[i].from, brim.edges[i].to, polytope->point_count);
    }
    polytope->point_count++;
    return true;
}

Vec3d polytope_way_out(const Vec3d *points, int count) {
    if (count == 1) {
        return vec3d(0, 0, 1);
    }
    if (count == 3) {
        return vec3d_unit(lattice_normal(points[0], points[1], points[2]));
    }
    const Vec3d along = vec3d_sub(points[1], points[0]);
    return vec3d_unit(fabs(along.x) > fabs(along.z) ? vec3d(-along.y, along.x, 0)
                                                    : vec3d(0, -along.z, along.y));
}
