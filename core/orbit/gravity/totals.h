/* Sums of what motion conserves. Valid as C and as CUDA. */
#pragma once
#include "orbit/bodies/orbiter.h"

INLINE void totals_add(Totals *sum, const Totals *part) {
    sum->kinetic += part->kinetic;
    sum->potential += part->potential;
    sum->momentum = vec3d_add(sum->momentum, part->momentum);
    sum->angular_momentum = vec3d_add(sum->angular_momentum, part->angular_momentum);
    sum->momentum_size += part->momentum_size;
    sum->angular_size += part->angular_size;
}

/* Adds what merges took out between two totals of one time. They keep momentum. */
INLINE void totals_add_loss(Totals *taken, const Totals *before, const Totals *after) {
    taken->kinetic += before->kinetic - after->kinetic;
    taken->potential += before->potential - after->potential;
    taken->angular_momentum = vec3d_add(
        taken->angular_momentum, vec3d_sub(before->angular_momentum, after->angular_momentum));
}
