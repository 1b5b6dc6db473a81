/* Times span decades, so they are dots on a logarithmic axis: a bar there would have no zero. A
 * ratio is a bar from 1, also logarithmic, so that half and double are equally long. */
#include "job/bench_plot.h"

#include "base/array.h"
#include "base/memory.h"
#include "draw/plot.h"
#include "draw/text.h"
#include "job/bench_page.h"
#include "job/bench_saved.h"
#include "render/film/develop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEX_PAPER = 0xffffff, HEX_BAND = 0xf4f5f7, HEX_RULE = 0xdcdfe4, HEX_LINK = 0xa9afb8 };
enum { HEX_FASTER = 0x3d9970, HEX_SLOWER = 0xe0a458, HEX_TOO_SLOW = 0xc62f3e };

enum { DOT_RADIUS = 6, BAR_HEIGHT = 12, LEAST_TICK_GAP = 62 }; /* in pixels */
enum { TEXT_SIZE = 200 };

static Lettering letters(uint32_t hex, float align) {
    return (Lettering){LETTER, ink_of_hex(hex), .align = align};
}

static Lettering bold_letters(uint32_t hex, float align) {
    return (Lettering){LETTER, ink_of_hex(hex), .is_bold = true, .align = align};
}

static void box(const BenchPage *page, Rect rect, float radius, uint32_t hex) {
    draw_box(page->device, page->print, rect, radius, ink_of_hex(hex));
}

/* `y` is the middle of the capitals. Returns the width. */
static float words(const BenchPage *page, const char *text, float x, float y, Lettering lettering) {
    return draw_text(page->device, page->print, text, (Dot){x, y + lettering.size / 2}, MOST_LABEL,
                     lettering);
}

/* A ring is a saved time. */
static void dot(const BenchPage *page, float x, float y, uint32_t hex, bool is_ring) {
    const float outer = DOT_RADIUS + (is_ring ? 1.f : 0);
    const float inner = outer - 1.75f;
    box(page, (Rect){x - outer, y - outer, 2 * outer, 2 * outer}, outer, hex);
    if (is_ring) {
        box(page, (Rect){x - inner, y - inner, 2 * inner, 2 * inner}, inner, HEX_PAPER);
    }
}

static float place_on(Rect rect, Axis axis, double value) {
    return rect.left + floorf(saturate(axis_share(axis, (float)value)) * rect.width + 0.5f);
}

static void duration_print(char text[TEXT_SIZE], double ms) {
    const double value = ms >= 999.5 ? ms / 1000 : ms < 0.9995 ? ms * 1000 : ms;
    snprintf(text, TEXT_SIZE, value >= 999.5 ? "%.0f %s" : "%.3g %s", value,
             ms >= 999.5   ? "s"
             : ms < 0.9995 ? "µs"
                           : "ms");
}

/* A long page has its labels below as well as above. */
static void rule_draw(const BenchPage *page, Rect rect, float x, const char *label, uint32_t hex) {
    box(page, (Rect){x, rect.top, 1, rect.height}, 0, hex);
    words(page, label, x, rect.top - 1.5f * LETTER, letters(PLOT_FAINT, 0.5f));
    if (rect.height > 8 * LINE_HEIGHT) {
        words(page, label, x, rect.top + rect.height + 1.5f * LETTER, letters(PLOT_FAINT, 0.5f));
    }
}

/* At each power of ten, and where there is room at 2 and 5 times that. */
static void time_rules_draw(const BenchPage *page) {
    static const double TIMES[] = {2, 2.5, 2};
    const Axis axis = page->time_axis;
    const float decade = TIMES_WIDTH * axis_share(axis, 10 * axis.low);
    const int stride = decade > 3.3f * LEAST_TICK_GAP ? 1 : decade > LEAST_TICK_GAP ? 3 : 6;
    double ms = (double)axis.low;
    for (int i = 0; ms < 1.01 * (double)axis.high; i++) {
        char label[TEXT_SIZE];
        duration_print(label, ms);
        if (i % stride == 0) {
            rule_draw(page, page->times, place_on(page->times, axis, ms), label, HEX_RULE);
        }
        ms *= TIMES[i % COUNT_OF(TIMES)];
    }
}

