/* A saved run may lack any field but those that bench_saved.h promises. */
#include "bench_table.h"

#include "job/bench_saved.h"
#include "job/kind.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_NAME_WIDTH = 14, MOST_NAME_WIDTH = 48, DEVICE_WIDTH = 24, KERNEL_WIDTH = 38 };

static bool begins_a_letter(char byte) {
    return ((unsigned char)byte & 0xc0) != 0x80;
}

/* What would steer a terminal becomes a question mark. */
static void text_print(const char *text, int width) {
    for (; text && *text; text++) {
        putchar((unsigned char)*text < ' ' || *text == '\x7f' ? '?' : *text);
        width -= begins_a_letter(*text);
    }
    printf("%*s", maxi(width, 0), "");
}

static void number_print(double value, int width, int decimals) {
    if (isfinite(value)) {
        printf(" %*.*f", width, decimals, value);
    } else {
        printf(" %*s", width, "-");
    }
}

void bench_table_fit(BenchTable *table, const char *name) {
    const int width = (int)strnlen(name, MOST_NAME_WIDTH);
    table->name_width = maxi(table->name_width, maxi(width, LEAST_NAME_WIDTH));
}

static void row_begin(const BenchTable *table, const cJSON *row) {
    text_print(json_text(row, "name"), table->name_width);
    printf(" %6.0f  ", bench_number(row, "size"));
    text_print(json_text(row, "device_name"), DEVICE_WIDTH);
    number_print(bench_number(row, "threads"), 7, 0);
}

static void rate_print(const cJSON *row) {
    const double size = bench_number(row, "size");
    const double count = bench_number(row, "count");
    const double per_second = bench_number(row, "per_second");
    const double cells = size > 0 ? size * size * (kind_of(row)->dimensions == 3 ? size : 1)
                                  : (count > 1 ? count : 1);
    const char *unit = json_text(row, "unit");
    number_print(bench_number(row, "peak_bytes") / cells, 10, 1);
    if (!unit || !isfinite(per_second)) {
        printf("  -");
    } else if (strcmp(unit, "tiles") == 0) {
        printf("  %.0f tiles/s, %.3f ms each", per_second, bench_number(row, "ms_each"));
    } else if (size == 0) {
        printf("  %.0f bodies through their duration", count);
    } else {
        const double step = per_second >= 1e6 ? 1e6 : per_second >= 1e3 ? 1e3 : 1;
        printf("  %.1f %s", per_second / step, step == 1e6 ? "M " : step == 1e3 ? "k " : "");
        text_print(unit, 0);
        printf("/s");
    }
}

static void remarks_print(const cJSON *row) {
    const cJSON *saved = json_member(row, "saved");
    if (!cJSON_IsObject(saved)) {
        printf("  (new)");
        return;
    }
    char now[BENCH_LABEL_SIZE];
    char then[BENCH_LABEL_SIZE];
    bench_device_label(row, now);
    bench_device_label(saved, then);
    if (strcmp(now, then) != 0) {
        printf("  (saved on ");
        text_print(then, 0);
        printf(")");
    }
    printf("%s", cJSON_IsTrue(json_member(row, "too_slow")) ? "  TOO SLOW" : "");
}

void bench_table_add(BenchTable *table, const cJSON *row) {
    if (!table->has_begun) {
        printf("%-*s %6s  %-*s %7s %11s%s %10s  %s\n", table->name_width, "name", "size",
               DEVICE_WIDTH, "device", "threads", "median ms",
               table->compares ? "    saved ms   ratio" : "", "bytes/cell", "rate");
        table->has_begun = true;
    }
    row_begin(table, row);
    number_print(bench_number(row, "median_ms"), 11, 3);
    if (table->compares) {
        number_print(bench_number(json_member(row, "saved"), "median_ms"), 11, 3);
        number_print(bench_number(row, "ratio"), 7, 3);
    }
    rate_print(row);
    if (table->compares) {
        remarks_print(row);
    }
    putchar('\n');
    const cJSON *kernel;
    cJSON_ArrayForEach (kernel, json_member(row, "kernels")) {
        printf("  ");
        text_print(json_text(kernel, "name"), table->name_width + KERNEL_WIDTH);
        number_print(bench_number(kernel, "ms"), 11, 3);
        number_print(bench_number(kernel, "launches"), 10, 0);
        printf(" launches\n");
    }
    fflush(stdout);
}

void bench_table_conclude(const BenchTable *table, const cJSON *run) {
    const cJSON *row;
    cJSON_ArrayForEach (row, json_member(json_member(run, "comparison"), "only_saved")) {
        row_begin(table, row);
        printf(" %11s %11.3f %7s %10s  -  (not run)\n", "-", bench_number(row, "median_ms"), "-",
               "-");
    }
    char summary[BENCH_SUMMARY_SIZE];
    bench_comparison_label(run, summary);
    puts(summary);
}
