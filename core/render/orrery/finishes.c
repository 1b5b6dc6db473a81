/* Paints the finishes. Every length is in panels, and all is chosen by eye. */
#include "render/orrery/finishes.h"

#include "base/memory.h"
#include "draw/color.h"
#include "math/noise.h"
#include "render/light.h"

static const float TEXEL = (float)FINISH_PANELS / FINISH_SIDE;
static const float GREY_WITHIN = 0.12f; /* of its lightness */

/* How much of a texel lies where that distance is under 0. */
static float inside(float distance) {
    return saturate(0.5f - distance / TEXEL);
}

/* To the nearest of `often` lines a panel. */
static float line_distance(float at, float often) {
    return fabsf(at * often - floorf(at * often + 0.5f)) / often;
}

static float box_distance(float x, float y, float half_x, float half_y) {
    return maxf(fabsf(x) - half_x, fabsf(y) - half_y);
}

static float cell_chance(uint32_t seed, float x, float y) {
    return hash_unit(hash2(seed, floor_to_int(x), floor_to_int(y)));
}

static float mottle(uint32_t seed, float x, float y, int often_x, int often_y) {
    return noise_periodic(seed, x * (float)often_x, y * (float)often_y, FINISH_PANELS * often_x,
                          FINISH_PANELS * often_y);
}

/* A hatch, a vent, a placard or a port, on a few of the panels; from the panel's middle. */
static float fitting(int panel, float x, float y) {
    switch (panel) {
    case 1: {
        const float edge = box_distance(x, y, 0.3f, 0.22f);
        const float handle = box_distance(x - 0.19f, y, 0.014f, 0.07f);
        return (1 - 0.3f * inside(edge)) * (1 - 0.8f * inside(fabsf(edge) - 0.008f)) *
               (1 - 0.75f * inside(handle));
    }
    case 7:
        return 1 - inside(box_distance(x + 0.12f, y - 0.2f, 0.22f, 0.125f)) *
                       (0.25f + 0.62f * inside(line_distance(y, 20) - 0.013f));
    case 8: {
        const float letter = cell_chance(3, 22 * x, 10 * y + 0.5f) < 0.75f ? 1 : 0;
        return 1 - 0.75f * letter * inside(box_distance(x + 0.14f, y + 0.25f, 0.225f, 0.09f)) *
                       inside(line_distance(y, 10) - 0.022f);
    }
    case 14: {
        const float apart = length2(fabsf(x - 0.08f) - 0.15f, y + 0.15f);
        return (1 - 0.5f * inside(fabsf(apart - 0.085f) - 0.007f)) *
               (1 - 0.8f * inside(apart - 0.04f));
    }
    default:
        return 1;
    }
}

static float painted(float x, float y) {
    const float seam = minf(line_distance(x, 1), line_distance(y, 1));
    const float rivet = minf(length2(line_distance(x, 1) - 0.045f, line_distance(y + 0.0625f, 8)),
                             length2(line_distance(y, 1) - 0.045f, line_distance(x + 0.0625f, 8)));
    const float tone = cell_chance(11, x, y);
    const float stain = 0.09f * mottle(1, x, y, 2, 1) + 0.05f * mottle(2, x, y, 14, 2);
    const int panel = floor_to_int(y) * FINISH_PANELS + floor_to_int(x);
    return (0.95f - 0.42f * tone * tone * tone + stain) * (1 - 0.8f * inside(seam - 0.01f)) *
           (1 - 0.18f * smoothstep(0.08f, 0, seam)) * (1 - 0.55f * inside(rivet - 0.009f)) *
           fitting(panel, x - floorf(x) - 0.5f, y - floorf(y) - 0.5f);
}

/* Brushed plates between ribs. */
static float brushed(float x, float y) {
    const float grain = 0.07f * mottle(4, x, y, 1, 40) + 0.08f * mottle(5, x, y, 1, 1);
    const float rib = line_distance(y, 1);
    return (0.86f - 0.35f * cell_chance(6, x, y) + grain) * (1 - 0.6f * inside(rib - 0.008f)) *
           (1 + 0.12f * inside(fabsf(rib - 0.035f) - 0.025f)) *
           (1 - 0.35f * inside(line_distance(x, 1) - 0.004f));
}

