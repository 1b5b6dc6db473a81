/* Sets a benchmark up, repeats it, and takes the median. */
#include "job/bench.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/sort.h"
#include "job/bench_parts.h"
#include "job/kind.h"
#include "job/report.h"
#include "stack/stack.h"

#include <stdlib.h>
#include <string.h>

enum { BODIES_USUAL_SIZE = 1024, BODIES_MOST_SIZE = 4096, CHECKED_SIZE = 16 };

/* Keeping the roughness down to the cell leaves pits at every size. */
static const char *const NOISE_SETS[] = {"layers=[{\"type\":\"noise\",\"gain\":0.5}]"};

const BenchPart *bench_part(int index) {
    return BENCH_CASES[index].part.name ? &BENCH_CASES[index].part : NULL;
}

static const BenchCase *case_find(const char *name) {
    for (const BenchCase *found = BENCH_CASES; found->part.name; found++) {
        if (strcmp(found->part.name, name) == 0) {
            return found;
        }
    }
    return &BENCH_PRESET;
}

void trial_start_clock(const Trial *trial) {
    Error sticky; /* the device keeps it for the end of the trial */
    device_finish(trial->device, &sticky);
    device_forget_times(trial->device);
    Stopwatch *stopwatch = trial->stopwatch;
    if (++stopwatch->starts == stopwatch->timed_starts) {
        device_profile(trial->device, true);
    }
    stopwatch->began_ms = clock_ms();
}

/* times_ms[0] is the warm-up. */
static bool trials_run(Device *device, const World *world, const BenchCase *bench,
                       const BenchRequest *request, double *times_ms, double *units, Error *error) {
    const bool on_terrain = bench != &BENCH_PRESET && world && world->kind == &TERRAIN_KIND;
    const Terrain original = on_terrain ? stack_evaluate(device, &world->preset) : (Terrain){0};
    bool fine = true;
    Stopwatch stopwatch = {0};
    for (int i = 0; i <= request->repeats && fine; i++) {
        const int mark = device_mark(device);
        stopwatch = (Stopwatch){.timed_starts = stopwatch.starts};
        void *kept = NULL;
        const Trial trial = {
            device,     world,         on_terrain ? terrain_copy(device, &original) : original,
            &stopwatch, request->size, &kept};
        trial_start_clock(&trial);
        *units = bench->run(&trial);
        fine = device_finish(device, error);
        times_ms[i] = clock_ms() - stopwatch.began_ms;
        device_profile(device, false);
        free(kept);
        device_release(device, mark);
    }
    return fine;
}

static cJSON *row_new(const BenchRequest *request, const BenchCase *bench, const char *kind,
                      const Device *device, double *times_ms, double units) {
    const DeviceRecord record = device_record(device);
    doubles_sort(times_ms, (size_t)request->repeats);
    const double median_ms =
        (times_ms[request->repeats / 2] + times_ms[(request->repeats - 1) / 2]) / 2;
    cJSON *row = cJSON_CreateObject();
    cJSON_AddStringToObject(row, "name", request->name);
    cJSON_AddStringToObject(row, "kind", kind);
    cJSON_AddNumberToObject(row, "size", request->size);
    cJSON_AddStringToObject(row, "device", record.kind);
    cJSON_AddStringToObject(row, "device_name", record.name);
    cJSON_AddNumberToObject(row, "threads", record.threads);
    cJSON_AddNumberToObject(row, "repeats", request->repeats);
    report_add_ms(row, "median_ms", median_ms);
    report_add_ms(row, "least_ms", times_ms[0]);
    cJSON_AddNumberToObject(row, "count", units);
    /* A system has no grid, and so no size. */
    cJSON_AddStringToObject(row, "unit", request->size ? bench->part.unit : "bodies");
    cJSON_AddNumberToObject(row, "per_second", floor(units / median_ms * 1000));
    cJSON_AddNumberToObject(row, "ms_each", median_ms / units);
    cJSON_AddNumberToObject(row, "peak_bytes", (double)record.used.peak_bytes);
    if (request->device.time_kernels) {
        report_add_kernels(row, &record.kernels);
    }
    return row;
}

static cJSON *world_bench(const BenchRequest *request, const BenchCase *bench, const World *world,
                          Error *error) {
    double *times_ms = memory_new((size_t)request->repeats + 1, sizeof *times_ms);
    double units = 0;
    DeviceOptions options = request->device;
    Device *device = device_open_planner();
    const bool planned = trials_run(device, world, bench, request, times_ms, &units, error);
    options.plan = device_record(device).used;
    device_close(device);

    const double opening_ms = clock_ms();
    device = planned ? device_open(&options, error) : NULL;
    const double startup_ms = clock_ms() - opening_ms;
    cJSON *row = NULL;
    if (device && trials_run(device, world, bench, request, times_ms, &units, error)) {
        row = row_new(request, bench, world ? world->kind->name : "system", device, times_ms + 1,
                      units);
        report_add_ms(row, "startup_ms", startup_ms);
    }
    device_close(device);
    free(times_ms);
    return row;
}

/* A sweep of everything gives its volumes their usual size, since a terrain's would not fit. A
 * system has none. */
static int size_choose(const BenchRequest *request, const Kind *kind) {
    const bool fits = request->is_one_of_all ? kind->dimensions == 2 : kind->dimensions > 0;
    return request->size && fits ? request->size : kind->bench_size;
}

/* It too has its usual size in a sweep of everything. */
static cJSON *bodies_bench(const BenchRequest *asked, const BenchCase *bench, Error *error) {
    BenchRequest sized = *asked;
    sized.size = asked->size && !asked->is_one_of_all ? asked->size : BODIES_USUAL_SIZE;
    if (sized.size > BODIES_MOST_SIZE) {
        error_set(
            error, ERROR_INPUT,
            "%s has size x size bodies, so --size is at most %d, not %d; 1024 gives a million",
            asked->name, BODIES_MOST_SIZE, sized.size);
        return NULL;
    }
    return world_bench(&sized, bench, NULL, error);
}

bool bench_name_check(const char *name, Error *error) {
    if (case_find(name) != &BENCH_PRESET || path_is_standard(name) || file_is_stream(name)) {
        return true;
    }
    /* A height file is read at the size that is asked, so a small one keeps this quick. */
    const WorldRequest wanted = {
        .inputs = &name, .input_count = 1, .size = {CHECKED_SIZE, 0}, .is_unseen = true};
    World world;
    const bool opened = world_open(&world, &wanted, error);
    world_free(&world);
    return opened;
}

cJSON *bench_run(const BenchRequest *asked, Error *error) {
    const BenchCase *bench = case_find(asked->name);
    if (bench->preset && !*bench->preset) {
        return bodies_bench(asked, bench, error);
    }
    const bool is_part = bench != &BENCH_PRESET;
    const char *input = !is_part ? asked->name : bench->preset ? bench->preset : "alpine";
    WorldRequest wanted = {.inputs = &input,
                           .input_count = 1,
                           .sets = NOISE_SETS,
                           .set_count = is_part && !bench->preset,
                           .size = {size_choose(asked, &TERRAIN_KIND), 0},
                           .is_unseen = true};
    World world;
    cJSON *row = NULL;
    if (world_open(&world, &wanted, error)) {
        BenchRequest sized = *asked;
        sized.size = wanted.size.width = size_choose(asked, world.kind);
        row = world_resolve(&world, &wanted, error) ? world_bench(&sized, bench, &world, error)
                                                    : NULL;
    }
    world_free(&world);
    return row;
}
