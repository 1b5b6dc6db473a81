/* Tries each name all round its body, at a few distances. */
#include "render/diagram/names.h"

#include "base/array.h"
#include "base/memory.h"
#include "draw/text.h"

#include <stdlib.h>

/* In pixels. */
static const float LONGEST = 220, MARGIN = 3, RIM = 2.2f, MARK_REACH = 6;
static const float DISTANCES[] = {8, 14, 22};

/* In the order of preference, with y downwards. */
static const Dot WAYS[] = {{0.7f, -0.7f}, {1, 0},  {0.7f, 0.7f}, {-0.7f, -0.7f},
                           {-1, 0},       {0, -1}, {0, 1},       {-0.7f, 0.7f}};

/* What each later place costs, as darkness. */
static const float WAY_COST = 0.001f, DISTANCE_COST = 0.025f;

static const float DARKENING = 0.25f;

static bool rects_meet(Rect a, Rect b) {
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

static bool is_free(const Sketch *sketch, Rect rect, const Rect *taken, int count) {
    for (int i = 0; i < count; i++) {
        if (rects_meet(rect, taken[i])) {
            return false;
        }
    }
    return rect.left >= 0 && rect.top >= 0 && rect.left + rect.width <= (float)sketch->width &&
           rect.top + rect.height <= (float)sketch->height;
}

/* The start of a side of that length which lies that way from a place. */
static float side_start(float place, float way, float distance, float side) {
    return floorf(place + way * distance - (way > 0 ? 0 : way < 0 ? side : side / 2));
}

/* It has no width if there is none. */
static Rect place_find(const Sketch *sketch, Dot at, float width, const Rect *taken, int count) {
    const float height = PLOT_LETTER_SIZE + 2 * MARGIN;
    Rect best = {0};
    float least = INFINITY;
    for (int ring = 0; ring < COUNT_OF(DISTANCES); ring++) {
        for (int i = 0; i < COUNT_OF(WAYS); i++) {
            const Rect rect = {side_start(at.x, WAYS[i].x, DISTANCES[ring] + 1, width),
                               side_start(at.y, WAYS[i].y, DISTANCES[ring] + 1, height), width,
                               height};
            const float cost =
                sketch_darkness(sketch, rect) + WAY_COST * (float)i + DISTANCE_COST * (float)ring;
            if (cost < least && is_free(sketch, rect, taken, count)) {
                best = rect;
                least = cost;
            }
        }
    }
    return best;
}

void plot_names_draw(const Plot *plot, const Sketch *sketch, const Charter *charter,
                     const PlotName *names, int count) {
    Rect *taken = memory_new(2 * (size_t)count + 1, sizeof *taken);
    for (int i = 0; i < count; i++) {
        taken[i] = (Rect){names[i].at.x - MARK_REACH + 1, names[i].at.y - MARK_REACH + 1,
                          2 * MARK_REACH - 2, 2 * MARK_REACH - 2};
    }
    for (int i = 0; i < count; i++) {
        char room[ROSTER_NAME_SIZE];
        const char *text = actor_name(charter, names[i].actor, room);
        const Lettering lettering = {.size = PLOT_LETTER_SIZE,
                                     .ink = {vec3_scale(names[i].color, 1 - DARKENING), 1}};
        const Lettering rim = {.size = PLOT_LETTER_SIZE, .ink = {vec3_all(1), 0.9f}, .spread = RIM};
        const float width = ceilf(minf(text_width(text, lettering), LONGEST)) + 2 * MARGIN;
        const Rect rect = names[i].is_shown
                              ? place_find(sketch, names[i].at, width, taken, count + i)
                              : (Rect){0};
        const Dot at = {plot->rect.left + rect.left + MARGIN,
                        plot->rect.top + rect.top + MARGIN + PLOT_LETTER_SIZE};
        taken[count + i] = rect;
        if (rect.width > 0) {
            draw_text(plot->device, plot->print, text, at, LONGEST, rim);
            draw_text(plot->device, plot->print, text, at, LONGEST, lettering);
        }
    }
    free(taken);
}
