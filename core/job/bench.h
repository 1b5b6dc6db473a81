/* Benchmarks: whole presets, and the operations that their time rests on. */
#pragma once
#include "device/device.h"
#include "job/world.h"

typedef struct {
    const char *name; /* one of the parts, or else a preset */
    int size;         /* 0 for the usual one */
    int repeats;
    DeviceOptions device;
    bool is_one_of_all; /* no name was given */
} BenchRequest;

typedef struct {
    const char *name;
    const char *help;
    const char *unit; /* what its rate counts */
} BenchPart;

/* The part at `index`, or NULL past the last. */
const BenchPart *bench_part(int index);

/* Fails for a name that is no part and no preset that can be read, so that a mistake need not wait
 * for the rows before it. A stream is left for its turn, since it can be read only once. */
bool bench_name_check(const char *name, Error *error);

/* One row: the median time of the repeats after a warm-up, with what was done in it. With
 * `device.time_kernels` it has each kernel's share too. The caller owns it. */
cJSON *bench_run(const BenchRequest *asked, Error *error);
