/* Clusters, and their pulls, for the tests of gravity on the device. */
#pragma once
#include "orbit/gravity/gravitation.h"

/* Plummer's sphere with G, its mass and its scale all 1, and room for `spare` more bodies, which
 * are zeros. The caller frees it. */
Orbiter *test_cluster(int count, int spare);

/* On a device of its own. The caller frees them. */
Pull *test_pulls(const Laws *laws, const Orbiter *bodies, int count);

/* A device with room for a throng of so many. */
Device *test_throng_device(int count);