/* Blankets, taped at their edges. The creases are the rasteriser's. */
static float blanketed(float x, float y) {
    const float tape = minf(line_distance(x, 0.5f), line_distance(y, 1));
    return (0.9f - 0.16f * cell_chance(7, 0.5f * x, y) + 0.12f * mottle(8, x, y, 5, 3)) *
           (1 - 0.25f * inside(tape - 0.025f)) * (1 - 0.4f * inside(tape - 0.005f));
}

/* Cells with cropped corners and two wires each, on a pale backing. */
static float celled(float x, float y) {
    const float across = line_distance(x, 4);
    const float down = line_distance(y, 4);
    const float gap = minf(minf(across, down) - 0.004f, 0.7f * (across + down - 0.028f));
    const float margin = minf(line_distance(x, 1), line_distance(y, 1)) - 0.012f;
    const float wire = inside(line_distance(x + 0.0625f, 8) - 0.001f);
    const float cell = 0.085f + 0.035f * cell_chance(9, 4 * x, 4 * y) +
                       0.03f * cell_chance(10, x, y) + 0.08f * wire;
    return mix(cell, 1, maxf(0.45f * inside(gap), inside(margin)));
}

/* Pipes under a white face, in leaves with dark hinges. */
static float striped(float x, float y) {
    const float pipe = line_distance(x + 0.1f, 5);
    return (0.98f - 0.07f * cell_chance(12, x, y)) * (1 - 0.55f * inside(pipe - 0.022f)) *
           (1 - 0.9f * inside(line_distance(y, 0.5f) - 0.035f));
}

const FinishLook FINISH_LOOKS[FINISH_COUNT] = {
    [FINISH_PAINT] = {.gloss = 0.35f, .own = {1, 1, 1}, .gain = 1.05f, .pattern = painted},
    [FINISH_METAL] = {.gloss = 0.35f,
                      .metal = 0.8f,
                      .own = {0.56f, 0.58f, 0.62f},
                      .gain = 1.1f,
                      .pattern = brushed},
    [FINISH_FOIL] = {.gloss = 0.4f,
                     .metal = 1,
                     .crinkle = 0.22f,
                     .own = {1.2f, 0.68f, 0.16f},
                     .gain = 1.1f,
                     .pattern = blanketed},
    [FINISH_SOLAR] = {.gloss = 0.62f,
                      .metal = 0.15f,
                      .own = {0.02f, 0.032f, 0.085f},
                      .gain = 7,
                      .is_framed = true,
                      .pattern = celled},
    [FINISH_RADIATOR] = {
        .gloss = 0.2f, .own = {1, 1, 1}, .gain = 1.1f, .is_framed = true, .pattern = striped}};

uint8_t *finish_texels(PartFinish finish) {
    uint8_t *texels = memory_new((size_t)FINISH_SIDE * FINISH_SIDE, 4);
    uint8_t *texel = texels;
    for (int y = 0; y < FINISH_SIDE; y++) {
        for (int x = 0; x < FINISH_SIDE; x++, texel += 4) {
            const float light =
                FINISH_LOOKS[finish].pattern(((float)x + 0.5f) * TEXEL, ((float)y + 0.5f) * TEXEL);
            texel[0] = texel[1] = texel[2] =
                (uint8_t)floor_to_int(255 * srgb_of_linear(light) + 0.5f);
            texel[3] = 255;
        }
    }
    return texels;
}

Vec3 finish_color(const ShipPart *part) {
    const FinishLook *look = &FINISH_LOOKS[part->finish];
    const Vec3 color = vec3_from(part->color);
    const float light = luminance_of(color);
    const bool is_grey = vec3_length(vec3_sub(color, vec3_all(light))) < GREY_WITHIN * light;
    return vec3_scale(is_grey ? vec3_mul(color, look->own) : color, look->gain);
}
