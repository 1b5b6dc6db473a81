/* Transmittance is exp(-∫ extinction ds), along a ray of the key light for the shade and along a
 * beam for its mist. deck_light.h has the light that is scattered. */
#include "render/clouds/clouds_kernel.h"

#include "device/dialect.h"
#include "render/clouds/deck_march.h"

enum { SHADE_STEPS_A_LEVEL = 8, SHADOW_STEPS = 10 };

#define SHADE_BLACK 7 /* the optical depth that rounds to no light */

/* So many of a pixel's samples share one march. Surfaces that differ by this share of their
 * distance count as the same. */
enum { SAMPLES_A_MARCH = 8, SAMPLES_AT_AN_EDGE = 3 };
#define SAME_SURFACE 0.002f

#define BLUR_MOST 0.8f
#define BLUR_SPREAD 0.008f /* of a beam from a rough sea */
#define BLUR_SIDES 1.5f    /* the luminance of whole clouds, over that of their undersides */

/* The inverse of cloud_shade_cell. */
KERNEL_INLINE float shade_place(const CloudShade *shade, int cell) {
    const float across = (2 * (float)cell + 1) / (float)shade->side - 1;
    return across / (1 - fabsf(across));
}

KERNEL_INLINE uint8_t shade_byte(float depth) {
    if (depth <= 0 || depth >= SHADE_BLACK) {
        return depth <= 0 ? 255 : 0;
    }
    return (uint8_t)(int)fmaf(math_exp(-depth), 255, 0.5f);
}

/* The ray points to the light, and is followed backwards from the top of the deck. */
RAGGED_KERNEL(cloud_shade_fill, 1000) {
    const CloudShade *shade = &a->shade;
    const Deck *deck = &a->weather.clouds;
    const float across_m2 = 1 / vec3_dot(shade->across, shade->across);
    const float along_m2 = 1 / vec3_dot(shade->along, shade->along);
    const float x = shade_place(shade, c.x);
    const float y = shade_place(shade, c.y);
    const Ray ray = {vec3_step(vec3_scale(shade->across, x * across_m2), shade->along,
                               (y + shade->middle) * along_m2),
                     a->toward};
    const Chord chord = chord_of(a->radius_m, ray);
    const float stretch = 1 + maxf(fabsf(x), fabsf(y));
    const float cell_m = 2 * sqrtf(across_m2) * stretch * stretch / (float)shade->side;

    float depth = 0;
    const Cirrus *cirrus = &a->weather.cirrus;
    if (cirrus->depth > 0) {
        const Vec3 at_m = ray_at(ray, chord_under(chord, cirrus->height_m).far_m);
        depth = CIRRUS_SHADING * cirrus_depth(cirrus, &a->textures, at_m, a->radius_m, cell_m) *
                cirrus_slant(vec3_dot(globe_up(a->radius_m, at_m), a->toward));
    }
    const float width = clampf(0.5f * cell_m * deck->per_feature, 0.01f, 0.1f);
    float at_m = chord_under(chord, deck->top_m).far_m;
    DeckSample last = deck_at(deck, &a->textures, ray_at(ray, at_m), width, true);
    for (int level = CLOUD_SHADE_LEVELS - 1; level >= 0; level--) {
        const float end_m =
            chord_under(chord, shade->base_m + (float)level / shade->levels_a_metre).far_m;
        const float least_m =
            maxf(3 * width * deck->feature_m, (at_m - end_m) / (SHADE_STEPS_A_LEVEL - 1));
        for (int n = 0;
             n < SHADE_STEPS_A_LEVEL && at_m > end_m && deck->extinction > 0 && depth < SHADE_BLACK;
             n++) {
            const float next_m =
                maxf(at_m - least_m - deck_distance_m(deck, fabsf(last.inside), chord.rise), end_m);
            const DeckSample sample = deck_at(deck, &a->textures, ray_at(ray, next_m), width, true);
            depth += deck_density_between(last, sample) * (at_m - next_m) * deck->extinction;
            last = sample;
            at_m = next_m;
        }
        shade->cells[level * shade->side * shade->side + c.i] = shade_byte(depth);
    }
}

/* Steps crowd towards the base, where clouds are widest. The lighting will take off the mean
 * shadow, which this one replaces. */
