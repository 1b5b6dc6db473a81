/* As in shapes_kernel.c, a shape covers a pixel by 1/2 less the distance to its edge. */
#include "render/diagram/sketch.h"

#include "base/memory.h"
#include "math/elementary.h"

#include <stdlib.h>
#include <string.h>

enum { GRID_INK = 0xeef0f3 };

/* The ink of a line's rarest part, and the passes that earn all of it, in means. */
static const float FAINTEST = 0.3f, FULL_PASSES = 1.3f;

/* The optical depth of one speck where they are few, and of the usual crowd where they are many. */
static const float SPECK_DEPTH = 1.4f;

/* Below 1, so that the lone ones round a dense core still show. */
static const float SPECK_GAMMA = 0.6f;

typedef struct {
    int left, top, right, bottom;
} PixelBox;

Sketch sketch_new(int width, int height) {
    const size_t count = (size_t)width * (size_t)height;
    const Sketch sketch = {width,
                           height,
                           memory_new(count, sizeof(Vec3)),
                           memory_new(count, sizeof(SketchMark)),
                           memory_new(count, sizeof(SketchMark)),
                           0};
    for (size_t i = 0; i < count; i++) {
        sketch.pixels[i] = vec3_all(1);
    }
    return sketch;
}

void sketch_free(Sketch *sketch) {
    free(sketch->pixels);
    free(sketch->traced);
    free(sketch->inked);
}

static int pixel_within(float place, int side) {
    return floor_to_int(minf(maxf(place, 0), (float)side));
}

static PixelBox box_around(const Sketch *sketch, Dash dash, float reach) {
    return (PixelBox){pixel_within(minf(dash.from.x, dash.to.x) - reach, sketch->width),
                      pixel_within(minf(dash.from.y, dash.to.y) - reach, sketch->height),
                      pixel_within(maxf(dash.from.x, dash.to.x) + reach + 1, sketch->width),
                      pixel_within(maxf(dash.from.y, dash.to.y) + reach + 1, sketch->height)};
}

static Dot offset_of(int x, int y, Dot from) {
    return (Dot){(float)x + 0.5f - from.x, (float)y + 0.5f - from.y};
}

/* A pixel's passes count the length of line that runs beside it, so that the joints add nothing. */
void sketch_dash(Sketch *sketch, Dash dash, float width) {
    const Dot run = {dash.to.x - dash.from.x, dash.to.y - dash.from.y};
    const float length = maxf(length2(run.x, run.y), 1e-6f);
    const PixelBox box = box_around(sketch, dash, width / 2 + 0.5f);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const Dot at = offset_of(x, y, dash.from);
            const float along = (at.x * run.x + at.y * run.y) / length;
            const float t = saturate(along / length);
            const float cover =
                saturate(0.5f + width / 2 - length2(at.x - t * run.x, at.y - t * run.y));
            const float beside = saturate(along + 0.5f) - saturate(along - length + 0.5f);
            const int i = y * sketch->width + x;
            sketch->traced[i].cover = maxf(sketch->traced[i].cover, cover);
            sketch->traced[i].passes += cover * beside;
            sketch->traced[i].time = cover > 0 ? sketch->time : sketch->traced[i].time;
        }
    }
}

static float disc_cover(int x, int y, Dot at, float radius) {
    const Dot offset = offset_of(x, y, at);
    return saturate(0.5f + radius - length2(offset.x, offset.y));
}

void sketch_speck(Sketch *sketch, Dot at, float radius) {
    const PixelBox box = box_around(sketch, (Dash){at, at}, radius + 0.5f);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const float cover = disc_cover(x, y, at, radius);
            const int i = y * sketch->width + x;
            sketch->traced[i].cover = maxf(sketch->traced[i].cover, cover);
            sketch->traced[i].passes += cover;
        }
    }
}

/* Over the pixels that are touched, each by its cover; or with `is_crowding`, by its passes. */
static float passes_mean(const Sketch *sketch, bool is_crowding) {
    double sum = 0;
    double weights = 0;
    for (int i = 0; i < sketch->width * sketch->height; i++) {
        const double passes = (double)sketch->traced[i].passes;
        const double weight = is_crowding ? sqrt(passes) : 1;
        sum += weight * passes;
        weights += weight * (double)sketch->traced[i].cover;
    }
    return weights > 0 ? maxf((float)(sum / weights), 1) : 1;
}

