/* tellus bench. */
#include "job/bench.h"

#include "base/memory.h"
#include "command.h"
#include "stack/builtin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_REPEATS = 5, MAX_LIST = 16 };

typedef struct {
    int sizes[MAX_LIST], size_count;
    DeviceChoice devices[MAX_LIST];
    int device_count;
} Sweep;

static bool sweep_parse(const Options *options, Sweep *sweep, Error *error) {
    char *sizes = text_new("%s", options->sizes ? options->sizes : "");
    char *devices = text_new("%s", options->devices ? options->devices : "auto");
    char *more_sizes = options->sizes ? sizes : NULL;
    sweep->size_count = !options->sizes; /* a size of 0 is the usual one */
    char *more_devices = devices;
    bool fine = true;
    while (fine && more_sizes && sweep->size_count < MAX_LIST) {
        fine = count_parse("--size", strsep(&more_sizes, ","), RASTER_MAX_SIDE,
                           &sweep->sizes[sweep->size_count++], error);
    }
    while (fine && more_devices && sweep->device_count < MAX_LIST) {
        fine = device_choice_parse(strsep(&more_devices, ","),
                                   &sweep->devices[sweep->device_count++], error);
    }
    if (fine && (more_sizes || more_devices)) {
        fine = FAIL_INPUT(error, "--size and --device may each list %d", MAX_LIST);
    }
    free(sizes);
    free(devices);
    return fine;
}

static double number_of(const cJSON *row, const char *key) {
    return cJSON_GetNumberValue(json_member(row, key));
}

static void row_print(const cJSON *row, bool first) {
    if (first) {
        printf("%-14s %6s  %-24s %7s %11s %10s  %s\n", "name", "size", "device", "threads",
               "median ms", "bytes/cell", "rate");
    }
    const double size = number_of(row, "size");
    const double cells = size > 0 ? size * size * (kind_of(row)->dimensions == 3 ? size : 1)
                                  : maxd(number_of(row, "count"), 1);
    const double millions = number_of(row, "per_second") / 1e6;
    const bool are_tiles = strcmp(json_text(row, "unit"), "tiles") == 0;
    printf("%-14s %6.0f  %-24s %7.0f %11.3f %10.1f  ", json_text(row, "name"), size,
           json_text(row, "device_name"), number_of(row, "threads"), number_of(row, "median_ms"),
           number_of(row, "peak_bytes") / cells);
    if (are_tiles) {
        printf("%.0f tiles/s, %.3f ms each\n", number_of(row, "per_second"),
               number_of(row, "ms_each"));
    } else if (size == 0) {
        printf("%.0f bodies through their duration\n", number_of(row, "count"));
    } else {
        printf("%.1f M %s/s\n", millions, json_text(row, "unit"));
    }
    const cJSON *kernels = json_member(row, "kernels");
    for (const cJSON *kernel = kernels ? kernels->child : NULL; kernel; kernel = kernel->next) {
        printf("  %-52s %11.3f %10.0f launches\n", json_text(kernel, "name"),
               number_of(kernel, "ms"), number_of(kernel, "launches"));
    }
    fflush(stdout);
}

static bool sweep_run(const Options *options, const Sweep *sweep, const char *name, cJSON *rows,
                      Error *error) {
    for (int i = 0; i < sweep->size_count * sweep->device_count; i++) {
        BenchRequest request = {.name = name,
                                .size = sweep->sizes[i / sweep->device_count],
                                .repeats = options->repeats ? options->repeats : DEFAULT_REPEATS,
                                .device = options->job.device};
        request.is_one_of_all = options->word_count == 0;
        request.device.choice = sweep->devices[i % sweep->device_count];
        cJSON *row = bench_run(&request, error);
        if (!row) {
            return false;
        }
        if (!options->json) {
            row_print(row, !rows->child);
        }
        cJSON_AddItemToArray(rows, row);
    }
    return true;
}

static int run(Options *options, Error *error) {
    Sweep sweep = {0};
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", 1);
    cJSON *rows = cJSON_AddArrayToObject(root, "rows");
    const bool all = options->word_count == 0;
    bool fine = sweep_parse(options, &sweep, error);
    for (int i = 0; fine && i < options->word_count; i++) {
        fine = sweep_run(options, &sweep, options->words[i], rows, error);
    }
    for (int i = 0; fine && all && BUILTINS[i].name; i++) {
        fine = sweep_run(options, &sweep, BUILTINS[i].name, rows, error);
    }
    for (int i = 0; fine && all && bench_part(i); i++) {
        fine = sweep_run(options, &sweep, bench_part(i)->name, rows, error);
    }
    if (fine && options->json) {
        command_print_json(root);
    } else {
        cJSON_Delete(root);
    }
    return fine ? 0 : (int)error->kind;
}

const Command BENCH_COMMAND = {
    .name = "bench",
    .usage = "[NAME...]",
    .help =
        "Time presets with all their maps, or the parts that `help parts` lists; by default all.",
    .flags = FLAGS_BENCH | FLAGS_JSON,
    .most_words = MAX_WORDS,
    .run = run};