RAGGED_KERNEL(cloud_shadow, 200) {
    Surface *surface = &a->batch.surfaces[c.i];
    if (surface->object == OBJECT_SKY || surface->unshaded <= 0) {
        return;
    }
    const Deck *deck = &a->weather.clouds;
    const Beam *beam = &a->batch.beams[c.i];
    const Ray ray = {ray_at(beam_ray(beam), surface->distance_m), a->lighting.key.toward};
    const Chord chord = chord_of(a->lighting.radius_m, ray);
    const float near_m = chord.height_m < deck->base_m ? chord_under(chord, deck->base_m).far_m : 0;
    const float span_m = chord_under(chord, deck->top_m).far_m - near_m;
    const float width =
        maxf(2 * beam_width_m(beam, surface->distance_m) * deck->per_feature, 0.04f);
    float depth = 0;
    float last_m = near_m;
    DeckSample last = deck_at(deck, &a->textures, ray_at(ray, near_m), width, true);
    for (int n = 1; n <= SHADOW_STEPS && span_m > 0 && depth < SHADE_BLACK; n++) {
        const float share = (float)n / SHADOW_STEPS;
        const float at_m = fmaf(span_m, share * fmaf(0.6f, share, 0.4f), near_m);
        const DeckSample sample = deck_at(deck, &a->textures, ray_at(ray, at_m), width, true);
        depth += deck_density_between(last, sample) * (at_m - last_m) * deck->extinction;
        last = sample;
        last_m = at_m;
    }
    const float left = maxf(math_exp(-depth) - math_exp(-SHADE_BLACK), 0);
    surface->unshaded *=
        left / cloud_shade_aloft(&a->lighting.clouds, ray.origin_m, chord.height_m);
}

/* The luminance of white that lies level in the key light, over the origin. */
KERNEL_INLINE Vec3 white_at(const Lighting *lighting, float height_m, float least_rise) {
    return vec3_scale(lighting_key_clear(lighting, lighting_place(lighting, vec3(0, 0, height_m))),
                      maxf(lighting->key.toward.z, least_rise) / MATH_PI);
}

SCATTER_KERNEL(cloud_glow_find, 300) {
    const Lighting *lighting = &a->lighting;
    const Weather *weather = &a->weather;
    const Deck *deck = &weather->clouds;
    const Place place = lighting_place(lighting, vec3(0, 0, deck->base_m));
    const Vec3 sky = lighting_sky_clear(lighting, place, place.up);
    const float pressed = maxf(deck->bias, 0.3f) * deck->per_ceiling;
    const float body = pressed / (deck->per_ceiling * length2(pressed, 1));
    const float through = mix(0.4f, cloud_diffused(deck_depth_over(deck, body)), deck->sheet);
    const Vec3 white =
        white_at(lighting, mix(deck->base_m, deck->top_m, 0.5f), 0.15f * (1 - deck->sheet));
    CloudGlow glow;
    glow.underside = vec3_step(vec3_scale(white, through), sky, mix(0.8f, through, deck->sheet));
    glow.high = vec3_scale(white_at(lighting, weather->cirrus.height_m, 0.2f),
                           0.15f * weather->high_cover * minf(weather->cirrus.depth, 1));
    glow.on_fog = vec3_scale(white_at(lighting, weather->fog.top_m, 0), 1 - lighting->clouds.cover);
    glow.clear = luminance_of(sky);
    a->glow[i] = glow;
}

KERNEL_INLINE Care care_of(bool is_mirrored) {
    const Care fine = {160, 0.0025f, 0, 1.3f, 1, 0.34f, false};
    const Care rough = {32, 0.02f, 0.025f, 2.5f, 1.7f, 0.6f, true};
    return is_mirrored ? rough : fine;
}

/* Where a beam first crosses the high layer, or SURFACE_NONE. */
KERNEL_INLINE float cirrus_distance_m(const Cirrus *cirrus, Chord chord) {
    const Stretch under = chord_under(chord, cirrus->height_m);
    if (cirrus->depth <= 0 || under.near_m >= under.far_m || under.far_m <= 0) {
        return SURFACE_NONE;
    }
    return under.near_m > 0 ? under.near_m : under.far_m;
}

KERNEL_INLINE bool mist_serves(const Mist *mist, int sample, float end_m) {
    const float slack_m = SAME_SURFACE * end_m;
    return sample % SAMPLES_A_MARCH > 0 && !(mist->is_edge && sample % SAMPLES_AT_AN_EDGE == 0) &&
           end_m + slack_m >= mist->serves.near_m && end_m - slack_m <= mist->serves.far_m;
}