static void ratio_rules_draw(const BenchPage *page) {
    const Rect rect = page->ratios;
    const double marks[] = {(double)page->ratio_axis.low, (double)page->ratio_axis.high, 1};
    for (int i = 0; i < COUNT_OF(marks); i++) {
        char label[TEXT_SIZE];
        snprintf(label, sizeof label, marks[i] < 1 ? "%.2g×" : "%.3g×", marks[i]);
        rule_draw(page, rect, place_on(rect, page->ratio_axis, marks[i]), label,
                  marks[i] == 1 ? PLOT_FAINT : HEX_RULE);
    }
    const double limit = bench_number(page->comparison, "max_ratio");
    char title[TEXT_SIZE] = "this run over saved";
    if (limit > 0) {
        text_append(title, sizeof title, "; limit %g×", limit);
    }
    words(page, title, rect.left + rect.width / 2, MARGIN + 36, letters(PLOT_FAINT, 0.5f));
    for (int y = 2; limit > 0 && y < page->count * LINE_HEIGHT; y += LINE_HEIGHT / 4) {
        box(page, (Rect){place_on(rect, page->ratio_axis, limit), rect.top + (float)y, 1, 4}, 0,
            HEX_TOO_SLOW);
    }
}

static void ratio_draw(const BenchPage *page, const BenchLine *line, float y) {
    const float right = page->ratios.left - 2 * GUTTER;
    if (isnan(line->ratio)) {
        words(page, isnan(line->now_ms) ? "not run" : "new", right, y, letters(PLOT_FAINT, 1));
        return;
    }
    const bool is_too_slow = cJSON_IsTrue(json_member(line->row, "too_slow"));
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, line->ratio < 100 ? "%.2f×" : "%.3g×", line->ratio);
    words(page, text, right, y, is_too_slow ? bold_letters(HEX_TOO_SLOW, 1) : letters(PLOT_INK, 1));
    const float one = place_on(page->ratios, page->ratio_axis, 1);
    const float end = place_on(page->ratios, page->ratio_axis, line->ratio);
    box(page, (Rect){minf(one + 1, end), y - BAR_HEIGHT / 2.f, fabsf(end - one), BAR_HEIGHT}, 0,
        is_too_slow       ? HEX_TOO_SLOW
        : line->ratio > 1 ? HEX_SLOWER
                          : HEX_FASTER);
}

static void times_draw(const BenchPage *page, const BenchLine *line, float y) {
    const bool was_run = !isnan(line->now_ms);
    const double ms = was_run ? line->now_ms : line->saved_ms;
    char text[TEXT_SIZE];
    duration_print(text, ms);
    words(page, text, page->figure_right, y, letters(was_run ? PLOT_INK : PLOT_FAINT, 1));
    const float x = place_on(page->times, page->time_axis, ms) + 0.5f;
    box(page, (Rect){page->times.left, y, x - page->times.left, 1}, 0, HEX_RULE);
    if (!isnan(line->saved_ms)) {
        const float then = place_on(page->times, page->time_axis, line->saved_ms) + 0.5f;
        box(page, (Rect){minf(x, then), y - 1, fabsf(x - then), 3}, 0, HEX_LINK);
        dot(page, then, y + 0.5f, line->hex, true);
    }
    if (was_run) {
        dot(page, x, y + 0.5f, line->hex, false);
    }
}

/* Long names are paths, which differ at their ends. */
static void name_draw(const BenchPage *page, const char *name, float y, Lettering lettering) {
    const char *rest = name + strlen(name) - strnlen(name, TEXT_SIZE / 2);
    char text[TEXT_SIZE];
    do {
        snprintf(text, sizeof text, "%s%s", rest > name ? "..." : "", rest);
        rest++;
        while (rest[-1] && (*rest & 0xc0) == 0x80) {
            rest++;
        }
    } while (text_width(text, lettering) > MOST_LABEL);
    words(page, text, MARGIN, y, lettering);
}

