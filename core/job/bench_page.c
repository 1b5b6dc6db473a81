/* Gathers the lines, chooses axes that hold them, and measures the columns of text. */
#include "job/bench_page.h"

#include "base/array.h"
#include "base/memory.h"
#include "draw/text.h"
#include "render/film/develop.h"

#include <stdio.h>
#include <string.h>

static const uint32_t DEVICE_HEXES[] = {0x2a6fb5, 0x8a56b8, 0x1596a0, 0x9c6b3c, 0xc75b9b, 0x6b7a2a};
static const double LEAST_MS = 0.001;

static void line_add(BenchPage *page, const cJSON *row, bool is_saved) {
    BenchLine *line = &page->lines[page->count++];
    const double ms = bench_number(row, "median_ms");
    *line = (BenchLine){.row = row,
                        .now_ms = is_saved ? (double)NAN : ms,
                        .saved_ms =
                            is_saved ? ms : bench_number(json_member(row, "saved"), "median_ms"),
                        .ratio = bench_number(row, "ratio")};
    if (bench_number(row, "size") > 0) {
        snprintf(line->size, sizeof line->size, "%.0f", bench_number(row, "size"));
    }
    if (strcmp(json_text(row, "device"), "cpu") == 0) {
        bench_device_label(row, line->device);
    } else {
        snprintf(line->device, sizeof line->device, "%s", json_text(row, "device_name"));
    }
    const BenchLine *first = page->lines;
    while (strcmp(first->device, line->device) != 0) {
        first++;
    }
    line->hex =
        first < line ? first->hex : DEVICE_HEXES[page->device_count++ % COUNT_OF(DEVICE_HEXES)];
    if (line > page->lines) {
        line->group =
            line[-1].group + (strcmp(json_text(line[-1].row, "name"), json_text(row, "name")) != 0);
    }
}

static void lines_gather(BenchPage *page) {
    const cJSON *lists[] = {json_member(page->run, "rows"),
                            json_member(page->comparison, "only_saved")};
    int total = 0;
    for (int i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *row;
        cJSON_ArrayForEach (row, lists[i]) {
            if (total++ < BENCH_PLOT_MOST_LINES) {
                line_add(page, row, i == 1);
            }
        }
    }
    if (total > page->count) {
        notice("the plot shows only the first %d of %d rows", page->count, total);
    }
}

static void axes_choose(BenchPage *page) {
    static const double REACHES[] = {1.25, 1.5, 2, 4, 10};
    const double limit = bench_number(page->comparison, "max_ratio");
    double low = HUGE_VAL;
    double high = LEAST_MS;
    double widest = limit > 0 ? maxd(limit, 1 / limit) : 1;
    for (const BenchLine *line = page->lines; line < page->lines + page->count; line++) {
        low = fmin(low, fmin(line->now_ms, line->saved_ms));
        high = fmax(high, fmax(line->now_ms, line->saved_ms));
        widest = line->ratio > 0 ? maxd(widest, maxd(line->ratio, 1 / line->ratio)) : widest;
    }
    page->time_axis = axis_around((float)maxd(low, LEAST_MS), (float)high, true);
    int reach = 0;
    while (reach + 1 < COUNT_OF(REACHES) && REACHES[reach] < widest) {
        reach++;
    }
    page->ratio_axis = (Axis){(float)(1 / REACHES[reach]), (float)REACHES[reach], true};
}

static void page_lay_out(BenchPage *page) {
    const Lettering bold = {.size = LETTER, .is_bold = true};
    float size_width = text_width("size", bold);
    float device_width = text_width("device", bold);
    page->name_width = text_width("name", bold);
    for (const BenchLine *line = page->lines; line < page->lines + page->count; line++) {
        page->name_width = maxf(page->name_width, text_width(json_text(line->row, "name"), bold));
        size_width = maxf(size_width, text_width(line->size, bold));
        device_width = maxf(device_width, text_width(line->device, bold));
    }
    page->name_width = ceilf(minf(page->name_width, MOST_LABEL));
    page->size_right = MARGIN + page->name_width + GUTTER + ceilf(size_width);
    page->device_left = page->size_right + GUTTER;
    page->figure_right =
        page->device_left + ceilf(minf(device_width, MOST_LABEL)) + GUTTER + FIGURE_WIDTH;
    const float height = (float)(page->count * LINE_HEIGHT);
    page->times = (Rect){page->figure_right + 1.5f * GUTTER, HEAD, TIMES_WIDTH, height};
    const float past_times = page->times.left + TIMES_WIDTH + GUTTER;
    page->ratios = (Rect){past_times + FIGURE_WIDTH + 2 * GUTTER, HEAD, RATIOS_WIDTH, height};
    page->print.width =
        (int)(page->comparison ? page->ratios.left + RATIOS_WIDTH + GUTTER : past_times) + MARGIN;
    page->print.height = HEAD + page->count * LINE_HEIGHT + FOOT;
}

BenchPage *bench_page_new(const cJSON *run) {
    BenchPage *page = memory_new(1, sizeof *page);
    page->run = run;
    page->comparison = json_member(run, "comparison");
    lines_gather(page);
    axes_choose(page);
    page_lay_out(page);
    return page;
}
