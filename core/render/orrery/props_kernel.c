/* A few motes of dust weigh much more than the rest, as stars do. Nearer ones weigh more too,
 * within limits, which tells a belt's near side from its far one. */
#include "render/orrery/props_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"

/* What is enlarged shines a little by itself, so that it shows in any phase. */
#define DOT_GLOW 0.4f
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
        const Vec3d at = props_place(&a->frame, body->at);
        const double distance = maxd(vec3d_length(at), 1e-30);
        const double radius =
            mind(body->radius * props_scale(&a->frame, body->at), PROPS_FARTHEST_M);
        const double least = 0.5 * (double)look->least_pixels * a->pixel * distance;
        pellet.at = vec3d_narrowed(at);
        pellet.radius = (float)maxd(radius, least);
        pellet.color = look->color;
        pellet.object = a->first_object + (uint32_t)i;
        pellet.glow = maxf(look->glow, radius < least ? DOT_GLOW * (float)(1 - radius / least) : 0);
        const float chance = hash_unit(hash1(0, i));
        const float magnitude = 0.45f + 3.3f * chance * chance * chance * chance * chance;
        pellet.dust = look->dust * mix(1, magnitude, saturate(look->dust / MOTE_SEEN)) *
                      (float)clampd(a->range / distance, 0.5, 2);
    }
    a->pellets[i] = pellet;
}
