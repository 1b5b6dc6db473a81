/* The table that tellus bench prints, a row at a time as they are timed. */
#pragma once
#include "base/json.h"

typedef struct {
    int name_width;
    bool compares, has_begun;
} BenchTable;

/* Before the first row, makes room for this name. */
void bench_table_fit(BenchTable *table, const char *name);

void bench_table_add(BenchTable *table, const cJSON *row);

/* Of a run with a comparison: the rows that only the saved one has, and a summary. */
void bench_table_conclude(const BenchTable *table, const cJSON *run);
