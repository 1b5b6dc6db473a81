/* Digs the ladder's craters. */
#pragma once
#include "device/kernel.h"
#include "planet/bands/airless/crater.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    Ladder ladder;
    int wider; /* see span_search.h */
} band_craters_args;

extern const Kernel band_craters;
