/* Lays trails on a print, behind what the film's depths say is nearer. */
#pragma once
#include "device/kernel.h"
#include "draw/shapes_kernel.h"

/* A short straight piece of a trail. */
typedef struct {
    Dash dash;
    float depths[2], opacities[2]; /* at its ends */
    float width;
    uint32_t color; /* 0xRRGGBB */
} Stitch;

/* Each pixel keeps its least claim: how clear the strongest stitch leaves it, and then that colour.
 * So a trail's joints do not show, and no order matters. */
#define STITCH_NO_CLAIM 0xffffffffu

/* One item is one stitch. */
typedef struct {
    uint64_t *claims;
    const Stitch *stitches;
    const float *depths;
    int width, height, depth_width, depth_height;
    int is_sharp;
} stitch_claim_args;

/* One item is one pixel. */
typedef struct {
    Vec3 *pixels;
    const uint64_t *claims;
} stitch_lay_args;

extern const Kernel stitch_claim, stitch_lay;