/* Where the subject leaves off, a beam ends on the plain planet. */
KERNEL_INLINE float beam_end_m(Chord chord, float floor_m, float surface_m) {
    if (surface_m < SURFACE_NONE || chord.rise >= 0) {
        return surface_m;
    }
    const Stretch buried = chord_under(chord, floor_m);
    return buried.near_m < buried.far_m ? maxf(buried.near_m, 0) : SURFACE_NONE;
}

/* Rough water mirrors far more of the sky than one beam sees. The fewer the samples, the more of a
 * wide beam's mist is replaced by the deck's mean, which would otherwise come out as speckle. */
KERNEL_INLINE Mist mist_blurred(const cloud_trace_args *a, Mist mist, const Beam *beam, Chord chord,
                                float end_m) {
    const Deck *deck = &a->weather.clouds;
    const float base_m = chord_under(chord, deck->base_m).far_m;
    if (chord.height_m >= deck->base_m || base_m >= end_m) {
        return mist;
    }
    const float out = base_m * deck->per_feature;
    const float blur = BLUR_MOST * smoothstep(0, BLUR_SPREAD, beam->spread) *
                       saturate(1 - out * out * deck->per_reach2) / sqrtf((float)a->batch.samples);
    /* Low in the sky, clouds stand behind each other. */
    const float hidden = 1 - math_pow(1 - a->lighting.clouds.cover, 0.4f / maxf(chord.rise, 0.12f));
    const float seen = (1 - blur) * (1 - mist.clear);
    const float both = fmaf(blur, hidden, seen);
    if (both > 1e-4f) {
        mist.distance_m = mix(base_m, mist.distance_m, seen / both);
        mist.light = vec3_mix(mist.light,
                              vec3_scale(a->lighting.clouds.glow->underside,
                                         mix(BLUR_SIDES, 1, deck->sheet) * hidden),
                              blur);
        mist.clear = maxf(1 - both, 0);
    }
    return mist;
}

RAGGED_KERNEL(cloud_trace, 700) {
    const Batch *batch = &a->batch;
    Beam beam = batch->beams[c.i];
    if (beam.spread <= 0) {
        return;
    }
    const float skipped_m = globe_approach_m(a->lighting.radius_m, beam_ray(&beam));
    beam.origin_m = ray_at(beam_ray(&beam), skipped_m);
    beam.width_m = beam_width_m(&beam, skipped_m);
    const Chord chord = chord_of(a->lighting.radius_m, beam_ray(&beam));
    const float end_m = beam_end_m(chord, a->lighting.air.model.floor_m,
                                   batch->surfaces[c.i].distance_m - skipped_m);
    if (!batch->mirrored && batch->sample > 0 &&
        mist_serves(&a->mists[c.i], batch->sample, end_m)) {
        return;
    }
    /* Few samples march, so each takes its chance from the whole range. */
    const float turns =
        batch_chance(batch, c.x, c.y) * (float)batch->samples + 0.618f * (float)batch->sample;
    const float chance = turns - floorf(turns);

    Mist mist = mist_none();
    for (int n = 0; n < 2; n++) {
        const bool is_fog = n == 0;
        const DeckView view = {is_fog ? &a->weather.fog : &a->weather.clouds, &a->textures,
                               &a->lighting, is_fog};
        if (view.deck->extinction > 0) {
            const float seen_m = mist.clear > 0 ? end_m : minf(end_m, mist.serves.near_m);
            Mist more = deck_march(&view, &beam, chord, seen_m, care_of(batch->mirrored), chance);
            if (batch->mirrored && !is_fog) {
                more = mist_blurred(a, more, &beam, chord, seen_m);
            }
            more.is_edge = !is_fog && more.clear > 0 && more.clear < 1;
            more.serves.far_m = seen_m < end_m ? SURFACE_NONE : more.serves.far_m;
            mist = mist_join(mist, more);
        }
    }
    const float high_m = cirrus_distance_m(&a->weather.cirrus, chord);
    if (high_m >= end_m) {
        mist.serves.far_m = mist.clear > 0 ? minf(mist.serves.far_m, high_m) : mist.serves.far_m;
    } else if (mist.clear > 0 || high_m < mist.distance_m) {
        Mist more = cirrus_mist(&a->weather.cirrus, &a->textures, &a->lighting, &beam, high_m,
                                batch->mirrored);
        more.serves.near_m = high_m;
        mist = mist_join(mist, more);
    }
    mist.distance_m += skipped_m;
    a->mists[c.i] = mist;
}
