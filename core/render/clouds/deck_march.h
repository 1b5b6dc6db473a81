/* Marches a beam through a deck. Steps are as long as the field says is safe (Hart 1996). Light is
 * costly, so it is found only once for each share of the beam that is stopped, at the middle of
 * that share; and its colours, which change slowly, only once in all. Valid as C and as CUDA. */
#pragma once
#include "render/clouds/deck_light.h"
#include "render/clouds/mist.h"
#include "render/surface.h"

/* A beam with less than this left is stopped. */
#define DECK_OPAQUE 0.02f

/* A share of a beam that is too small to be lit with care, or to be worth another march. */
#define DECK_SLIGHT 0.04f

/* How finely to march. Lengths are in features. */
typedef struct {
    int most_steps;
    float least_step, least_width;
    float blur;     /* times the beam's width */
    float boldness; /* times the safe step */
    float share;    /* of the beam, for each finding of the light */
    bool is_rough;
} Care;

typedef struct {
    Ray ray;
    float width, spread; /* in features, and for each metre */
    float rise, chance;
    Stretch gap;        /* where it is under the base */
    float far_m, end_m; /* where it leaves the deck for good, and where it ends */
    int steps;
    float at_m, least_step_m; /* of the next sample, */
    float last_m;             /* and the last */
    DeckSample last;
    float clear;
    float unlit, unlit_m; /* what has been stopped since the light was found, and times distance */
    float first_m, latest_m; /* where the first and the latest of that were stopped, */
    float latest;            /* and how much the latest was */
    float stopped_m;         /* nothing has been stopped beyond this */
    bool has_left, is_done;
} Passage;

/* It is done at once if the beam misses the deck. `chance` is from 0 to 1. */
INLINE Passage passage_begin(const Deck *deck, const Beam *beam, Chord chord, float end_m,
                             Care care, float chance) {
    const Stretch whole = chord_under(chord, deck->top_m);
    Passage passage = ZEROED;
    passage.ray = beam_ray(beam);
    passage.width = care.blur * beam->width_m * deck->per_feature;
    passage.spread = care.blur * beam->spread * deck->per_feature;
    passage.rise = chord.rise;
    passage.chance = chance;
    passage.gap = chord_under(chord, deck->base_m);
    passage.at_m = maxf(whole.near_m, 0);
    if (passage.gap.near_m <= 0 || passage.gap.near_m >= passage.gap.far_m) {
        passage.at_m = passage.gap.near_m < passage.gap.far_m
                           ? maxf(passage.at_m, passage.gap.far_m)
                           : passage.at_m;
        passage.gap.near_m = passage.gap.far_m = SURFACE_NONE;
    }
    passage.far_m = whole.far_m;
    passage.end_m = minf(end_m, whole.far_m);
    passage.end_m = passage.end_m <= passage.gap.far_m ? minf(passage.end_m, passage.gap.near_m)
                                                       : passage.end_m;
    passage.last_m = passage.at_m;
    passage.clear = 1;
    passage.is_done = passage.at_m >= passage.end_m;
    return passage;
}

INLINE float passage_width(const Passage *passage, Care care, float distance_m) {
    return maxf(fmaf(passage->spread, distance_m, passage->width), care.least_width);
}

/* The beam is stopped about one free path into the part of the step that is inside. */
INLINE void passage_absorb(Passage *passage, const Deck *deck, DeckSample sample) {
    const float step_m = passage->at_m - passage->last_m;
    const float depth = deck_density_between(passage->last, sample) * step_m * deck->extinction;
    if (depth < 1e-5f) {
        return;
    }
    /* With both ends outside, that part is taken to be the middle. */
    float before_m = 0.4f * step_m;
    float within_m = 0.2f * step_m;
    if (maxf(passage->last.inside, sample.inside) > 0) {
        const float per_change_m = step_m / (fabsf(passage->last.inside) + fabsf(sample.inside));
        before_m = maxf(-passage->last.inside, 0) * per_change_m;
        within_m = step_m - before_m - maxf(-sample.inside, 0) * per_change_m;
    }
    const float clear = maxf(passage->clear * math_exp(-minf(depth, 10)), DECK_OPAQUE);
    passage->latest = passage->clear - clear;
    passage->latest_m = passage->last_m + before_m + within_m / length2(depth, 2);
    passage->first_m = passage->unlit > 0 ? passage->first_m : passage->latest_m;
    passage->unlit += passage->latest;
    passage->unlit_m += passage->latest * passage->latest_m;
    passage->clear = clear;
    passage->stopped_m = passage->at_m;
}

/* Chooses the next sample's place. */
INLINE void passage_stride(Passage *passage, const Deck *deck, Care care, float width) {
    if (passage->at_m >= passage->gap.near_m) {
        passage->at_m = passage->last_m = passage->gap.far_m;
        passage->gap.near_m = SURFACE_NONE;
        return;
    }
    const DeckSample *sample = &passage->last;
    const float climb = fmaf(2 * deck->half_curvature, passage->at_m, passage->rise);
    /* Far from a cloud, the weather may yet be steep on the way to it. */
    const float away = -sample->inside / fmaf(-sample->inside, 0.5f, 1);
    const float within = maxf(sample->inside - sample->skin,
                              minf(0.25f * sample->skin, 0.008f + 0.8f * sample->inside));
    float step_m = deck_distance_m(deck, sample->inside > 0 ? within : away, climb);
    if (sample->inside > 0) {
        /* A step may stop only so much of the whole beam. */
        const float density = clampf(sample->inside / sample->skin, 1e-3f, 1);
        step_m = minf(step_m, 0.3f * care.share / (deck->extinction * density * passage->clear));
    }
    /* The least step grows as the steps run out, so that they always reach the far side. */
    const float spent = (float)passage->steps / (float)care.most_steps;
    const float hurry = (spent * spent) * (spent * spent);
    passage->least_step_m =
        fmaf(0.15f * hurry * hurry, passage->far_m - passage->at_m,
             fmaf(1.8f, minf(width, 0.05f * care.blur), care.least_step) * deck->feature_m);
    step_m = fmaf(care.boldness, step_m, passage->least_step_m) *
             (passage->steps == 1 ? passage->chance : 1);
    passage->at_m = minf(passage->at_m + step_m, minf(passage->end_m, passage->gap.near_m));
}

