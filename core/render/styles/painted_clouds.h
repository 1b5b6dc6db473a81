/* Banks of cumulus as a pixel artist paints them, from about the horizon down to the nadir. A bank
 * is the discs of a jittered lattice that lie under its skyline, the lowest in front. Each has one
 * flat tone, darker the deeper it lies, so that tones meet in scallops. Valid as C and as CUDA. */
#pragma once
#include "math/noise.h"
#include "math/vector.h"

enum { CLOUD_BANKS = 12, CLOUD_SWELLS = 16, NO_CLOUD = -1 };

/* The angle by which the sea of cloud ends under the horizon. */
#define CLOUD_DIP 0.1f

typedef struct {
    int bank;  /* 0 is the furthest, or NO_CLOUD */
    int shade; /* from 0, in full light, to 2 */
} CloudPaint;

/* Angles are in turns. */
typedef struct {
    uint32_t seed;
    int puffs; /* all round */
    float level, swell;
} CloudBank;

INLINE CloudBank cloud_bank(int bank, float height) {
    const float near = (float)bank;
    const CloudBank made = {hash1(5, bank), 2400 / (7 + 2 * mini(bank, 4)),
                            (bank ? -0.003f : 0.002f * height) -
                                0.0075f * near * (1 + 0.15f * near),
                            bank ? 0.007f + 0.0018f * near : 0.02f * height};
    return made;
}

/* `round` is from 0 to 1. */
INLINE float cloud_skyline(const CloudBank *bank, float round) {
    const float broad = noise_periodic(bank->seed, round * CLOUD_SWELLS, 0.4f, CLOUD_SWELLS, 2);
    const float fine =
        noise_periodic(bank->seed + 1, round * 3 * CLOUD_SWELLS, 0.6f, 3 * CLOUD_SWELLS, 2);
    return bank->level + bank->swell * (1.3f * broad + 0.55f * fine);
}

/* How many puffs under the skyline the foremost puff there lies; negative if there is none. */
INLINE float cloud_depth(const CloudBank *bank, float round, float rise, float sunward) {
    const float puffs = (float)bank->puffs;
    const float x = round * puffs;
    const float y = 1.35f * rise * puffs;
    float depth = -1;
    for (int k = 0; k < 9; k++) {
        const int column = floor_to_int(x) + k % 3 - 1;
        const int row = floor_to_int(y) + 1 - k / 3;
        const int wrapped = (column + bank->puffs) % bank->puffs;
        const uint32_t luck = hash2(bank->seed, wrapped, row);
        const float across = 0.2f + 0.6f * hash_unit(luck);
        const float up = (float)row + 0.2f + 0.6f * hash_unit(luck << 8);
        const float radius = 0.88f + 0.32f * hash_unit(luck << 16);
        const float under =
            1.35f * puffs * cloud_skyline(bank, ((float)wrapped + across) / puffs) - up;
        const float off_x = x - (float)column - across;
        if (under > 0 && length2(off_x, y - up) < radius) {
            const bool is_turned_away = length2(off_x - 0.3f * sunward, y - up - 0.35f) > radius;
            depth = under + (is_turned_away && under < 1 ? 1.5f : 0);
        }
    }
    return depth;
}

/* `height` scales the furthest bank, and `sunward` is -1 if the light is to the left, or 1. */
INLINE CloudPaint cloud_paint(Vec3 direction, float height, float sunward) {
    const float round = clampf(bearing_azimuth(direction) / (2 * MATH_PI) + 0.5f, 0, 1);
    const float rise = (bearing_elevation(direction) + CLOUD_DIP) / (2 * MATH_PI);
    CloudPaint paint = {NO_CLOUD, 0};
    for (int k = CLOUD_BANKS - 1; k >= 0 && paint.bank == NO_CLOUD; k--) {
        const CloudBank bank = cloud_bank(k, height);
        const float depth = rise < bank.level + 2 * bank.swell + 2 / (float)bank.puffs
                                ? cloud_depth(&bank, round, rise, sunward)
                                : -1;
        if (depth >= 0) {
            paint.bank = k;
            paint.shade = (depth > (k ? 1.4f : 2.4f)) + (depth > (k ? 3.2f : 6));
        }
    }
    return paint;
}

/* From 0 where the sea of cloud ends, to 1 where the sky is deepest. */
INLINE float cloud_sky_height(Vec3 direction) {
    const float share = saturate((direction.z + CLOUD_DIP) / (2.5f * CLOUD_DIP));
    return share * share;
}