static void line_draw(const BenchPage *page, int index) {
    const BenchLine *line = &page->lines[index];
    const float y = HEAD + ((float)index + 0.5f) * LINE_HEIGHT;
    const uint32_t ink = isnan(line->now_ms) ? PLOT_FAINT : PLOT_INK;
    if (index == 0 || line[-1].group != line->group) {
        name_draw(page, json_text(line->row, "name"), y, bold_letters(ink, 0));
    }
    words(page, line->size, page->size_right, y, letters(ink, 1));
    words(page, line->device, page->device_left, y, letters(line->hex, 0));
    times_draw(page, line, y);
    if (page->comparison) {
        ratio_draw(page, line, y);
    }
}

static void head_draw(const BenchPage *page) {
    const float room = (float)page->print.width - 2 * MARGIN;
    const char *version = json_text(page->run, "version");
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "Benchmarks of Tellus %.24s", version ? version : "");
    draw_text(page->device, page->print, text, (Dot){MARGIN, MARGIN + 16}, room,
              (Lettering){18, ink_of_hex(PLOT_INK), .is_bold = true});
    snprintf(text, sizeof text, "Median time after a warm-up. Further left is faster.");
    if (page->comparison) {
        char summary[BENCH_SUMMARY_SIZE];
        bench_comparison_label(page->run, summary);
        snprintf(text, sizeof text, "%s. Further left is faster.", summary);
        const float y = MARGIN + 36;
        float x = page->times.left + TIMES_WIDTH;
        x -= words(page, "saved run", x, y, letters(PLOT_FAINT, 1)) + 2.5f * DOT_RADIUS;
        dot(page, x, y, PLOT_FAINT, true);
        x -= GUTTER + words(page, "this run", x - GUTTER, y, letters(PLOT_FAINT, 1));
        dot(page, x - 2.5f * DOT_RADIUS, y, PLOT_FAINT, false);
        words(page, "ratio", page->ratios.left - 2 * GUTTER, HEAD - 1.5f * LETTER,
              letters(PLOT_FAINT, 1));
    }
    draw_text(page->device, page->print, text, (Dot){MARGIN, MARGIN + 42}, room,
              letters(PLOT_FAINT, 0));
    const float y = HEAD - 1.5f * LETTER;
    words(page, "name", MARGIN, y, letters(PLOT_FAINT, 0));
    words(page, "size", page->size_right, y, letters(PLOT_FAINT, 1));
    words(page, "device", page->device_left, y, letters(PLOT_FAINT, 0));
    words(page, "median", page->figure_right, y, letters(PLOT_FAINT, 1));
}

static const uint8_t *page_draw(BenchPage *page, Device *device) {
    page->device = device;
    page->print = print_new(device, page->print.width, page->print.height);
    const float width = (float)page->print.width;
    const float left = MARGIN - LETTER;
    device_fill(device, page->print.pixels, 0, 3 * page->print.width * page->print.height);
    box(page, (Rect){0, 0, width, (float)page->print.height}, 0, HEX_PAPER);
    for (int i = 0; i < page->count; i++) {
        box(page, (Rect){left, (float)(HEAD + i * LINE_HEIGHT), width - 2 * left, LINE_HEIGHT}, 0,
            page->lines[i].group % 2 ? HEX_BAND : HEX_PAPER);
    }
    time_rules_draw(page);
    if (page->comparison) {
        ratio_rules_draw(page);
    }
    box(page, (Rect){left, HEAD - 1, width - 2 * left, 1}, 0, PLOT_FAINT);
    box(page, (Rect){left, HEAD + page->times.height, width - 2 * left, 1}, 0, PLOT_FAINT);
    head_draw(page);
    for (int i = 0; i < page->count; i++) {
        line_draw(page, i);
    }
    return print_levels(device, page->print, false);
}

bool bench_plot(const cJSON *run, Raster *picture, Error *error) {
    BenchPage *page = bench_page_new(run);

    Device *planner = device_open_planner();
    page_draw(page, planner);
    const DeviceOptions options = {
        .choice = {.kind = DEVICE_CPU}, .threads = 1, .plan = device_record(planner).used};
    device_close(planner);

    *picture = (Raster){.width = page->print.width, .height = page->print.height};
    Device *device = device_open(&options, error);
    bool drawn = device && raster_add_pixels(picture, error);
    if (drawn) {
        device_download(device, picture->pixels, page_draw(page, device),
                        3 * raster_cell_count(picture));
        drawn = device_finish(device, error);
    }
    device_close(device);
    free(page);
    return drawn;
}