/* Goes on until a share is unlit, or the beam leaves a cloud with any unlit, or it is done. */
INLINE void passage_on(Passage *passage, const DeckView *view, Care care) {
    const Deck *deck = view->deck;

    while (!passage->is_done && passage->unlit <= care.share &&
           !(passage->has_left && passage->unlit > 0)) {
        const float width = passage_width(passage, care, passage->at_m);
        const DeckSample sample =
            deck_at(deck, view->textures, ray_at(passage->ray, passage->at_m), width, true);
        const float step_m = passage->at_m - passage->last_m;
        passage->is_done = ++passage->steps == care.most_steps;
        /* A long step that ends inside has passed detail, and is taken again in parts. */
        if (passage->last.inside < 0 && sample.inside > 0 && step_m > 3 * passage->least_step_m) {
            passage->at_m = fmaf(0.4f, step_m, passage->last_m);
            continue;
        }
        passage_absorb(passage, deck, sample);
        passage->is_done =
            passage->is_done || passage->at_m >= passage->end_m || passage->clear <= DECK_OPAQUE;
        passage->has_left =
            sample.inside < -0.12f * deck->billow || passage->at_m >= passage->gap.near_m;
        passage->last = sample;
        passage->last_m = passage->at_m;
        passage_stride(passage, deck, care, width);
    }
}

/* A part of a beam that is lit as one. */
typedef struct {
    float amount, distance_m, length_m;
} Share;

/* Takes what is unlit, but leaves what exceeds a share: even shares make even light. */
INLINE Share passage_take(Passage *passage, Care care) {
    const bool is_last = passage->is_done || passage->has_left;
    const float excess = is_last || passage->latest > care.share
                             ? 0
                             : clampf(passage->unlit - care.share, 0, passage->latest);
    const float amount = passage->unlit - excess;
    const Share share = {amount, (passage->unlit_m - excess * passage->latest_m) / amount,
                         passage->latest_m - passage->first_m};
    passage->unlit = excess;
    passage->unlit_m = excess * passage->latest_m;
    passage->first_m = passage->latest_m;
    return share;
}

/* The surfaces for which a finished march would have come to nearly the same. */
INLINE Stretch passage_serves(const Passage *passage, const Deck *deck, float end_m) {
    Stretch serves = {passage->stopped_m, SURFACE_NONE};
    if (passage->clear <= DECK_OPAQUE || end_m >= passage->far_m) {
        return serves;
    }
    if (passage->steps == 0 || end_m > passage->end_m) {
        serves.far_m = passage->steps == 0 ? passage->at_m : passage->gap.far_m;
        return serves;
    }
    const float slack_m = maxf(0.25f * DECK_SLIGHT / (deck->extinction * passage->clear),
                               deck_distance_m(deck, -passage->last.inside, 1));
    serves.near_m = minf(end_m - slack_m, passage->stopped_m);
    serves.far_m = end_m + slack_m;
    return serves;
}

/* As far as `end_m`. */
INLINE Mist deck_march(const DeckView *view, const Beam *beam, Chord chord, float end_m, Care care,
                       float chance) {
    Passage passage = passage_begin(view->deck, beam, chord, end_m, care, chance);
    const DropletPhase phase = droplet_phase(vec3_dot(beam->direction, view->lighting->key.toward));
    DeckGlow sum = {0, 0, 0};
    float nearness = 0;
    /* The two loops keep the threads of a GPU together for the light. */
    while (!passage.is_done) {
        passage_on(&passage, view, care);
        if (passage.unlit > 0) {
            const Share share = passage_take(&passage, care);
            const DeckSpot spot = {ray_at(passage.ray, share.distance_m),
                                   passage_width(&passage, care, share.distance_m),
                                   share.length_m * view->deck->per_feature,
                                   care.is_rough || share.amount < DECK_SLIGHT};
            const DeckGlow glow = deck_glow(view, spot, phase);
            sum.key += share.amount * glow.key;
            sum.sky += share.amount * glow.sky;
            sum.ground += share.amount * glow.ground;
            nearness += share.amount * mist_nearness(share.distance_m);
        }
    }
    Mist mist = mist_none();
    mist.serves = passage_serves(&passage, view->deck, end_m);
    if (passage.clear < 1) {
        /* What is left falls to nothing without a jump, since the sun may be behind it. */
        mist.clear = (passage.clear - DECK_OPAQUE) / (1 - DECK_OPAQUE);
        mist.distance_m = mist_distance_m(nearness / (1 - passage.clear));
        mist.light = vec3_scale(
            deck_luminance(view, sum, ray_at(passage.ray, mist.distance_m), beam->direction),
            1 / (1 - DECK_OPAQUE));
    }
    return mist;
}
