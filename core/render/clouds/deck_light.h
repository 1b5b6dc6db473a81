/* The light that a point of a deck scatters towards the eye. With τ the optical depth towards the
 * key light, each lux of that gives
 *
 *   phase × e^(-0.6 τ) + (wide phase × e^(-0.17 τ) + diffused) / π.
 *
 * The first term is light that has turned once or only slightly, and makes silver linings. The
 * second has turned a few times, and models the lit side. The third has lost its direction: it
 * soaks into a heap from the lit side, and through a sheet from above. The weights are fitted so
 * that a thick sheet has an albedo of 0.8. Valid as C and as CUDA. */
#pragma once
#include "render/clouds/deck.h"
#include "render/lighting.h"

enum { DECK_TAPS = 7 };

#define DECK_FIRST_TAP 0.007f
#define DECK_TAP_STEP 2.9f
#define DECK_SKY_TAP 0.05f
#define DECK_SOAK_M 350.f

/* What a deck is seen with. */
typedef struct {
    const Deck *deck;
    const Textures *textures;
    const Lighting *lighting;
    bool is_fog; /* which lies in the shadow of the clouds */
} DeckView;

typedef struct {
    float once, often;
} DropletPhase;

/* Luminance for each lux of the key light, and for each cd/m² of the sky and of the ground. */
typedef struct {
    float key, sky, ground;
} DeckGlow;

INLINE DropletPhase droplet_phase(float cosine) {
    const float wide = phase_lobe(0.55f, cosine);
    const DropletPhase phase = {0.5f * phase_lobe(0.86f, cosine) + 0.35f * wide +
                                    0.15f * phase_lobe(-0.3f, cosine),
                                0.5f + 0.55f * MATH_PI * wide};
    return phase;
}

/* Taps grow longer and coarser towards the light. */
INLINE float deck_depth_to_key(const DeckView *view, Vec3 at_m, DeckSample here, float width) {
    const Deck *deck = view->deck;
    float depth = 0;
    float near = 0;
    float far = maxf(DECK_FIRST_TAP, 1.5f * minf(width, 0.1f));
    for (int n = 0; n < DECK_TAPS && near < 3; n++) {
        const DeckSample there =
            deck_at(deck, view->textures,
                    vec3_step(at_m, view->lighting->key.toward, far * deck->feature_m),
                    maxf(width, 0.2f * (far - near)), false);
        /* The last tap fades, so that nothing jumps where a wider beam has one fewer. */
        depth += deck_density_between(here, there) * (far - near) * saturate(3 - near);
        if (there.height > 1 || there.height < 0) {
            break;
        }
        here = there;
        near = far;
        far *= DECK_TAP_STEP;
    }
    return depth * deck->feature_m * deck->extinction;
}

INLINE DeckGlow deck_glow(const DeckView *view, Vec3 at_m, float width, DropletPhase phase) {
    const Deck *deck = view->deck;
    const Lighting *lighting = view->lighting;
    const Place place = lighting_place(lighting, at_m);
    const DeckSample here = deck_at(deck, view->textures, at_m, width, false);
    const DeckSample above =
        deck_at(deck, view->textures, vec3_step(at_m, place.up, DECK_SKY_TAP * deck->feature_m),
                maxf(width, 0.2f * DECK_SKY_TAP), false);
    const float over = deck_depth_over(deck, here.body);
    const float through = cloud_diffused(over);
    const float crease = smoothstep(0.5f, -0.9f, here.bulge);
    const float open = (1 - 0.85f * smoothstep(-0.1f, 0.22f, above.body)) * (1 - 0.7f * crease);

    DeckGlow glow;
    glow.sky = mix(mix(0.2f, 1.1f, open), through * mix(open, 1, 0.6f), deck->sheet);
    glow.ground = mix(0.25f, 0.9f, saturate(1 - 4 * here.height)) * (1 - deck->sheet);

    const float blur_m = (width + 0.01f) * deck->feature_m + minf(over, 10) * 10;
    glow.key = shade_map_light(&lighting->shade, at_m, place.height_m, blur_m);
    if (view->is_fog) {
        /* Light soaks sideways into the shadows on it. */
        glow.key = mix(
            glow.key, shade_map_light(&lighting->shade, at_m, place.height_m, blur_m + DECK_SOAK_M),
            0.3f);
        glow.key *= cloud_shade_aloft(&lighting->clouds, at_m, place.height_m);
    }
    if (glow.key <= 0) {
        return glow;
    }
    const float depth = deck_depth_to_key(view, at_m, here, width);
    const float rise = maxf(vec3_dot(place.up, lighting->key.toward), 0);
    const float faded = math_exp(-0.3f * minf(depth, 100));
    const float often =
        phase.often * faded * mix(mix(0.3f, 1.2f, open), mix(0.1f, 0.72f, rise), deck->sheet);
    const float diffused = mix(0.36f * mix(0.25f, 1.1f, open) / fmaf(depth, 0.06f, 1),
                               rise * through * (1 - 0.55f * through * through), deck->sheet);
    /* Light turns often only where there is enough cloud. */
    const float bulk = 0.3f * deck->extinction / deck->per_thickness;
    glow.key *= phase.once * faded * faded + (often + diffused) * bulk / ((bulk + 0.6f) * MATH_PI);
    return glow;
}

/* The luminance of some such glow near a place, for an eye that looks along `direction`. */
INLINE Vec3 deck_luminance(const DeckView *view, DeckGlow glow, Vec3 at_m, Vec3 direction) {
    const Lighting *lighting = view->lighting;
    const Place place = lighting_place(lighting, at_m);
    const Vec3 key = lighting_key_clear(lighting, place);
    /* What is seen of a heap faces the eye as much as it faces up. */
    const Vec3 facing = vec3_unit(vec3_step(place.up, direction, 0.9f * (view->deck->sheet - 1)));
    const Vec3 clear = lighting_sky_clear(lighting, place, facing);
    const Vec3 sky =
        view->is_fog ? cloud_shade_sky_aloft(&lighting->clouds, clear, place.height_m) : clear;
    const float rise = maxf(vec3_dot(place.up, lighting->key.toward), 0);
    /* The ground is seen through haze, and other clouds stand round it. */
    const Vec3 ground =
        vec3_step(vec3_mul(lighting->air.model.ground_albedo, vec3_step(sky, key, rise / MATH_PI)),
                  sky, 0.25f);
    return vec3_step(vec3_step(vec3_scale(key, glow.key), sky, glow.sky), ground, glow.ground);
}
