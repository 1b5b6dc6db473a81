/* A list of seeds, as --seeds gives it: "1-100", or "1,5,9-12". */
#pragma once
#include "base/error.h"

#include <stdint.h>

enum { SEEDS_MAX_RUNS = 1024, SEEDS_MAX = 1000000 };

typedef struct {
    uint32_t first, last;
} SeedRun;

typedef struct {
    SeedRun runs[SEEDS_MAX_RUNS];
    int run_count;
    int count; /* of seeds; 0 if none were given */
} Seeds;

/* They keep their order, and none may come twice. */
bool seeds_parse(const char *text, Seeds *seeds, Error *error);

/* `index` is from 0 to count - 1. */
uint32_t seeds_at(const Seeds *seeds, int index);
