/* Marches a beam through a deck. Steps are as long as the field says is safe (Hart 1996). Light is
 * costly, so it is found only once for each share of the beam that is stopped, at the middle of
 * that share; and its colours, which change slowly, only once in all. Valid as C and as CUDA. */
#pragma once
#include "render/clouds/deck_light.h"
#include "render/clouds/mist.h"
#include "render/surface.h"

/* A beam with less than this left is stopped. */
#define DECK_OPAQUE 0.015f

/* How finely to march. */
typedef struct {
    int most_steps;
    float least_step;  /* in features */
    float least_width; /* the same */
    float share;       /* of the beam, for each finding of the light */
} Care;

/* Sums, weighted by how much of the beam was stopped. */
typedef struct {
    float unlit, unlit_m; /* since the light was last found, and times distance */
    DeckGlow glow;
    float nearness;
} DeckSums;

/* The part of a beam that is under the deck's top, and the gap in that which is under its base. */
typedef struct {
    Stretch whole, gap;
} DeckCrossing;

INLINE DeckCrossing deck_crossing(const Deck *deck, Chord chord) {
    DeckCrossing crossing = {chord_under(chord, deck->top_m), chord_under(chord, deck->base_m)};
    crossing.whole.near_m = maxf(crossing.whole.near_m, 0);
    if (crossing.gap.near_m >= crossing.gap.far_m || crossing.gap.far_m <= 0) {
        crossing.gap.near_m = crossing.gap.far_m = SURFACE_NONE;
    } else if (crossing.gap.near_m <= 0) {
        crossing.whole.near_m = crossing.gap.far_m;
        crossing.gap.near_m = crossing.gap.far_m = SURFACE_NONE;
    }
    return crossing;
}

INLINE void deck_sums_light(DeckSums *sums, const DeckView *view, const Beam *beam, Care care,
                            DropletPhase phase) {
    const float distance_m = sums->unlit_m / sums->unlit;
    const float width = beam_width_m(beam, distance_m) * view->deck->per_feature;
    const DeckGlow glow =
        deck_glow(view, ray_at(beam_ray(beam), distance_m), maxf(width, care.least_width), phase);
    sums->glow.key += sums->unlit * glow.key;
    sums->glow.sky += sums->unlit * glow.sky;
    sums->glow.ground += sums->unlit * glow.ground;
    sums->nearness += sums->unlit * mist_nearness(distance_m);
    sums->unlit = sums->unlit_m = 0;
}

/* How far to go from a sample, with `clear` of the beam left. */
INLINE float deck_stride_m(const Deck *deck, DeckSample sample, float climb, float clear) {
    if (sample.inside <= 0) {
        return deck_distance_m(deck, -sample.inside, climb);
    }
    /* Within, a step may stop only so much of the whole beam. */
    return minf(
        deck_distance_m(deck, maxf(sample.inside - sample.skin, 0.25f * sample.skin), climb),
        0.15f / (deck->extinction * clear));
}

/* As far as `end_m`. `chance` is from 0 to 1. */
INLINE Mist deck_march(const DeckView *view, const Beam *beam, Chord chord, float end_m, Care care,
                       float chance) {
    const Deck *deck = view->deck;
    const Ray ray = beam_ray(beam);
    DeckCrossing crossing = deck_crossing(deck, chord);
    end_m = minf(end_m, crossing.whole.far_m);
    if (crossing.whole.near_m >= end_m) {
        return mist_none();
    }
    const DropletPhase phase = droplet_phase(vec3_dot(ray.direction, view->lighting->key.toward));
    DeckSums sums = ZEROED;
    DeckSample last = ZEROED;
    float clear = 1;
    float at_m = crossing.whole.near_m;
    float last_m = at_m;
    float step_m = 0;
    float least_m = 0;
    float share = care.share * (0.5f + chance);
    for (int n = 0;; n++) {
        const float width = maxf(beam_width_m(beam, at_m) * deck->per_feature, care.least_width);
        const DeckSample sample = deck_at(deck, view->textures, ray_at(ray, at_m), width, true);
        /* A long step that ends inside has passed detail, and is taken again by halves. */
        if (last.inside < 0 && sample.inside > 0 && step_m > 3 * least_m && n < care.most_steps) {
            step_m *= 0.4f;
            at_m = last_m + step_m;
            continue;
        }
        const float depth = deck_density_between(last, sample) * step_m * deck->extinction;
        if (depth > 1e-5f) {
            /* It is stopped about one free path into the part of the step that is inside. */
            const float span = fabsf(last.inside) + fabsf(sample.inside);
            const float before_m = step_m * maxf(-last.inside, 0) / span;
            const float within_m = step_m - before_m - step_m * maxf(-sample.inside, 0) / span;
            const float stopped = minf(clear * (1 - math_exp(-depth)), clear - DECK_OPAQUE);
            sums.unlit += stopped;
            sums.unlit_m += stopped * (last_m + before_m + within_m / sqrtf(fmaf(depth, depth, 4)));
            clear -= stopped;
        }
        const bool is_done = at_m >= end_m || clear <= 1.001f * DECK_OPAQUE || n == care.most_steps;
        const bool has_left = sample.inside < -0.05f || at_m >= crossing.gap.near_m;
        if (sums.unlit > share || (sums.unlit > 0 && (is_done || has_left))) {
            deck_sums_light(&sums, view, beam, care, phase);
            share = care.share;
        }
        if (is_done) {
            break;
        }
        last = sample;
        last_m = at_m;
        if (at_m >= crossing.gap.near_m) {
            at_m = crossing.gap.far_m;
            crossing.gap.near_m = SURFACE_NONE;
            step_m = 0;
            if (at_m >= end_m) {
                end_m = at_m = crossing.whole.near_m;
            }
            continue;
        }
        /* The least step grows as the steps run out, so that they always reach the far side. */
        const float spent = (float)(n + 1) / (float)care.most_steps;
        const float hurry = (spent * spent) * (spent * spent);
        least_m = fmaf(0.1f * hurry * hurry, crossing.whole.far_m - at_m,
                       fmaf(1.8f, minf(width, 0.05f), care.least_step) * deck->feature_m);
        const float climb = fmaf(2 * deck->half_curvature, at_m, chord.rise);
        step_m = (deck_stride_m(deck, sample, climb, clear) + least_m) * (n == 0 ? chance : 1);
        const float next_m = minf(at_m + step_m, minf(end_m, crossing.gap.near_m));
        step_m = next_m - at_m;
        at_m = next_m;
    }
    Mist mist = mist_none();
    if (clear < 1 && sums.nearness > 0) {
        mist.distance_m = mist_distance_m(sums.nearness / (1 - clear));
        mist.clear = clear <= 1.001f * DECK_OPAQUE ? 0 : (clear - DECK_OPAQUE) / (1 - DECK_OPAQUE);
        mist.light =
            vec3_scale(deck_luminance(view, sums.glow, ray_at(ray, mist.distance_m), ray.direction),
                       1 / (1 - DECK_OPAQUE));
    }
    return mist;
}
