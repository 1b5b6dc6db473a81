/* A run of benchmarks as JSON, and its comparison with a saved one. man/regression.md has the
 * fields. */
#pragma once
#include "base/json.h"

enum { BENCH_FORMAT = 1, BENCH_MOST_SAVED_ROWS = 4096 };

/* With no rows yet. */
cJSON *bench_record_new(void);

/* Each row of the result has a name, size, device, device_name and median_ms, and nothing of an
 * earlier comparison. The caller owns it. */
cJSON *bench_record_read(const char *path, Error *error);

/* NaN if the object lacks it. */
double bench_number(const cJSON *object, const char *key);

/* Gives the row its `saved`, `ratio` and `too_slow`. A `max_ratio` of 0 is no limit. */
void bench_row_compare(cJSON *row, const cJSON *saved, double max_ratio);

/* Once that is done for all its rows, gives the run its `comparison`. */
void bench_record_compare(cJSON *run, const cJSON *saved, double max_ratio);

/* As in "AVX2, 8 threads", from a row or its `saved`. */
enum { BENCH_LABEL_SIZE = 96 };
void bench_device_label(const cJSON *row, char label[BENCH_LABEL_SIZE]);

/* As in "3 of 4 rows compared: median ratio 1.02, and 1 above 1.1". */
enum { BENCH_SUMMARY_SIZE = 160 };
void bench_comparison_label(const cJSON *run, char label[BENCH_SUMMARY_SIZE]);
