/* The light that a point of a deck scatters towards the eye. With τ the optical depth towards the
 * key light, each lux of that gives
 *
 *   phase × e^(-0.6 τ) + (wide phase × e^(-0.3 τ) + diffused) / π.
 *
 * The first term is light that has turned once or only slightly, and makes silver linings. The
 * second has turned a few times, and models the lit side. The third has lost its direction: it
 * soaks into a heap from the lit side, and through a sheet from above. The weights are fitted so
 * that a thick sheet has an albedo of 0.8. Valid as C and as CUDA. */
#pragma once
#include "render/clouds/deck.h"
#include "render/lighting.h"

/* In features. */

#define DECK_FIRST_TAP 0.008f
#define DECK_LAST_TAP 1.8f
#define DECK_TAP_STEP 3.1f
#define DECK_SKY_TAP 0.05f
#define DECK_SOAK_M 350.f

/* What a deck is seen with. */
typedef struct {
    const Deck *deck;
    const Textures *textures;
    const Lighting *lighting;
    bool is_fog; /* which lies in the shadow of the clouds */
} DeckView;

/* A part of a beam. Its width and length are in features. */
typedef struct {
    Vec3 at_m;
    float width, length;
    bool is_rough; /* it is worth few taps */
} DeckSpot;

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

/* Detail that is much shorter than the spot would only be noise. */
INLINE DeckSample deck_tap(const DeckView *view, DeckSpot spot, Vec3 direction, float distance,
                           float width) {
    return deck_at(view->deck, view->textures,
                   vec3_step(spot.at_m, direction, distance * view->deck->feature_m),
                   maxf(maxf(width, spot.width), minf(0.2f * spot.length, 0.012f)), false);
}

/* Taps grow longer and coarser towards the light. */
INLINE float deck_depth_to_key(const DeckView *view, DeckSpot spot, DeckSample here) {
    float depth = 0;
    float near = 0;
    float far =
        maxf(spot.is_rough ? 5 * DECK_FIRST_TAP : DECK_FIRST_TAP, 1.5f * minf(spot.width, 0.1f));
    while (near < DECK_LAST_TAP) {
        const DeckSample there =
            deck_tap(view, spot, view->lighting->key.toward, far, 0.2f * (far - near));
        /* The last tap fades, so that nothing jumps where a wider beam has one fewer. */
        depth += deck_density_between(here, there) * (far - near) *
                 minf(2 - 2 * near / DECK_LAST_TAP, 1);
        if (there.height > 1 || there.height < 0) {
            break;
        }
        here = there;
        near = far;
        far *= spot.is_rough ? 2 * DECK_TAP_STEP : DECK_TAP_STEP;
    }
    return depth * view->deck->feature_m * view->deck->extinction;
}

/* The share of the key light that the subject, and for fog the clouds, let through. */
INLINE float deck_unshaded(const DeckView *view, Place place, float blur_m) {
    const Lighting *lighting = view->lighting;
    const float sharp = shade_map_light(&lighting->shade, place.at_m, place.height_m, blur_m);
    if (!view->is_fog) {
        return sharp;
    }
    /* Light soaks sideways into the shadows on it. */
    const float soft =
        shade_map_light(&lighting->shade, place.at_m, place.height_m, blur_m + DECK_SOAK_M);
    return mix(sharp, soft, 0.3f) *
           cloud_shade_aloft(&lighting->clouds, place.at_m, place.height_m);
}

INLINE DeckGlow deck_glow(const DeckView *view, DeckSpot spot, DropletPhase phase) {
    const Deck *deck = view->deck;
    const Place place = lighting_place(view->lighting, spot.at_m);
    const DeckSample here = deck_tap(view, spot, place.up, 0, 0);
    const float above = spot.is_rough ? here.body - DECK_SKY_TAP
                                      : deck_tap(view, spot, place.up, DECK_SKY_TAP, 0.02f).body;
    const float over = deck_depth_over(deck, here.body);
    const float through = cloud_diffused(over);
    /* Less light gets under an overhang, and into a crease. */
    const float crease = smoothstep(0.5f, -0.9f, here.bulge);
    const float open = (1 - 0.85f * smoothstep(-0.1f, 0.22f, above)) * (1 - 0.7f * crease);
    DeckGlow glow;
    glow.sky = mix(mix(0.2f, 1.1f, open), through * mix(0.6f, 1, open), deck->sheet);
    glow.ground = mix(0.25f, 0.9f, saturate(1 - 4 * here.height)) * (1 - deck->sheet);
    glow.key =
        deck_unshaded(view, place, (spot.width + 0.01f) * deck->feature_m + 10 * minf(over, 10));
    if (glow.key <= 0) {
        return glow;
    }
    /* Fog may be deeper than the taps reach. */
    const float depth = maxf(deck_depth_to_key(view, spot, here), view->is_fog ? 0.7f * over : 0);
    const float faded = math_exp(-0.3f * minf(depth, 100));
    const float often = phase.often * faded;
    /* Near the base of a heap, much of the light escapes downwards. */
    const float in_heap =
        mix(0.5f, 1, smoothstep(0.02f, 0.2f, here.height)) *
        (often * mix(0.3f, 1.2f, open) + 0.36f * mix(0.25f, 1.1f, open) / fmaf(depth, 0.06f, 1));
    const float rise = maxf(vec3_dot(place.up, view->lighting->key.toward), 0);
    const float in_sheet =
        (often * mix(0.1f, 0.72f, rise) + rise * through * (1 - 0.55f * through * through)) *
        mix(1.12f, 0.6f, crease);
    /* Light turns often only where there is enough cloud. */
    const float bulk = 0.3f * deck->extinction / deck->per_thickness;
    glow.key *= phase.once * faded * faded +
                mix(in_heap, in_sheet, deck->sheet) * bulk / ((bulk + 0.6f) * MATH_PI);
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
    const Vec3 sky = view->is_fog
                         ? cloud_shade_sky_aloft(&lighting->clouds, clear, at_m, place.height_m)
                         : clear;
    const float rise = maxf(vec3_dot(place.up, lighting->key.toward), 0);
    /* The ground is seen through haze, and other clouds stand round it. */
    const Vec3 ground =
        vec3_step(vec3_mul(lighting->air.model.ground_albedo, vec3_step(sky, key, rise / MATH_PI)),
                  sky, 0.25f);
    return vec3_step(vec3_step(vec3_scale(key, glow.key), sky, glow.sky), ground, glow.ground);
}
