/* Lays a legend out from top to bottom: title, scale, ticks and swatches. */
#include "draw/legend.h"

#include "draw/text.h"

#include <stdio.h>

enum { CARD = 0xfcfbf8 };
enum { LEAST_SIZE = 6, USUAL_TICKS = 7, SWATCH_COLUMNS = 3 };

static const float SIZES_A_SIDE = 105; /* to the root of the print's area */
static const float CARD_OPACITY = 0.97f;

/* In sizes, which are the height of a tick's digits. */
static const float MARGIN = 2;
static const float PADDING = 1.5f;
static const float WIDTH = 29;
static const float TITLE = 1.3f;
static const float BAR_GAP = 1.1f;
static const float BAR = 1.3f;
static const float TICK = 0.4f;
static const float TICK_ROW = 1.9f;
static const float SWATCH_ROW = 2;
static const float SWATCH = 1.2f;

typedef struct {
    Device *device;
    Print print;
    float size;
    float left, width; /* of what is on the card */
    float y;           /* how far down that has come */
} LegendLayout;

void legend_add_swatch(Legend *legend, const char *label, Vec3 color) {
    if (legend->swatch_count < LEGEND_MOST_SWATCHES) {
        Swatch *swatch = &legend->swatches[legend->swatch_count++];
        snprintf(swatch->label, sizeof swatch->label, "%s", label);
        swatch->color = color;
    }
}

static float pixels(const LegendLayout *layout, float sizes) {
    return floorf(sizes * layout->size + 0.5f);
}

static void title_draw(LegendLayout *layout, const Legend *legend) {
    const Lettering title = {pixels(layout, TITLE), ink_of_hex(LEGEND_INK), .is_bold = true};
    const Lettering unit = {layout->size, ink_of_hex(LEGEND_FAINT), .align = 1};
    layout->y += title.size;
    const float taken = draw_text(layout->device, layout->print, legend->title,
                                  (Dot){layout->left, layout->y}, layout->width, title);
    draw_text(layout->device, layout->print, legend->unit,
              (Dot){layout->left + layout->width, layout->y}, layout->width - taken - layout->size,
              unit);
}

/* The most round ticks whose labels keep apart. */
static int ticks_choose(const LegendLayout *layout, Axis axis, Lettering lettering, Tick *ticks) {
    for (int most = USUAL_TICKS;; most--) {
        const int count = axis_ticks(axis, most, ticks);
        bool fit = true;
        for (int i = 1; i < count; i++) {
            const float apart = layout->width * (axis_share(axis, ticks[i].value) -
                                                 axis_share(axis, ticks[i - 1].value));
            const float widest = maxf(text_width(ticks[i].label, lettering),
                                      text_width(ticks[i - 1].label, lettering));
            fit = fit && apart >= 1.25f * widest + 0.5f * layout->size;
        }
        if (fit || most == 2) {
            return count;
        }
    }
}

/* A label at either end is moved in, to stay on the card. */
static void tick_draw(const LegendLayout *layout, const Tick *tick, float share,
                      Lettering lettering) {
    const float thickness = maxf(pixels(layout, 0.09f), 1);
    const float left = layout->left + floorf(saturate(share) * (layout->width - thickness) + 0.5f);
    draw_box(layout->device, layout->print,
             (Rect){left, layout->y, thickness, pixels(layout, TICK)}, 0, ink_of_hex(LEGEND_FAINT));
    const float inset = 0.5f * (text_width(tick->label, lettering) - PADDING * layout->size);
    const float middle =
        clampf(left + 0.5f * thickness, layout->left + inset, layout->left + layout->width - inset);
    draw_text(layout->device, layout->print, tick->label,
              (Dot){middle, layout->y + pixels(layout, TICK_ROW)}, layout->width, lettering);
}

/* A thin line round a colour keeps a pale one from melting into the card. */
static void rim_draw(const LegendLayout *layout, Rect rect, float radius) {
    draw_box(layout->device, layout->print,
             (Rect){rect.left - 1, rect.top - 1, rect.width + 2, rect.height + 2}, radius,
             (Ink){color_of_hex(LEGEND_FAINT), 0.45f});
}

