/* Sets glyphs side by side, with their baselines and the tops of their letters on whole pixels. */
#include "draw/text.h"

#include "draw/font.h"
#include "draw/pixel_text.h"

#include <string.h>

/* In sizes. */
static const float STROKE = 0.115f;
static const float BOLD_STROKE = 0.16f;
static const float GAP = 0.15f;

static const char DOTS[] = "...";

/* All in pixels. */
typedef struct {
    float stroke, gap;
    float unit; /* of the font */
    float x_height;
} Metrics;

static Metrics metrics_of(Lettering lettering) {
    const float size = lettering.size;
    const float wanted = size * (lettering.is_bold ? BOLD_STROKE : STROKE);
    const float stroke = maxf(wanted, minf(0.2f * size, 1));
    const float unit = (size - stroke) / FONT_CAP_HEIGHT;
    return (Metrics){.stroke = stroke,
                     .gap = maxf(GAP * size, minf(0.25f * size, 1.1f)),
                     .unit = unit,
                     .x_height = minf(floorf(FONT_X_HEIGHT * unit + stroke + 0.5f), size)};
}

static float advance_of(Metrics metrics, Glyph glyph) {
    return (float)glyph.width * metrics.unit + metrics.stroke + metrics.gap;
}

float text_width(const char *text, Lettering lettering) {
    if (lettering.is_sharp) {
        return pixel_text_width(text, lettering);
    }
    const Metrics metrics = metrics_of(lettering);
    float width = 0;
    while (*text) {
        width += advance_of(metrics, glyph_take(&text));
    }
    return maxf(width - metrics.gap, 0);
}

static Dot dot_place(Metrics metrics, Dot origin, Dot dot) {
    const float stretch = metrics.x_height - metrics.stroke - FONT_X_HEIGHT * metrics.unit;
    const float share =
        minf(dot.y / FONT_X_HEIGHT, (FONT_CAP_HEIGHT - dot.y) / (FONT_CAP_HEIGHT - FONT_X_HEIGHT));
    return (Dot){origin.x + 0.5f * metrics.stroke + dot.x * metrics.unit,
                 origin.y - 0.5f * metrics.stroke - dot.y * metrics.unit -
                     stretch * saturate(share)};
}

/* Returns where the next glyph would begin. */
static Dot glyphs_draw(Device *device, Print print, const char *text, const char *end, Dot at,
                       Lettering lettering) {
    const Metrics metrics = metrics_of(lettering);
    Strokes strokes = {.width = metrics.stroke + 2 * lettering.spread, .ink = lettering.ink};
    while (text < end) {
        const Glyph glyph = glyph_take(&text);
        Dash dashes[GLYPH_MOST_DASHES];
        const int count = glyph_trace(glyph, dashes);
        if (strokes.count + count > STROKES_MOST_DASHES) {
            draw_strokes(device, print, &strokes);
        }
        for (int i = 0; i < count; i++) {
            strokes.dashes[strokes.count++] = (Dash){dot_place(metrics, at, dashes[i].from),
                                                     dot_place(metrics, at, dashes[i].to)};
        }
        at.x += advance_of(metrics, glyph);
    }
    draw_strokes(device, print, &strokes);
    return at;
}

/* Adds to `*width` as many glyphs as there is room for, and returns their end. */
static const char *glyphs_fit(const char *text, Metrics metrics, float room, float *width) {
    for (const char *next = text; *next; text = next) {
        const float advance = advance_of(metrics, glyph_take(&next));
        if (*width + advance > room) {
            break;
        }
        *width += advance;
    }
    return text;
}

float draw_text(Device *device, Print print, const char *text, Dot at, float room,
                Lettering lettering) {
    if (lettering.is_sharp) {
        return draw_pixel_text(device, print, text, at, room, lettering);
    }
    float width = text_width(text, lettering);
    const char *end = text + strlen(text);
    const bool is_cut = width > room;
    if (is_cut) {
        width = text_width(DOTS, lettering);
        end = glyphs_fit(text, metrics_of(lettering), room, &width);
    }
    if (width > room) {
        return 0;
    }
    at = (Dot){at.x - lettering.align * width, lettering.glides ? at.y : floorf(at.y + 0.5f)};
    at = glyphs_draw(device, print, text, end, at, lettering);
    if (is_cut) {
        glyphs_draw(device, print, DOTS, DOTS + strlen(DOTS), at, lettering);
    }
    return width;
}
