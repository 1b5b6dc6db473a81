/* The sums of pull.h for a pack of bodies. Only kernels include this. */
#pragma once
#include "device/pack.h"
#include "orbit/gravity/pull.h"

typedef struct {
    double x[PACK], y[PACK], z[PACK];
    double ax[PACK], ay[PACK], az[PACK], potential[PACK];
    double gm_here[PACK]; /* of all at the body's very place, itself among them */
} PullPack;

KERNEL_INLINE void pull_pack_begin(PullPack *pack, int k, Vec3d at) {
    pack->x[k] = at.x;
    pack->y[k] = at.y;
    pack->z[k] = at.z;
    pack->ax[k] = pack->ay[k] = pack->az[k] = pack->potential[k] = pack->gm_here[k] = 0;
}

/* `square` is that of the offset, and `inverse` is 1 / √(square + ε²), which may be anything
 * where there is no offset. Vectors cannot pass through a simd loop, so the offset is in parts. */
KERNEL_INLINE void pull_pack_add(PullPack *pack, int k, double gm, double x, double y, double z,
                                 double square, double inverse) {
    const bool is_apart = square > PULL_LEAST_SQUARE;
    const double nearness = is_apart ? inverse : 0;
    const double potential = gm * nearness;
    const double strength = potential * nearness * nearness;
    pack->ax[k] = fmad(strength, x, pack->ax[k]);
    pack->ay[k] = fmad(strength, y, pack->ay[k]);
    pack->az[k] = fmad(strength, z, pack->az[k]);
    pack->potential[k] += potential;
    pack->gm_here[k] += is_apart ? 0 : gm;
}

KERNEL_INLINE void pull_pack_resume(PullPack *pack, int k, const PullCarry *carry) {
    pack->ax[k] = carry->acceleration.x;
    pack->ay[k] = carry->acceleration.y;
    pack->az[k] = carry->acceleration.z;
    pack->potential[k] = carry->potential;
    pack->gm_here[k] = carry->gm_here;
}

KERNEL_INLINE double sum_to_carry(double sum) {
    return fabs(sum) < HUGE_VAL ? sum + 0 : HUGE_VAL;
}

KERNEL_INLINE PullCarry pull_pack_carry(const PullPack *pack, int k, int64_t next) {
    const PullCarry carry = {
        {sum_to_carry(pack->ax[k]), sum_to_carry(pack->ay[k]), sum_to_carry(pack->az[k])},
        sum_to_carry(pack->potential[k]),
        sum_to_carry(pack->gm_here[k]),
        next};
    return carry;
}

/* Targets agree on which sums are NaN, but not on their bits, so none is stored. Nor is -0, which
 * the zeros that a pack adds could turn into 0. */
KERNEL_INLINE Pull pull_pack_end(const PullPack *pack, int k, double own_gm, double softening) {
    const double here = softening > 0 ? (pack->gm_here[k] - own_gm) / softening : 0;
    const Pull pull = {{pack->ax[k] + 0, pack->ay[k] + 0, pack->az[k] + 0},
                       pack->potential[k] + here};
    const Pull lost = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, HUGE_VAL};
    const double size = fabs(pack->ax[k]) + fabs(pack->ay[k]) + fabs(pack->az[k]) + pull.potential;
    return size < HUGE_VAL ? pull : lost;
}
