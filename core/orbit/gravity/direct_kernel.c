/* The sums of pull.h, over the sources in the roster's order, with correctly rounded roots. */
#include "orbit/gravity/direct_kernel.h"

#include "orbit/gravity/pull_pack.h"

SCATTER_KERNEL(sources_gather, 3) {
    const Orbiter *body = &a->bodies[a->order[i]];
    const PointMass source = {body->at, a->G * body->mass};
    a->sources[i] = source;
}

PACK_KERNEL(direct_pull, 10) {
    const double softening2 = a->softening * a->softening;
    PullPack pack;
    for (int k = 0; k < PACK; k++) {
        pull_pack_begin(&pack, k, a->bodies[mini(first + k, a->count - 1)].at);
        if (a->first > 0) {
            pull_pack_resume(&pack, k, &a->carries[first + k]);
        }
    }
    for (int j = a->first; j < a->end; j++) {
        const PointMass source = a->sources[j];
        EACH_IN_PACK (k) {
            const double x = source.at.x - pack.x[k];
            const double y = source.at.y - pack.y[k];
            const double z = source.at.z - pack.z[k];
            const double square = fmad(z, z, fmad(y, y, x * x));
            const double inverse = 1 / sqrt(maxd(square + softening2, PULL_LEAST_SQUARE));
            pull_pack_add(&pack, k, source.gm, x, y, z, square, inverse);
        }
    }
    for (int k = 0; k < PACK && a->end < a->source_count; k++) {
        a->carries[first + k] = pull_pack_carry(&pack, k, a->end);
    }
    for (int k = 0; k < PACK && first + k < a->count && a->end == a->source_count; k++) {
        const double own_gm = a->G * a->bodies[first + k].mass;
        a->pulls[first + k] = pull_pack_end(&pack, k, own_gm, a->softening);
    }
}
