/* tellus bench. */
#include "job/bench.h"

#include "base/json_file.h"
#include "base/memory.h"
#include "base/path.h"
#include "bench_table.h"
#include "command.h"
#include "job/bench_plot.h"
#include "job/bench_saved.h"
#include "stack/builtin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_REPEATS = 5, MAX_LIST = 16 };

typedef struct {
    int sizes[MAX_LIST], size_count;
    DeviceChoice devices[MAX_LIST];
    int device_count;
} BenchSweep;

static bool sweep_parse(const Options *options, BenchSweep *sweep, Error *error) {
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

/* The run so far, and what is done with each new row. */
typedef struct {
    const Options *options;
    cJSON *run;
    cJSON *saved; /* to compare with, or NULL */
    BenchTable table;
} Bench;

static void row_report(Bench *bench, cJSON *row) {
    if (bench->saved) {
        bench_row_compare(row, bench->saved, bench->options->max_ratio);
    }
    if (!bench->options->json) {
        bench_table_add(&bench->table, row);
    }
}

static bool sweep_run(Bench *bench, const BenchSweep *sweep, const char *name, Error *error) {
    const Options *options = bench->options;
    int count = sweep->size_count * sweep->device_count;
    for (int i = 0; i < count; i++) {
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
        /* What takes no --size, as a system, has one row for each device. */
        if (bench_number(row, "size") != request.size) {
            count = sweep->device_count;
        }
        if (i >= count) {
            cJSON_Delete(row);
            break;
        }
        row_report(bench, row);
        cJSON_AddItemToArray(json_member(bench->run, "rows"), row);
    }
    return true;
}

/* Those given, or else every preset and part. NULL past the last. */
static const char *name_at(const Options *options, int index) {
    if (options->word_count > 0) {
        return index < options->word_count ? options->words[index] : NULL;
    }
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++) {
        if (index-- == 0) {
            return builtin->name;
        }
    }
    return bench_part(index) ? bench_part(index)->name : NULL;
}

/* One that cannot be used must not cost the rows before it. The first has its turn at once. */
static bool devices_try(const Options *options, const BenchSweep *sweep, Error *error) {
    DeviceOptions tried = options->job.device;
    for (int i = 1; i < sweep->device_count; i++) {
        tried.choice = sweep->devices[i];
        Device *device = device_open(&tried, error);
        if (!device) {
            return false;
        }
        device_close(device);
    }
    return true;
}

static bool rows_time(Bench *bench, Error *error) {
    const Options *options = bench->options;
    BenchSweep sweep = {0};
    bench->run = bench_record_new();
    for (int i = 0; name_at(options, i); i++) {
        bench_table_fit(&bench->table, name_at(options, i));
    }
    bool fine = sweep_parse(options, &sweep, error);
    /* The first name has its turn at once. */
    for (int i = 1; fine && i < options->word_count; i++) {
        fine = bench_name_check(options->words[i], error);
    }
    fine = fine && devices_try(options, &sweep, error);
    for (int i = 0; fine && name_at(options, i); i++) {
        fine = sweep_run(bench, &sweep, name_at(options, i), error);
    }
    return fine;
}

static void names_fit(BenchTable *table, const cJSON *run) {
    const cJSON *row;
    cJSON_ArrayForEach (row, json_member(run, "rows")) {
        bench_table_fit(table, json_text(row, "name"));
    }
}

static bool rows_load(Bench *bench, Error *error) {
    bench->run = bench_record_read(bench->options->from, error);
    names_fit(&bench->table, bench->run);
    cJSON *row;
    cJSON_ArrayForEach (row, json_member(bench->run, "rows")) {
        row_report(bench, row);
    }
    return bench->run;
}

static bool output_check(const Options *options, const char *flag, const char *path, Error *error) {
    if (!path) {
        return true;
    }
    if (path_is_standard(path)) {
        return FAIL_INPUT(error, "%s needs a file, since standard output has the table or --json",
                          flag);
    }
    bool is_input = (options->compare && path_same(path, options->compare)) ||
                    (options->from && path_same(path, options->from));
    for (int i = 0; i < options->word_count; i++) {
        is_input |= path_same(path, options->words[i]);
    }
    return is_input ? FAIL_INPUT(error, "%s %s: would replace an input; give it another name", flag,
                                 path)
                    : file_check_writable(path, error);
}

static bool flags_check(const Options *options, Error *error) {
    const DeviceOptions *device = &options->job.device;
    if (options->from && (options->word_count || options->sizes || options->devices ||
                          options->repeats || device->threads || device->time_kernels)) {
        return FAIL_INPUT(error, "--from times nothing, so it takes no names, --size, --device, "
                                 "--repeats, --threads or --kernels");
    }
    if (options->max_ratio > 0 && !options->compare) {
        return FAIL_INPUT(error, "--max-ratio needs --compare and a saved run");
    }
    if (options->plot && strcasecmp(path_extension(options->plot), ".png") != 0) {
        return FAIL_INPUT(error, "--plot %s: it is written as a png", options->plot);
    }
    if (options->plot && options->save && path_same(options->plot, options->save)) {
        return FAIL_INPUT(error, "--plot and --save both name %s", options->plot);
    }
    return output_check(options, "--plot", options->plot, error) &&
           output_check(options, "--save", options->save, error);
}

static bool files_write(const Options *options, const cJSON *run, Error *error) {
    FileBatch *batch = file_batch_begin();
    Raster plot = {0};
    char hash[HASH_TEXT_SIZE];
    const WriteOptions png = {.format = format_choose("png", "", error)};
    const bool written =
        (!options->save || json_file_write(batch, options->save, run, error)) &&
        (!options->plot || (bench_plot(run, &plot, error) &&
                            raster_write(batch, options->plot, &plot, &png, hash, error))) &&
        file_batch_commit(batch, error);
    raster_free(&plot);
    file_batch_end(batch);
    return written;
}

/* A limit that no row was held to would let a script pass whatever happened. */
static bool limit_hold(const Options *options, const cJSON *comparison, Error *error) {
    const double too_slow = bench_number(comparison, "too_slow");
    if (bench_number(comparison, "pairs") == 0) {
        return FAIL_INPUT(error,
                          "%s: has no row of the same name, size and device, so --max-ratio "
                          "holds nothing; time what it has",
                          file_input_name(options->compare));
    }
    return too_slow == 0 ||
           FAIL_RUNNING(error, "%.0f of the rows took over %g times as long as in %s", too_slow,
                        options->max_ratio, file_input_name(options->compare));
}

static bool conclude(Bench *bench, Error *error) {
    const Options *options = bench->options;
    if (bench->saved) {
        bench_record_compare(bench->run, bench->saved, options->max_ratio);
    }
    if (options->json) {
        command_print_json(cJSON_Duplicate(bench->run, true));
    } else if (bench->saved) {
        bench_table_conclude(&bench->table, bench->run);
    }
    fflush(stdout);
    return files_write(options, bench->run, error) &&
           (options->max_ratio == 0 ||
            limit_hold(options, json_member(bench->run, "comparison"), error));
}

static int run(Options *options, Error *error) {
    Bench bench = {.options = options, .table.compares = options->compare};
    bool fine = flags_check(options, error);
    if (fine && options->compare) {
        bench.saved = bench_record_read(options->compare, error);
        names_fit(&bench.table, bench.saved);
        fine = bench.saved;
    }
    fine =
        fine && (options->from ? rows_load : rows_time)(&bench, error) && conclude(&bench, error);
    cJSON_Delete(bench.run);
    cJSON_Delete(bench.saved);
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