static Rect scale_draw(LegendLayout *layout, const Legend *legend) {
    const Rect bar = {layout->left, layout->y + pixels(layout, BAR_GAP), layout->width,
                      pixels(layout, BAR)};
    rim_draw(layout, bar, 0);
    draw_scale(layout->device, layout->print, bar, &legend->scale);
    layout->y = bar.top + bar.height;

    const Lettering lettering = {layout->size, ink_of_hex(LEGEND_INK), .align = 0.5f};
    Tick round[AXIS_MOST_TICKS];
    const Tick *ticks = legend->tick_count ? legend->ticks : round;
    const int count = legend->tick_count ? legend->tick_count
                                         : ticks_choose(layout, legend->axis, lettering, round);
    for (int i = 0; i < count; i++) {
        tick_draw(layout, &ticks[i], axis_share(legend->axis, ticks[i].value), lettering);
    }
    layout->y += pixels(layout, TICK_ROW);
    return bar;
}

static void swatches_draw(LegendLayout *layout, const Legend *legend) {
    const float column = floorf(layout->width / SWATCH_COLUMNS);
    const float side = pixels(layout, SWATCH);
    const float indent = side + pixels(layout, 0.6f);
    for (int i = 0; i < legend->swatch_count; i++) {
        layout->y += i % SWATCH_COLUMNS ? 0 : pixels(layout, SWATCH_ROW);
        const Rect box = {layout->left + column * (float)(i % SWATCH_COLUMNS),
                          layout->y - side + pixels(layout, 0.1f), side, side};
        rim_draw(layout, box, 0.2f * side + 1);
        draw_box(layout->device, layout->print, box, 0.2f * side,
                 (Ink){legend->swatches[i].color, 1});
        draw_text(layout->device, layout->print, legend->swatches[i].label,
                  (Dot){box.left + indent, layout->y}, column - indent - 0.3f * layout->size,
                  (Lettering){.size = layout->size, .ink = ink_of_hex(LEGEND_INK)});
    }
}

static float content_height(const LegendLayout *layout, const Legend *legend) {
    const int rows = (legend->swatch_count + SWATCH_COLUMNS - 1) / SWATCH_COLUMNS;
    const float scale = pixels(layout, BAR_GAP) + pixels(layout, BAR) + pixels(layout, TICK_ROW);
    return pixels(layout, TITLE) + (legend->has_scale ? scale : 0) +
           (float)rows * pixels(layout, SWATCH_ROW);
}

Rect draw_legend(Device *device, Print print, const Legend *legend) {
    const float side = sqrtf((float)print.width * (float)print.height);
    const float widest = floorf((float)print.width / (WIDTH + 2 * PADDING + 2 * MARGIN + 1));
    LegendLayout layout = {.device = device,
                           .print = print,
                           .size =
                               minf(maxf(floorf(side / SIZES_A_SIDE + 0.5f), LEAST_SIZE), widest)};
    const float margin = pixels(&layout, MARGIN);
    const float padding = pixels(&layout, PADDING);
    const float height = content_height(&layout, legend) + 2 * padding;
    if (layout.size < LEAST_SIZE || 2 * height > (float)print.height) {
        return (Rect){0};
    }
    layout.width = pixels(&layout, WIDTH);
    const Rect card = {margin, (float)print.height - margin - height, layout.width + 2 * padding,
                       height};
    const float radius = 0.6f * layout.size;
    draw_box(device, print, (Rect){card.left - 1, card.top - 1, card.width + 2, card.height + 2},
             radius + 1, (Ink){color_of_hex(LEGEND_INK), 0.16f});
    draw_box(device, print, card, radius, (Ink){color_of_hex(CARD), CARD_OPACITY});
    layout.left = card.left + padding;
    layout.y = card.top + padding;
    title_draw(&layout, legend);
    const Rect bar = legend->has_scale ? scale_draw(&layout, legend) : (Rect){0};
    swatches_draw(&layout, legend);
    return bar;
}

Rect draw_legend_bare(Device *device, Print print, const Legend *legend, Dot corner, float width,
                      float size) {
    LegendLayout layout = {device, print, size, corner.x, width, corner.y};
    title_draw(&layout, legend);
    return scale_draw(&layout, legend);
}
