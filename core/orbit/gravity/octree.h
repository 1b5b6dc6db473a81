/* Gravity by the octree of Barnes and Hut (1986), built anew on the device each time. */
#pragma once
#include "grid/ordering_kernel.h"
#include "orbit/gravity/gravitation.h"

/* Allocates the Morton keys of the first `count` bodies of the gravitation's order: the sources'
 * sorted, then the others' sorted. */
const WideKey *octree_keys(const Gravitation *gravitation, const Orbiter *bodies, int count);

/* As gravitation_pull, given at least one source. */
void octree_pull(const Gravitation *gravitation, const Orbiter *bodies, Pull *pulls);
