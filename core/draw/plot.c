/* Lays a plot's lines and letters around its field. */
#include "draw/plot.h"

#include "base/memory.h"
#include "draw/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { EDGE_TICKS = 8, TICK_PIXELS = 5, MOST_POWER = 60 };

/* In pixels. */
static const float ARROW_HEAD = 4.5f;
static const float CROSS_REACH = 5;

void power_append(char *text, size_t size, int power) {
    static const char *const RAISED[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const int digits = abs(power);
    text_append(text, size, "10%s%s%s", power < 0 ? "⁻" : "",
                digits >= 10 ? RAISED[digits / 10] : "", RAISED[digits % 10]);
}

Magnitude magnitude_of(double largest, const char *unit) {
    Magnitude magnitude = {.factor = 1};
    int power = 0;
    if (largest >= 1e5 || (largest > 0 && largest < 0.1)) {
        for (; largest * magnitude.factor >= 1000 && power < MOST_POWER; power += 3) {
            magnitude.factor /= 1000;
        }
        for (; largest * magnitude.factor < 1 && power > -MOST_POWER; power -= 3) {
            magnitude.factor *= 1000;
        }
        text_append(magnitude.unit, sizeof magnitude.unit, "%s", *unit ? "" : "× ");
        power_append(magnitude.unit, sizeof magnitude.unit, power);
        text_append(magnitude.unit, sizeof magnitude.unit, "%s", *unit ? " " : "");
    }
    text_append(magnitude.unit, sizeof magnitude.unit, "%s", unit);
    return magnitude;
}

PlotEdge plot_edge_of(const char *name, double low, double high, const char *unit) {
    const Magnitude magnitude = magnitude_of(fabs(low) > fabs(high) ? fabs(low) : fabs(high), unit);
    PlotEdge edge = {.axis = {(float)(low * magnitude.factor), (float)(high * magnitude.factor)}};
    text_append(edge.label, sizeof edge.label, "%s (%s)", name, magnitude.unit);
    if (edge.axis.low < edge.axis.high) {
        edge.tick_count = axis_ticks(edge.axis, EDGE_TICKS, edge.ticks);
    }
    return edge;
}

/* 1, 2 and 5 in each decade. */
static void decades_level(Shading *shading) {
    static const double TIMES[] = {2, 2.5, 2};
    double level = (double)shading->axis.low * TIMES[0];
    while (level < 0.99 * (double)shading->axis.high && shading->level_count < PLOT_MOST_LEVELS) {
        shading->levels[shading->level_count++] = (float)level;
        level *= TIMES[shading->level_count % 3];
    }
}

/* At the closest ticks, or twice as close if those are few. The ends of the axis get none. */
static void steps_level(Shading *shading) {
    const Axis axis = shading->axis;
    Tick ticks[AXIS_MOST_TICKS];
    const int count = axis_ticks(axis, AXIS_MOST_TICKS, ticks);
    const int parts = count < AXIS_MOST_TICKS - 2 ? 2 : 1;
    for (int k = -parts; k <= count * parts && count > 1; k++) {
        const float level =
            mix(ticks[0].value, ticks[count - 1].value, (float)k / (float)(parts * (count - 1)));
        if (fabsf(axis_share(axis, level) - 0.5f) < 0.49f) {
            shading->levels[shading->level_count++] = level;
        }
    }
}

Shading shading_around(double low, double high, double factor, bool is_logarithmic,
                       ScaleName scale) {
    Shading shading = {
        .factor = factor,
        .axis = axis_around((float)(low * factor), (float)(high * factor), is_logarithmic),
        .scale = color_scale_named(scale)};
    (is_logarithmic ? decades_level : steps_level)(&shading);
    return shading;
}

void plot_field(const Plot *plot, const Shading *shading, PlotField field) {
    const int width = (int)plot->rect.width;
    const int height = (int)plot->rect.height;
    RUN_GRID(plot->device, plot_paint, width, height,
             .part = {plot->print, (int)plot->rect.left, (int)plot->rect.top}, .width = width,
             .height = height, .shading = *shading, .field = field);
}

static void rule_draw(const Plot *plot, Rect rect) {
    draw_box(plot->device, plot->print, rect, 0, ink_of_hex(PLOT_INK));
}

static void label_draw(const Plot *plot, const char *text, Dot at, float align) {
    draw_text(plot->device, plot->print, text, at, plot->rect.width,
              (Lettering){PLOT_LETTER_SIZE, ink_of_hex(PLOT_INK), .align = align});
}

void plot_frame(const Plot *plot, const char *title) {
    const float size = PLOT_LETTER_SIZE;
    const Rect rim = {plot->rect.left - 1, plot->rect.top - 1, plot->rect.width + 1,
                      plot->rect.height + 1};
    const float bottom = rim.top + rim.height;
    rule_draw(plot, (Rect){rim.left, rim.top, rim.width, 1});
    rule_draw(plot, (Rect){rim.left, bottom, rim.width + 1, 1});
    rule_draw(plot, (Rect){rim.left, rim.top, 1, rim.height});
    rule_draw(plot, (Rect){rim.left + rim.width, rim.top, 1, rim.height});
    for (int i = 0; i < plot->across.tick_count; i++) {
        const Tick *tick = &plot->across.ticks[i];
        const float x =
            rim.left + floorf(axis_share(plot->across.axis, tick->value) * rim.width + 0.5f);
        rule_draw(plot, (Rect){x, bottom + 1, 1, TICK_PIXELS});
        label_draw(plot, tick->label, (Dot){x + 0.5f, bottom + 2 * size}, 0.5f);
    }
    for (int i = 0; i < plot->up.tick_count; i++) {
        const Tick *tick = &plot->up.ticks[i];
        const float y = bottom - floorf(axis_share(plot->up.axis, tick->value) * rim.height + 0.5f);
        rule_draw(plot, (Rect){rim.left - TICK_PIXELS, y, TICK_PIXELS, 1});
        label_draw(plot, tick->label, (Dot){rim.left - size, y + size / 2}, 1);
    }
    const float middle = rim.left + rim.width / 2;
    const float above = rim.top - 1.4f * size;
    label_draw(plot, plot->across.label, (Dot){middle, bottom + 4 * size}, 0.5f);
    label_draw(plot, plot->up.label, (Dot){rim.left - 4 * size, above}, 0);
    draw_text(plot->device, plot->print, title, (Dot){middle, above}, 0.75f * rim.width,
              (Lettering){size + 2, ink_of_hex(PLOT_INK), .is_bold = true, .align = 0.5f});
}

static Dot plot_place(const Plot *plot, Dot at) {
    return (Dot){plot->rect.left + at.x * plot->rect.width,
                 plot->rect.top + (1 - at.y) * plot->rect.height};
}

/* Dark on a pale halo, so that it shows on any colour. */
static void mark_draw(const Plot *plot, Strokes *strokes, float halo_opacity) {
    Strokes halo = *strokes;
    halo.width += 2;
    halo.ink = (Ink){vec3_all(1), halo_opacity};
    strokes->ink = ink_of_hex(PLOT_INK);
    draw_strokes(plot->device, plot->print, &halo);
    draw_strokes(plot->device, plot->print, strokes);
}

void plot_arrow(const Plot *plot, Dot at, Dot toward) {
    const Dot middle = plot_place(plot, at);
    const float length = length2(toward.x, toward.y);
    if (length < ARROW_HEAD) {
        return;
    }
    const Dot tip = {middle.x + toward.x / 2, middle.y - toward.y / 2};
    const Dot back = {-toward.x * ARROW_HEAD / length, toward.y * ARROW_HEAD / length};
    Strokes strokes = {
        .dashes = {{{middle.x - toward.x / 2, middle.y + toward.y / 2}, tip},
                   {{tip.x + back.x + back.y / 2, tip.y + back.y - back.x / 2}, tip},
                   {{tip.x + back.x - back.y / 2, tip.y + back.y + back.x / 2}, tip}},
        .count = 3,
        .width = 1.2f};
    mark_draw(plot, &strokes, 0.35f);
}

void plot_cross(const Plot *plot, Dot at) {
    const Dot middle = plot_place(plot, at);
    Strokes strokes = {
        .dashes = {{{middle.x - CROSS_REACH, middle.y}, {middle.x + CROSS_REACH, middle.y}},
                   {{middle.x, middle.y - CROSS_REACH}, {middle.x, middle.y + CROSS_REACH}}},
        .count = 2,
        .width = 1.6f};
    mark_draw(plot, &strokes, 0.85f);
}

void plot_key(const Plot *plot, const Shading *shading, const char *title, const char *unit,
              Dot corner, float width) {
    Legend legend = {.has_scale = true, .scale = shading->scale, .axis = shading->axis};
    snprintf(legend.title, sizeof legend.title, "%s", title);
    snprintf(legend.unit, sizeof legend.unit, "%s", unit);
    const Rect bar =
        draw_legend_bare(plot->device, plot->print, &legend, corner, width, PLOT_LETTER_SIZE);
    for (int k = 0; k < shading->level_count; k++) {
        const float share = axis_share(shading->axis, shading->levels[k]);
        draw_box(plot->device, plot->print,
                 (Rect){bar.left + floorf(share * (bar.width - 1) + 0.5f), bar.top, 1, bar.height},
                 0, (Ink){color_of_hex(PLOT_INK), 0.55f});
    }
}
