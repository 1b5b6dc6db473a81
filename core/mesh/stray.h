/* How far two surfaces are from each other at the worst: their Hausdorff distance. */
#pragma once
#include "mesh/tree.h"

/* Its square, or `least2` if that is more. It is sought at the corners and the middles of the
 * triangles of both, and at the middles of their sides. */
float stray_measure2(const Tree *one, const Tree *other, float least2);
