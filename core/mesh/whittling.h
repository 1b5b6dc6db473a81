/* A model while it is simplified. A corner has a place, a skin (its uv and colour) and a normal,
 * each known by the first vertex of the finest level that has the same. So the surface is joined
 * across seams and creases, and still knows where they are. */
#pragma once
#include "math/precise.h"
#include "mesh/corners.h"
#include "mesh/maquette.h"

/* The sum of weighted squares of distances to some planes, as p·Ap + 2 b·p + c. */
typedef struct {
    Vec3d squares, products; /* xx, yy, zz and yz, zx, xy of A */
    Vec3d b;
    double c, weight;
} Quadric;

typedef struct {
    const Maquette *maquette;
    size_t place_count, triangle_count;
    Vec3 *at;          /* of each place, in units in which the model reaches from -1 to 1 */
    Quadric *quadrics; /* of each place: the planes that it stands for */
    uint32_t *places, *skins, *normals; /* of each corner */
    uint16_t *coatings;                 /* of each triangle */
    CornerRings rings;
} Whittling;

/* Moving one place onto a neighbour. Both measures are squares of distances. */
typedef struct {
    uint32_t onto;
    float cost;
    float slide; /* of uvs, colours and their borders over the surface */
} Collapse;

/* Gives every place the planes of its triangles, and of the open edges at it. */
void whittling_weigh(Whittling *whittling);

/* The cheapest for a place that has triangles. */
Collapse collapse_choose(const Whittling *whittling, uint32_t place);

/* How many triangles it leaves with a place twice. The rings round it are then out of date. */
size_t collapse_apply(Whittling *whittling, uint32_t place, uint32_t onto);
