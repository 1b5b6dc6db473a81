/* Moss: clumps of half-sunken balls, the largest in the middle, that follow the surface. */
#include "volume/shapes/overgrowth/overgrowth.h"

enum { MOSS_PATCHES = 0, MOSS_HUES = 1 };

/* 0 on open ground, and towards 1 in a nook. */
static float shelter_of(const Garden *garden, const Foothold *spot) {
    const float out_m = garden->keys.moss_m;
    return saturate(
        1 -
        habitat_distance_m(&garden->habitat, vec3_step(spot->at_m, spot->normal, out_m)) / out_m);
}

bool moss_plant(Garden *garden, uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    Foothold middle;
    if (!habitat_pick(&garden->habitat, luck, &middle)) {
        return false;
    }
    const float rise = vec3_dot(middle.normal, middle.up);
    const float patch = garden_patch(garden, MOSS_PATCHES, middle.at_m);
    if (rise < -0.2f || patch < luck_between(luck, 0, -0.25f, 0.35f) ||
        rise + 1.2f * shelter_of(garden, &middle) < luck_between(luck, 1, 0.3f, 0.9f)) {
        return false;
    }
    const float width_m = keys->moss_m * (luck_between(luck, 2, 0.6f, 0.9f) + 0.35f * patch);
    const float hue = 0.45f + 0.6f * garden_patch(garden, MOSS_HUES, middle.at_m);
    for (int k = 0; k < MOSS_PARTS; k++) {
        const uint32_t own = hash1(luck, 10 + k);
        const float out = sqrtf((float)k / MOSS_PARTS);
        const Vec3 aside =
            round_about(middle.normal, SPIRAL_ANGLE * (float)k + luck_between(own, 0, -0.6f, 0.6f));
        const float radius_m = width_m * (0.27f - 0.15f * out) * luck_between(own, 1, 0.8f, 1.2f);
        Foothold spot = middle;
        if (k &&
            !habitat_settle(&garden->habitat, vec3_step(middle.at_m, aside, 0.5f * out * width_m),
                            0.4f * width_m, &spot)) {
            continue;
        }
        growth_add_trim(&garden->growth, NO_STRAND,
                        sprig_lump(vec3_step(spot.at_m, spot.normal, -0.35f * radius_m), radius_m,
                                   spot.normal,
                                   color_varied(keys->moss_color, keys->moss_tint,
                                                hue + luck_between(own, 2, -0.2f, 0.2f), own)));
    }
    return true;
}
