/* Derives marching cubes' cases from one rule for a face: each run of corners that are outside is
 * cut off by a segment. The rule sees nothing but the face, so the two cubes that share it agree,
 * and matter that touches across a diagonal stays joined. The segments link into loops, and each
 * loop gets its cheapest triangulation. */
#include "volume/cubes/cases.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Face 2 × axis + end. */
enum { FACES = 6, LOW_FACES = 0x15 };

/* Each cost outweighs any sum of those after it. The last is the sum of the squares of the sides.
 */
static const double FORBIDDEN = 1e18;
static const double ALONG_FACE = 1e14;
static const double ASKEW = 1e10;

typedef struct {
    int edge;
    int faces;     /* a bit for each that it lies on */
    int middle[3]; /* of the edge, doubled */
} Stop;

typedef struct {
    Stop stops[CUBE_EDGES];
    int count;
    bool is_true_cube;
    /* For the part of the loop from one stop to a later one, closed by the side between them. */
    double costs[CUBE_EDGES][CUBE_EDGES];
    int apexes[CUBE_EDGES][CUBE_EDGES];
} Loop;

static int edge_between(int corner, int other) {
    const int axis = (corner ^ other) >> 1;
    return 4 * axis + (corner >> (axis + 1) % 3 & 1) + 2 * (corner >> (axis + 2) % 3 & 1);
}

/* Counter-clockwise seen from outside the cube, for any `turn` that is not negative. */
static int face_corner(int face, int turn) {
    const int axis = face / 2;
    const int end = face & 1;
    const int leading = (turn + 1) >> 1 & 1;
    const int trailing = turn >> 1 & 1;
    return end << axis | (end ? leading : trailing) << (axis + 1) % 3 |
           (end ? trailing : leading) << (axis + 2) % 3;
}

/* A segment leads from the edge where a run of outside corners ends to that where it began. */
static void face_cut(int face, int inside, int next[CUBE_EDGES]) {
    for (int turn = 0; turn < 4; turn++) {
        const int last_in = face_corner(face, turn);
        if (inside >> last_in & 1 && !(inside >> face_corner(face, turn + 1) & 1)) {
            int end = turn + 2;
            while (!(inside >> face_corner(face, end) & 1)) {
                end++;
            }
            next[edge_between(face_corner(face, end - 1), face_corner(face, end))] =
                edge_between(last_in, face_corner(face, turn + 1));
        }
    }
}

/* Edges that coincide follow each other in a loop, and make one stop. */
static void loop_extend(Loop *loop, const CubeShape *shape, int edge) {
    const int axis = edge / 4;
    const int start = cube_edge_start(edge);
    Stop stop = {.edge = edge,
                 .faces = 1 << (2 * ((axis + 1) % 3) + (edge & 1)) |
                          1 << (2 * ((axis + 2) % 3) + (edge >> 1 & 1))};
    for (int k = 0; k < 3; k++) {
        stop.middle[k] = shape->corners[start][k] + shape->corners[start | 1 << axis][k];
    }
    for (Stop *earlier = loop->stops; earlier < loop->stops + loop->count; earlier++) {
        if (memcmp(earlier->middle, stop.middle, sizeof stop.middle) == 0) {
            earlier->faces |= stop.faces;
            return;
        }
    }
    loop->stops[loop->count++] = stop;
}

/* The cube beyond a face might draw the same diagonal along it, and four triangles would meet
 * there. So that is left to the cube below the face, as a last resort. */
static double diagonal_cost(const Loop *loop, int from, int to) {
    const int faces = loop->stops[from].faces & loop->stops[to].faces;
    return to == from + 1 || !faces ? 0 : faces & LOW_FACES ? FORBIDDEN : ALONG_FACE;
}

/* A true cube's facets should face along axes and diagonals, so that blocky meshes are crisp. */
static double triangle_cost(const Loop *loop, int first, int second, int third) {
    long u[3];
    long v[3];
    long sides = 0;
    for (int k = 0; k < 3; k++) {
        u[k] = loop->stops[second].middle[k] - loop->stops[first].middle[k];
        v[k] = loop->stops[third].middle[k] - loop->stops[first].middle[k];
        sides += u[k] * u[k] + v[k] * v[k] + (u[k] - v[k]) * (u[k] - v[k]);
    }
    long slant = 0;
    bool is_askew = false;
    for (int k = 0; k < 3; k++) {
        const long part = labs(u[(k + 1) % 3] * v[(k + 2) % 3] - u[(k + 2) % 3] * v[(k + 1) % 3]);
        is_askew |= part && slant && part != slant;
        slant = part ? part : slant;
    }
    return !slant ? FORBIDDEN : (double)sides + (is_askew && loop->is_true_cube ? ASKEW : 0);
}

static void part_solve(Loop *loop, int from, int to) {
    for (int apex = from + 1; apex < to; apex++) {
        const double cost = loop->costs[from][apex] + diagonal_cost(loop, from, apex) +
                            loop->costs[apex][to] + diagonal_cost(loop, apex, to) +
                            triangle_cost(loop, from, apex, to);
        if (apex == from + 1 || cost < loop->costs[from][to]) {
            loop->costs[from][to] = cost;
            loop->apexes[from][to] = apex;
        }
    }
}

static void part_list(const Loop *loop, int from, int to, CubeCase *found) {
    if (to - from < 2) {
        return;
    }
    const int stops[] = {from, loop->apexes[from][to], to};
    for (int k = 0; k < 3; k++) {
        found->edges[3 * found->count + k] = (uint8_t)loop->stops[stops[k]].edge;
    }
    found->count++;
    part_list(loop, from, stops[1], found);
    part_list(loop, stops[1], to, found);
}

/* A loop of two stops has no area, and the cubes on either side of it meet directly. */
static void loop_fill(Loop *loop, CubeCase *found) {
    for (int span = 1; span < loop->count; span++) {
        for (int from = 0; from + span < loop->count; from++) {
            loop->costs[from][from + span] = 0;
            part_solve(loop, from, from + span);
        }
    }
    part_list(loop, 0, loop->count - 1, found);
}

static CubeCase case_derive(const CubeShape *shape, bool is_true_cube, int inside) {
    int next[CUBE_EDGES];
    memset(next, -1, sizeof next);
    for (int face = 0; face < FACES; face++) {
        face_cut(face, inside, next);
    }
    CubeCase found = {0};
    Loop loop;
    loop.is_true_cube = is_true_cube;
    for (int first = 0; first < CUBE_EDGES; first++) {
        loop.count = 0;
        for (int edge = first; next[edge] >= 0;) {
            loop_extend(&loop, shape, edge);
            const int following = next[edge];
            next[edge] = -1;
            edge = following;
        }
        loop_fill(&loop, &found);
    }
    return found;
}

CubeCase cube_case(const CubeShape *shape, int inside) {
    return case_derive(shape, false, inside);
}

void cube_cases_fill(CubeCase cases[CUBE_CASES]) {
    CubeShape cube;
    for (int corner = 0; corner < CUBE_CORNERS; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            cube.corners[corner][axis] = corner >> axis & 1;
        }
    }
    for (int inside = 0; inside < CUBE_CASES; inside++) {
        cases[inside] = case_derive(&cube, true, inside);
    }
}
