/* True night is a millionth of day. A small world has both in one view, or within seconds, and no
 * exposure shows its stars beside its sunlit ground. The weights are chosen by eye. */
#include "render/photo/night.h"

/* Each is a share of the night's light. */
static const Vec3 MOONLIGHT = {0.5f, 0.62f, 0.9f};
static const Vec3 SKYLIGHT = {0.18f, 0.26f, 0.48f};

static const float CARD_A_LUX = 0.18f / MATH_PI;

/* The exposure makes up for all but this share of the stops by which a card is darker than at
 * dusk, which has that share of the day's light. */
static const float DARKNESS_KEPT = 0.6f;
static const float DUSK = 0.05f;

/* The stars are as they truly are in a picture that is exposed for this card. They are gone when
 * the sky has this share of a card's luminance. */
static const float STARRY_CARD = 0.012f;
static const float STARLESS_SKY = 0.12f;

/* The moon's disc is as it truly is in one that is exposed for this share of daylight. */
static const float MOON_CARD = 0.16f;

static float night_lux(const Heavens *heavens, const Scene *scene) {
    return scene->film.night > 0 ? scene->film.night * heavens->sun.lux : 0;
}

Luminaries night_raised(const Heavens *heavens, const Scene *scene) {
    Luminaries luminaries = heavens->luminaries;
    const float lux = night_lux(heavens, scene);
    if (lux > 0) {
        const float lit = heavens->moon.radius > 0 ? 0.5f + 0.5f * heavens->moon.to_sun.z : 0;
        luminaries.moon.lux = vec3_step(luminaries.moon.lux, MOONLIGHT, lit * lux);
        luminaries.glow = vec3_step(luminaries.glow, SKYLIGHT, lux / MATH_PI);
    }
    return luminaries;
}

float night_adapt(Heavens *heavens, const Scene *scene, float card, float sunlit) {
    if (night_lux(heavens, scene) <= 0 || card <= 0) {
        return card;
    }
    const float day = CARD_A_LUX * heavens->sun.lux;
    const float exposed = card * math_pow(maxf(DUSK * day / card, 1), DARKNESS_KEPT);
    const float seen = smoothstep(1, 0, sqrtf(sunlit / (STARLESS_SKY * exposed)));
    heavens_brighten(heavens, maxf(seen * exposed / STARRY_CARD, 1),
                     minf(exposed / (MOON_CARD * day), 3));
    return exposed;
}
