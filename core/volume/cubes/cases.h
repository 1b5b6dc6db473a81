/* The surface within one cube, for each choice of the corners that are inside.
 *
 * Bit `axis` of a corner's number says at which end of that axis it lies. Edge 4 × axis + k runs
 * along that axis, and the two bits of k place it on the next axis and on the one after. */
#pragma once
#include <stdint.h>

enum { CUBE_CORNERS = 8, CUBE_EDGES = 12, CUBE_CASES = 256, CUBE_MOST_TRIANGLES = 5 };

/* As edges of the cube, counter-clockwise seen from outside the solid. */
typedef struct {
    uint8_t count;
    uint8_t edges[3 * CUBE_MOST_TRIANGLES];
} CubeCase;

/* Where each corner lies, in whole numbers. Two or four may be in one place. */
typedef struct {
    int corners[CUBE_CORNERS][3];
} CubeShape;

/* The corner at an edge's low end. */
static inline int cube_edge_start(int edge) {
    const int axis = edge / 4;
    return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}

/* `inside` has a bit for each corner. Of edges that coincide, one stands for all. */
CubeCase cube_case(const CubeShape *shape, int inside);

/* For a true cube. */
void cube_cases_fill(CubeCase cases[CUBE_CASES]);
