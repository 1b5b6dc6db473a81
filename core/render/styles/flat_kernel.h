/* The style pixel, and the broad beams that it shares with retro. */
#pragma once
#include "device/kernel.h"
#include "render/styles/easel.h"
#include "render/styles/mask_rule.h"

/* In these, one item is one beam of the batch. */
typedef struct {
    Beam *beams;
    float factor;
} flat_broaden_args;

/* A pigment's tones run from its outline to its rim. The sky's run from the top down. */
enum { TONE_OUTLINE, TONE_DEEP, TONE_SHADOW, TONE_MIDDLE, TONE_LIT, TONE_RIM, TONES };

/* Land takes the nearest of the first ones, of which a scene may use all. */
enum { USUAL_PIGMENTS = 9, LAND_PIGMENTS = 16, PIGMENT_SHALLOWS = LAND_PIGMENTS, PIGMENT_SEA };
enum { PIGMENT_FAR = PIGMENT_SEA + 1, PIGMENT_FARTHEST, PIGMENT_SKY, PIGMENT_CLOUD, PIGMENTS };

/* Leaves each pixel's pigment and tone in the film, as pigment × TONES + tone in its red. */
typedef struct {
    Easel easel;
    Vec3 matches[PIGMENT_SEA + 1]; /* the albedo that each stands for, in Oklab */
    int land_pigments;
    float clouds;
} pixel_sort_args;

/* Turns a copy of those into colours. One item is one pixel of the film. */
typedef struct {
    Film film;
    const Vec3 *sorted;
    Hop sunward;
    Vec3 colors[PIGMENTS][TONES]; /* linear */
} pixel_paint_args;

extern const Kernel flat_broaden, pixel_sort, pixel_paint;