static void pixel_ink(Sketch *sketch, int i, Vec3 color, float opacity) {
    sketch->pixels[i] = vec3_mix(sketch->pixels[i], color, opacity);
}

static void traces_clear(Sketch *sketch) {
    memset(sketch->traced, 0, (size_t)sketch->width * (size_t)sketch->height * sizeof(SketchMark));
}

void sketch_ink_lines(Sketch *sketch, Vec3 color) {
    const float mean = passes_mean(sketch, false);
    const float faintest = maxf(FAINTEST, 1 / mean);
    for (int i = 0; i < sketch->width * sketch->height; i++) {
        const float cover = sketch->traced[i].cover;
        if (cover > 0) {
            const float often = saturate(sketch->traced[i].passes / (cover * FULL_PASSES * mean));
            const SketchMark own = {.cover = cover * mix(faintest, 1, often),
                                    .time = sketch->traced[i].time};
            SketchMark *top = &sketch->inked[i];
            const bool is_under = own.time < top->time;
            pixel_ink(sketch, i, color, is_under ? own.cover * (1 - top->cover) : own.cover);
            *top = is_under ? *top : own;
        }
    }
    traces_clear(sketch);
}

void sketch_ink_specks(Sketch *sketch, Vec3 color) {
    const float mean = passes_mean(sketch, true);
    for (int i = 0; i < sketch->width * sketch->height; i++) {
        if (sketch->traced[i].cover > 0) {
            const float crowding = sketch->traced[i].passes / (sketch->traced[i].cover * mean);
            pixel_ink(sketch, i, color,
                      1 - math_exp(-SPECK_DEPTH * sketch->traced[i].cover *
                                   math_pow(crowding, SPECK_GAMMA)));
        }
    }
    traces_clear(sketch);
}

void sketch_disc(Sketch *sketch, Dot at, float radius, Ink ink) {
    const PixelBox box = box_around(sketch, (Dash){at, at}, radius + 0.5f);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            pixel_ink(sketch, y * sketch->width + x, ink.color,
                      ink.opacity * disc_cover(x, y, at, radius));
        }
    }
}

static PixelBox box_of(const Sketch *sketch, Rect rect) {
    const Dash across = {{rect.left, rect.top},
                         {rect.left + rect.width - 1, rect.top + rect.height - 1}};
    return box_around(sketch, across, 0);
}

void sketch_fill(Sketch *sketch, Rect rect, Ink ink) {
    const PixelBox box = box_of(sketch, rect);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            pixel_ink(sketch, y * sketch->width + x, ink.color, ink.opacity);
        }
    }
}

float sketch_darkness(const Sketch *sketch, Rect rect) {
    const PixelBox box = box_of(sketch, rect);
    float light = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            light += vec3_dot(sketch->pixels[y * sketch->width + x], vec3_all(1.0f / 3));
        }
    }
    return 1 - light / (rect.width * rect.height);
}

void sketch_paste(const Sketch *sketch, Device *device, Print print, Rect rect) {
    for (ptrdiff_t y = 0; y < sketch->height; y++) {
        device_upload(device, print.pixels + ((int)rect.top + y) * print.width + (int)rect.left,
                      sketch->pixels + y * sketch->width, (size_t)sketch->width * sizeof(Vec3));
    }
}

/* Where plot_frame puts its ticks. */
static float tick_pixel(const PlotEdge *edge, int tick, int side) {
    return floorf(axis_share(edge->axis, edge->ticks[tick].value) * (float)(side + 1) + 0.5f);
}

void sketch_grid(Sketch *sketch, const Plot *plot) {
    const float width = (float)sketch->width;
    const float height = (float)sketch->height;
    for (int i = 0; i < plot->across.tick_count; i++) {
        sketch_fill(sketch, (Rect){tick_pixel(&plot->across, i, sketch->width) - 1, 0, 1, height},
                    ink_of_hex(GRID_INK));
    }
    for (int i = 0; i < plot->up.tick_count; i++) {
        sketch_fill(sketch, (Rect){0, height - tick_pixel(&plot->up, i, sketch->height), width, 1},
                    ink_of_hex(GRID_INK));
    }
}
