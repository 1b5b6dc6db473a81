/* A model's hull in few points. Its box is first made a cube, so that a thin model keeps its
 * thickness. Then the vertex farthest from the hull so far is added, again and again. */
#include "orbit/collide/convex.h"
#include "orbit/unfused.h"

/* Of a large model, only the vertices that lie farthest towards a grid on a cube are tried. */
enum { GRID_REACH = 4, MOST_TRIED = 1024 };

/* Of half the cube's side: a vertex this near to the hull adds nothing. */
static const double NEAR_ENOUGH = 1e-6;

typedef struct {
    Vec3 vertex;
    Vec3d in_cube;
    double distance; /* from the hull when it was last measured, and so no less than now */
} Hopeful;

static bool comes_after(Vec3 a, Vec3 b) {
    return a.x != b.x ? a.x > b.x : a.y != b.y ? a.y > b.y : a.z > b.z;
}

/* Of those that tie, it is a corner. */
static Vec3 vertex_farthest(const Vec3 *vertices, size_t count, Vec3d toward) {
    size_t farthest = 0;
    double most = -(double)INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Vec3d at = vec3_widened(vertices[i]);
        const double height = unfused_dot(at, toward);
        if (height > most || (height == most && comes_after(vertices[i], vertices[farthest]))) {
            most = height;
            farthest = i;
        }
    }
    return vertices[farthest];
}

static Vec3d stretched(Vec3d v, Vec3d by) {
    return vec3d(v.x * by.x, v.y * by.y, v.z * by.z);
}

static double cube_stretch(float low, float high) {
    return high > low ? 2 / ((double)high - (double)low) : 0;
}

static int hopefuls_find(const Vec3 *vertices, size_t count, Vec3d stretch, Hopeful *hopefuls) {
    int found = 0;
    if (count <= MOST_TRIED) {
        for (; found < (int)count; found++) {
            hopefuls[found].vertex = vertices[found];
        }
        return found;
    }
    for (int z = -GRID_REACH; z <= GRID_REACH; z++) {
        for (int y = -GRID_REACH; y <= GRID_REACH; y++) {
            for (int x = -GRID_REACH; x <= GRID_REACH; x++) {
                if (maxi(maxi(x * x, y * y), z * z) == GRID_REACH * GRID_REACH) {
                    hopefuls[found++].vertex =
                        vertex_farthest(vertices, count, stretched(vec3d(x, y, z), stretch));
                }
            }
        }
    }
    return found;
}

static double distance_from(const Convex *hull, Vec3d at) {
    const Convex dot = {.kind = CONVEX_SPHERE};
    return -convex_encounter(&(PlacedConvex){hull, {0, 0, 0}, basis_unturned()},
                             &(PlacedConvex){&dot, at, basis_unturned()})
                .depth;
}

/* Distances only fall, so one that was already less than the best need not be measured again. */
static const Hopeful *hopeful_farthest(Hopeful *hopefuls, int count, const Convex *hull) {
    const Hopeful *farthest = NULL;
    double most = NEAR_ENOUGH;
    for (Hopeful *hopeful = hopefuls; hopeful < hopefuls + count; hopeful++) {
        if (hopeful->distance > most) {
            hopeful->distance = distance_from(hull, hopeful->in_cube);
            farthest = hopeful->distance > most ? hopeful : farthest;
            most = maxd(hopeful->distance, most);
        }
    }
    return farthest;
}

int convex_choose_points(const Vec3 *vertices, size_t count, Vec3d points[CONVEX_MOST_POINTS]) {
    static const Vec3d SIDES[6] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                   {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    if (count == 0) {
        return 0;
    }
    Vec3 ends[6];
    for (int i = 0; i < 6; i++) {
        ends[i] = vertex_farthest(vertices, count, SIDES[i]);
    }
    const Vec3d low = vec3_widened(vec3(ends[0].x, ends[2].y, ends[4].z));
    const Vec3d stretch = {cube_stretch(ends[0].x, ends[1].x), cube_stretch(ends[2].y, ends[3].y),
                           cube_stretch(ends[4].z, ends[5].z)};
    Hopeful hopefuls[MOST_TRIED];
    const int hopeful_count = hopefuls_find(vertices, count, stretch, hopefuls);
    for (int i = 0; i < hopeful_count; i++) {
        hopefuls[i].in_cube = stretched(vec3d_sub(vec3_widened(hopefuls[i].vertex), low), stretch);
        hopefuls[i].distance = (double)INFINITY;
    }
    Vec3d in_cube[CONVEX_MOST_POINTS];
    Convex hull = {.kind = CONVEX_HULL, .points = in_cube};
    for (int i = 0; i < 6; i++) {
        const Vec3d end = vec3_widened(ends[i]);
        in_cube[hull.point_count] = stretched(vec3d_sub(end, low), stretch);
        if (i == 0 || distance_from(&hull, in_cube[hull.point_count]) > NEAR_ENOUGH) {
            points[hull.point_count++] = end;
        }
    }
    const Hopeful *next;
    while (hull.point_count < CONVEX_MOST_POINTS &&
           (next = hopeful_farthest(hopefuls, hopeful_count, &hull))) {
        in_cube[hull.point_count] = next->in_cube;
        points[hull.point_count++] = vec3_widened(next->vertex);
    }
    return hull.point_count;
}
