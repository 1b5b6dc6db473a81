/* A few motes of dust weigh much more than the rest, as stars do. Nearer ones weigh more too,
 * within limits, which tells a belt's near side from its far one. */
#include "render/orrery/props_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"

/* Motes that are fainter are not told apart, and unequal weights would only add grain. */
#define MOTE_SEEN 0.18f

SCATTER_KERNEL(props_pellets, 30) {
    int low = 0;
    int high = a->look_count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        const bool is_later = a->looks[middle].first <= i;
        low = is_later ? middle : low;
        high = is_later ? high : middle;
    }
    const CohortLook *look = &a->looks[low];
    const Orbiter *body = &a->bodies[i];
    Pellet pellet = ZEROED;
    pellet.radius = -1;
    if (!look->is_hidden && !orbiter_is_gone(body)) {
        pellet.at = props_place(&a->frame, body->at);
        pellet.radius = mind(body->radius * props_scale(&a->frame, body->at), PROPS_FARTHEST_M);
        pellet.color = look->color;
        pellet.object = a->first_object + (uint32_t)i;
        const double distance = maxd(vec3d_length(pellet.at), 1e-30);
        const float chance = hash_unit(hash1(0, i));
        const float magnitude = 0.45f + 3.3f * chance * chance * chance * chance * chance;
        pellet.dust = look->dust * mix(1, magnitude, saturate(look->dust / MOTE_SEEN)) *
                      (float)clampd(a->range / distance, 0.5, 2);
    }
    a->pellets[i] = pellet;
}
